"""CSV files as spreadsheets save them, to rows of text, and back so that text stays text."""

import contextlib
import csv
import io
import itertools
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annlab.data.numerals import read_number

# On a tie the comma loses, as it also turns up inside numbers.
DELIMITERS = "\t;|,"
# In order of preference. Left to choose freely, the library misjudges short files, even UTF-8.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
GUESSED = "Read as Western European text. If letters look wrong, save it as UTF-8."
NOT_TEXT = "This is not a text file. In your spreadsheet, save it as CSV (UTF-8)."
SAMPLE_ROWS = 200
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # How .xlsx, .ods and .xls files begin.
FORMULA = re.compile(r"\s*[=+@-].|[\t\r]", re.DOTALL)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return max(place for place, cell in enumerate(self.cells, 1) if cell)


class Sheet(NamedTuple):
    rows: list[Row]
    delimiter: str
    notes: list[str]


def read_csv(data: bytes, join_accents: bool = False) -> Sheet:
    """With `join_accents`, the two ways to spell a letter such as é become one."""
    text, notes = decode(data)
    text = unicodedata.normalize("NFC", text) if join_accents else text
    delimiter = find_delimiter(text)
    return Sheet(list(split_rows(text, delimiter)), delimiter, notes)


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return the text, and a note for the user if its encoding is a guess."""
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if text is None or data.startswith(WORKBOOKS):
        raise ValueError(NOT_TEXT)
    return str(text).lstrip("\ufeff"), [GUESSED] if text.encoding == "cp1252" else []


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
    """Return the delimiter that splits the most of its rows, and splits them the most evenly."""

    def merit(delimiter: str) -> tuple[float, float]:
        widths: Counter[int] = Counter()
        with contextlib.suppress(ValueError):  # Reading the whole file will report the fault.
            for row in itertools.islice(split_rows(text, delimiter, strict=False), SAMPLE_ROWS):
                widths[len(row.cells)] += 1
        rows, unsplit = widths.total(), widths.pop(1, 0)
        if widths.total() <= unsplit / 2:
            return 0, 0
        return widths.total() / rows, max(widths.values()) / rows

    best = max(DELIMITERS, key=merit)
    return best if merit(best) > (0, 0) else ","


def write_csv(rows: Iterable[Iterable[str]], line_end: str) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(map(escaped, row) for row in rows)
    return text.getvalue()


def escaped(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    if FORMULA.match(cell) and all(read_number(cell, mark) is None for mark in ".,"):
        return f"'{cell}"
    return cell


def unescaped(cell: str) -> str:
    return cell[1:].strip() if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
