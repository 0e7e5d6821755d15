"""Where a table starts in its file, and what its columns are called, judged from the first rows."""

import itertools
import statistics
from collections import Counter
from dataclasses import dataclass

import numpy as np

from annlab.data.columns import FEW_VALUES, Column
from annlab.data.csv_files import SAMPLE_ROWS, Row
from annlab.data.numerals import as_numeral, is_gap
from annlab.data.sheets import Sheet


@dataclass
class Layout:
    """`top` is the header, or else the first row. `sample` is the start of each column."""

    top: Row
    has_header: bool
    sample: list[Column]
    notes: list[str]

    def name(self, place: int) -> str:
        if not self.has_header:
            return str(place + 1)
        return self.top.cells[place] or f"column {place + 1}"

    def is_named(self, place: int) -> bool:
        return bool(self.top.cells[place]) or (not self.has_header and place < self.top.reach)

    def evened(self, row: Row) -> list[str]:
        """Return the row with a cell for each column, if that needs no guessing."""
        width, top = len(self.top.cells), self.top
        if row.reach and (len(row.cells) < top.reach or row.reach > width):
            cure = (
                "Put quotation marks round any cell that holds the delimiter."
                if row.reach > width
                else "Give each gap an empty cell, or delete the line if it is not data."
            )
            raise ValueError(
                f"Line {row.line} ends at column {len(row.cells)}, but "
                f"{'the header on ' * self.has_header}line {top.line} ends at column {top.reach}. "
                + cure
            )
        return (row.cells + [""] * width)[:width]


def find_layout(sheet: Sheet, header: bool | None) -> Layout:
    rows = list(itertools.islice((row for row in sheet.rows() if any(row.cells)), SAMPLE_ROWS))
    if not rows:
        raise ValueError("The file is empty. It needs a header, and a row for each example.")
    start = find_top(rows)
    top, below = rows[start], rows[start + 1 :]
    cells = itertools.zip_longest(*(row.cells for row in [top, *below]), fillvalue="")
    lines = [row.line for row in below]
    sample = [Column.of(first, rest, lines) for first, *rest in cells][: len(top.cells)]
    has_header = is_header(sample) if header is None else header
    notes = [f"Line {row.line} is above the table, and was skipped." for row in rows[:start]]
    if has_header:
        require_different_names(top)
    elif header is None:
        notes.append(
            f"Line {top.line} looks like data, so the columns are numbered from 1. "
            "If it holds their names, add --header."
        )
    return Layout(top, has_header, sample, notes)


def find_top(rows: list[Row]) -> int:
    """Return the place of the first row that is wide enough not to be a title."""
    width = max(statistics.multimode(row.reach for row in rows[:50]))
    return next(
        place
        for place, row in enumerate(rows)
        if row.reach >= width or (len(row.cells) >= width and sum(map(bool, row.cells)) > width / 2)
    )


def is_header(sample: list[Column]) -> bool:
    """Say whether the first row, which has given these columns their names, is unlike the rest."""
    numbers, recurs = [], []
    for column in filter(lambda column: column.name, sample):
        if column.is_numeric and column.shapes:
            if not is_gap(column.name) and not as_numeral(column.name):
                return True
            numbers.append(column.name)
        elif len(kinds := set(column.cells)) <= min(FEW_VALUES, len(column.lines) / 5):
            recurs.append(column.name in kinds)
    if not numbers:
        # A header that is repeated lower down matches in every column, and a row of data seldom.
        below = zip(*(column.cells for column in sample), strict=True)
        is_repeated = tuple(column.name for column in sample) in below
        return not (recurs and all(recurs)) or (is_repeated and not is_all_categories(sample))
    if recurs and (any(recurs) or len(sample[0].lines) > 50):
        return not any(recurs)
    # Columns may well be called 0, 1, 2 or 2010, 2015, 2020.
    steps = set(np.diff([int(n) for n in numbers])) if all(map(str.isdecimal, numbers)) else set()
    return steps == {1} or (len(steps) == 1 and len(numbers) > 2 and min(steps) > 0)


def is_all_categories(sample: list[Column]) -> bool:
    return all(column.cells.count(column.name) > 2 for column in sample)


def require_different_names(header: Row) -> None:
    name, count = Counter(filter(None, header.cells)).most_common(1)[0]
    if count > 1:
        places = [str(place) for place, cell in enumerate(header.cells, 1) if cell == name]
        raise ValueError(
            f"Line {header.line} has the name {name!r} more than once (column "
            f"{' and '.join(places)}). Give each column a name of its own."
        )


def likely_marks(sample: list[Column], delimiter: str) -> dict[str, str]:
    """Return the likely decimal mark of a column whose every cell is like 1.234, or like 1,234.

    It is the mark that goes with the delimiter, if a column of many measurements agrees.
    """
    usual = "," if delimiter == ";" else "."
    if measured_marks(sample) == {usual}:
        return {".": usual, ",": usual}
    return {".": "."} if delimiter in ", " else {}


def measured_marks(sample: list[Column]) -> set[str]:
    return {
        column.marks
        for column in sample
        if len(column.marks) == 1 and column.is_numeric and len(set(column.cells)) > 10
    }
