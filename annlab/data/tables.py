"""Reading a file, as a spreadsheet or a person saved it, into named columns."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from annlab.data.columns import BETWEEN, Column
from annlab.data.csv_files import Row
from annlab.data.headers import Layout, find_layout, likely_marks
from annlab.data.sheets import MAX_BYTES, Sheet, open_sheet
from annlab.data.totals import ends_in_sum, has_label_of_total

__all__ = ["read_table", "Table", "Column", "MAX_BYTES"]

LONG_FILE = 1_000_000  # Characters.
CELLS_AT_A_TIME = 200_000


@dataclass
class Table:
    """Columns of equal length. `notes` says what the reader skipped or assumed."""

    columns: list[Column]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True

    def __len__(self) -> int:
        return len(self.columns[0].lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str | int) -> Column:
        """Return the column of this name, in any letter case."""
        name = str(name)
        found = [c for c in self.columns if c.name == name] or [
            c for c in self.columns if simplified(c.name) == simplified(name)
        ]
        if len(found) == 1:
            return found[0]
        names = {simplified(known): known for known in self.names}
        near = [c.name for c in found] or [
            names[match] for match in difflib.get_close_matches(simplified(name), names)
        ]
        advice = (
            f"Did you mean {' or '.join(map(repr, near))}?"
            if near
            else f"The columns are {', '.join(map(repr, self.names[:30]))}"
            + (", and more." if len(self.names) > 30 else ".")
        )
        if not self.has_header:
            advice = (
                f"The table has no header, so give a number from {self.names[0]} to "
                f"{self.names[-1]}. If its first line does hold names, add --header."
            )
        raise ValueError(f"There is no column called {name!r}. {advice}")

    def drop_totals(self, known: Collection[str] | None = None) -> None:
        """New rows for a model go by their label alone, unless it is a `known` category."""
        while len(self) > 1 and (
            has_label_of_total(self.columns, known or ())
            or (known is None and ends_in_sum(self.columns))
        ):
            line = self.columns[0].lines[-1]
            self.notes.append(f"Line {line} is a total of the rows above it, and was skipped.")
            self.columns = [column.first(len(self) - 1) for column in self.columns]


def simplified(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFC", name)).strip().casefold()


def read_table(
    data: bytes, *, check: bool = True, header: bool | None = None, decimal: str | None = None
) -> Table:
    """Read the bytes of a CSV or .xlsx file. Doubt raises a `ValueError` that names its place.

    Without `check`, a fault in a column is raised only when its values are asked for. `header` says
    whether there is one, and `decimal` is the mark that decides what 1.234 means.

    >>> from annlab.data.tables import read_table
    >>> table = read_table(b"Name;Mass\\nAda;3,5\\nBo;NA\\n")
    >>> table.names, table.column("mass").values
    (['Name', 'Mass'], array([3.5, nan]))
    """
    table = Reader(open_sheet(data), header, decimal).whole()
    for column in table.columns if check else []:
        if column.is_numeric:
            column.notation()
    return table


class Reader:
    """With `keep_empty`, a row of empty cells between others is a row too."""

    def __init__(
        self, sheet: Sheet, header: bool | None, decimal: str | None, keep_empty: bool = False
    ) -> None:
        if decimal not in (None, ".", ","):
            raise ValueError(f"The decimal mark must be '.' or ',', and not {decimal!r}.")
        self.sheet, self.keep_empty = sheet, keep_empty
        self.layout: Layout = find_layout(sheet, header)
        self.notes = sheet.notes + self.layout.notes
        self.decimal = decimal or (None if sheet.delimiter else ".")
        self.likely = likely_marks(self.layout.sample, sheet.delimiter)

    def whole(self) -> Table:
        columns = None
        if len(self.sheet.text) > LONG_FILE:
            from annlab.data.long_files import read_tidy_columns

            columns = read_tidy_columns(self.sheet, self.layout)
        if columns is None:
            blocks = list(self.blocks_of_columns(CELLS_AT_A_TIME // len(self.layout.top.cells)))
            lines = [line for block in blocks for line in block[0].lines]
            columns = [
                Column.of(parts[0].name, (part.joined() for part in parts), lines)
                for parts in zip(*blocks, strict=True)
            ]
        used = [c for k, c in enumerate(columns) if self.layout.is_named(k) or holds_anything(c)]
        table = self.table_of(used)
        table.drop_totals()
        return table

    def in_parts(self, rows: int, categories: Collection[str]) -> Iterator[Table]:
        """Yield about so many rows at a time, so that a long file needs no more memory."""
        sample = self.layout.sample
        used = [self.layout.is_named(k) or holds_anything(c) for k, c in enumerate(sample)]
        for block, following in itertools.pairwise(
            itertools.chain(self.blocks_of_columns(rows), [[]])
        ):
            table = self.table_of(list(itertools.compress(block, used)))
            if not following:
                table.drop_totals(categories)
            yield table

    def table_of(self, columns: list[Column]) -> Table:
        for column in columns:
            column.decimal, column.likely = column.decimal or self.decimal, self.likely
        return Table(columns, self.notes, self.layout.has_header)

    def blocks_of_columns(self, size: int) -> Iterator[list[Column]]:
        rows, size = self.body(), max(size, 100)
        block = list(itertools.islice(rows, size))
        if not block:
            raise ValueError(
                f"No rows follow the header on line {self.layout.top.line}. Add some examples."
            )
        while block:
            following = list(itertools.islice(rows, size))
            if len(following) < size:  # A few rows alone may not show how they are written.
                block, following = block + following, []
            lines, cells = zip(*block, strict=True)
            columns = enumerate(zip(*cells, strict=True))
            yield [Column.of(self.layout.name(k), column, lines) for k, column in columns]
            block = following

    def body(self) -> Iterator[Row]:
        layout, empty = self.layout, list[Row]()
        width = len(layout.top.cells)
        for row in self.sheet.rows():
            if row.line < layout.top.line + layout.has_header:
                continue
            if layout.has_header and row.cells == layout.top.cells:
                self.notes.append(f"Line {row.line} repeats the header, and was skipped.")
            elif any(row.cells):
                yield from empty
                empty.clear()
                yield row if len(row.cells) == width else Row(row.line, layout.evened(row))
            elif self.keep_empty and (len(row.cells) > 1 or width == 1):
                empty.append(Row(row.line, [""] * width))


def holds_anything(column: Column) -> bool:
    return column.plain is not None or bool(column.joined().strip(BETWEEN))
