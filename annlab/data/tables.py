"""Reading a CSV file, as a spreadsheet or a person saved it, into named columns."""

import difflib
import re
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from annlab.data.columns import Column
from annlab.data.csv_files import NOT_TEXT, SAMPLE_ROWS, Row, read_csv
from annlab.data.numerals import read_number

__all__ = ["read_table", "Table", "Column", "MAX_BYTES"]

MAX_BYTES = 20_000_000


@dataclass
class Table:
    """Columns of equal length. `notes` says what the reader skipped or assumed."""

    columns: list[Column]
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        """Return the column of this name, in any letter case."""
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
        raise ValueError(f"There is no column called {name!r}. {advice}")


def simplified(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFC", name)).strip().casefold()


def read_table(data: bytes, *, check: bool = True) -> Table:
    """Read the bytes of a CSV file. What is ambiguous raises a `ValueError` that names its place.

    Without `check`, a fault in a column is raised only when its values are asked for.

    >>> from annlab.data.tables import read_table
    >>> table = read_table(b"Name;Mass\\nAda;3,5\\nBo;NA\\n")
    >>> table.names, table.column("mass").values
    (['Name', 'Mass'], array([3.5, nan]))
    """
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"The file is over the limit of {MAX_BYTES // 10**6} MB. "
            "Keep a random sample of its rows, or fewer columns."
        )
    rows, delimiter, notes = read_csv(data, join_accents=True)
    if any("\0" in cell for row in rows[:SAMPLE_ROWS] for cell in row.cells):
        raise ValueError(NOT_TEXT)
    if not rows:
        raise ValueError("The file is empty. It needs a header, and a row for each example.")
    start = find_header(rows)
    header = rows[start]
    notes += [f"Line {row.line} is above the header, and was skipped." for row in rows[:start]]
    body = []
    for row in rows[start + 1 :]:
        if row.cells == header.cells:
            notes.append(f"Line {row.line} repeats the header, and was skipped.")
        else:
            body.append(row)
    if body and is_total(body[-1], body[:-1]):
        notes.append(f"Line {body.pop().line} is a total, and was skipped.")
    if not body:
        raise ValueError(f"No rows follow the header on line {header.line}. Add some examples.")
    require_even(header, body)
    columns = make_columns(header, body)
    require_names(header, columns)
    decimal = usual_decimal(columns, delimiter)
    for column in columns:
        column.decimal = decimal
        if check and column.is_numeric:
            column.as_numbers()
    return Table(columns, notes)


def find_header(rows: list[Row]) -> int:
    """Return the place of the first row that is wide enough not to be a title."""
    width = max(statistics.multimode(row.reach for row in rows[:SAMPLE_ROWS]))
    return next(
        place
        for place, row in enumerate(rows)
        if row.reach >= width or (len(row.cells) >= width and sum(map(bool, row.cells)) > width / 2)
    )


def require_even(header: Row, rows: list[Row]) -> None:
    for row in rows:
        if len(row.cells) < header.reach or row.reach > len(header.cells):
            cure = (
                "Put quotation marks round any cell that holds the delimiter."
                if row.reach > len(header.cells)
                else "Give each gap an empty cell, or delete the line if it is not data."
            )
            raise ValueError(
                f"Line {row.line} ends at column {len(row.cells)}, but the header on line "
                f"{header.line} ends at column {header.reach}. {cure}"
            )


def is_total(last: Row, others: list[Row]) -> bool:
    label = next(filter(None, last.cells))
    is_category = any(label in row.cells for row in others)
    return bool(re.fullmatch(r"(grand )?totals?:?", label, re.IGNORECASE)) and not is_category


def make_columns(header: Row, body: list[Row]) -> list[Column]:
    lines = [row.line for row in body]
    columns = []
    for place, name in enumerate(header.cells):
        cells = [row.cells[place] if place < len(row.cells) else "" for row in body]
        if name or any(cells):
            columns.append(Column(name or f"column {place + 1}", cells, lines))
    return columns


def require_names(header: Row, columns: list[Column]) -> None:
    numbers = [
        next((n for mark in ".," if (n := read_number(column.name, mark)) is not None), None)
        for column in columns
        if column.is_numeric and column.readings["."]
    ]
    if numbers and None not in numbers:
        # Columns may well be called 0, 1, 2 or 2021, 2022, 2023.
        counts_up = numbers == [(numbers[0] or 0) + step for step in range(len(numbers))]
        if len(numbers) == 1 or not counts_up:
            raise ValueError(
                f"Line {header.line} holds numbers where the columns' names should be. "
                "Add a first row that gives each column a name."
            )
    name, count = Counter(column.name for column in columns).most_common(1)[0]
    if count > 1:
        places = [str(place) for place, cell in enumerate(header.cells, 1) if cell == name]
        raise ValueError(
            f"Line {header.line} has the name {name!r} more than once (column "
            f"{' and '.join(places)}). Give each column a name of its own."
        )


def usual_decimal(columns: list[Column], delimiter: str) -> str | None:
    """Return the file's decimal mark, which decides what 1.234 means, or None if it is in doubt."""
    seen = {column.marks[0] for column in columns if len(column.marks) == 1}
    if seen:
        return seen.pop() if len(seen) == 1 else None
    has_commas = any("," in cell for c in columns if c.marks for cell in c.readings[","])
    return None if delimiter == ";" or has_commas else "."
