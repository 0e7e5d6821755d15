"""From the bytes of a CSV file to its header and its rows of text."""

import contextlib
import csv
import io
import itertools
import math
import statistics
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

# On a tie the comma loses, as it also turns up inside numbers.
DELIMITERS = "\t;|,"
# In order of preference. Left to choose freely, the library misjudges short files, even UTF-8.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
GUESSED = "Read as Western European text. If letters look wrong, save it as UTF-8."
NOT_TEXT = "This is not a text file. In your spreadsheet, save it as CSV (UTF-8)."
SAMPLE_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return max(place for place, cell in enumerate(self.cells, 1) if cell)


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return the text, and a note for the user if its encoding is a guess."""
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if text is None:
        raise ValueError(NOT_TEXT)
    return str(text), [GUESSED] if text.encoding == "cp1252" else []


def split_rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """Yield each row that holds something, with the number of the line on which it starts."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} cannot be read ({error}). Look there for a quotation mark that is "
            "never closed, or that has more text after it."
        ) from None


def find_delimiter(text: str) -> str:
    """Return the delimiter that splits the most rows, and splits them the most evenly."""

    def merit(delimiter: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with contextlib.suppress(ValueError):  # Reading the whole file will report the fault.
            for row in itertools.islice(split_rows(text, delimiter, strict=False), SAMPLE_ROWS):
                widths[len(row.cells)] += 1
        unsplit = widths.pop(1, 0)
        return (widths.total(), max(widths.values())) if widths.total() > unsplit / 2 else (0, 0)

    best = max(DELIMITERS, key=merit)
    return best if merit(best) > (0, 0) else ","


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
