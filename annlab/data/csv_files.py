"""CSV files as spreadsheets save them, to rows of text, and back so that text stays text."""

import contextlib
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annlab.data.numerals import as_numeral

# On a tie the comma loses, as it also turns up inside numbers.
DELIMITERS = "\t;|,"
GUESSED = "Read as Western European text. If letters look wrong, save it as UTF-8."
NOT_TEXT = "This is not a text file. In your spreadsheet, save it as CSV (UTF-8) or .xlsx."
SAMPLE_ROWS = 200
FORMULA = re.compile(r"\s*[=+@-].|[\t\r]", re.DOTALL)
SIGNED_NUMBER = re.compile(r"[-+][$€£¥₹]?[\d.,'’ ]+([eE][-+]?\d+)? ?[%$€£¥₹]?")
LINE = re.compile(r".*\n|.+")
# Between tabs, many programs write a quotation mark as it stands.
LOOSE_QUOTE = re.compile(r'"(?<![^\t\n]")(?!(?:[^"]|"")*+" *(?:[\t\n]|$))')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return the text, and a note for the user if its encoding is a guess."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text[:24]:
        raise ValueError(NOT_TEXT)
    return text, [] if (decoded.original_encoding or "utf").startswith("utf") else [GUESSED]


def split_rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """Yield each row, with the number of the line on which it starts."""
    lines: Iterator[str] = (line[0] for line in LINE.finditer(text))
    if delimiter == " ":
        lines = ("" if line[0] == "#" else line.replace("\t", " ").strip() for line in lines)
    is_loose = delimiter == "\t" and '"' in text and LOOSE_QUOTE.search(text)
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, strict=strict,
        quoting=csv.QUOTE_NONE if is_loose else csv.QUOTE_MINIMAL,
    )  # fmt: skip
    line = 1
    try:
        for cells in reader:
            yield Row(line, list(map(str.strip, cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} cannot be read ({error}). Look there for a quotation mark that is "
            "never closed, or that has more text after it."
        ) from None


def sample_of(text: str, delimiter: str) -> list[list[str]]:
    rows = (row.cells for row in split_rows(text, delimiter, strict=False) if any(row.cells))
    sample: list[list[str]] = []
    with contextlib.suppress(ValueError):  # Reading the whole file will report the fault.
        sample.extend(itertools.islice(rows, SAMPLE_ROWS // 4))
    return sample


def find_delimiter(text: str) -> str:
    """Return the delimiter that splits the most of its rows, and splits them the most evenly."""

    def merit(delimiter: str) -> tuple[float, float]:
        widths = Counter(map(len, sample_of(text, delimiter)))
        rows, unsplit = widths.total(), widths.pop(1, 0)
        if widths.total() <= unsplit / 2:
            return 0, 0
        return widths.total() / rows, max(widths.values()) / rows

    best = max(DELIMITERS, key=merit)
    return best if merit(best) > (0, 0) else ","


def is_laid_out_with_spaces(text: str, delimiter: str) -> bool:
    """Say whether spaces make an even table, with more numbers in it than the delimiter makes."""
    spaced = sample_of(text, " ")
    if len({len(row) for row in spaced}) != 1 or len(spaced[0]) == 1:
        return False

    def share_of_numbers(rows: list[list[str]]) -> float:
        cells = [cell for row in rows[-10:] for cell in row]
        return sum(bool(as_numeral(c)) and not c.endswith(",") for c in cells) / max(len(cells), 1)

    return share_of_numbers(spaced) > max(share_of_numbers(sample_of(text, delimiter)), 0.2)


def write_csv(rows: Iterable[Iterable[str]], line_end: str) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(map(escaped, row) for row in rows)
    return text.getvalue()


def escaped(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if FORMULA.match(cell) and not SIGNED_NUMBER.fullmatch(cell) else cell


def unescaped(cell: str) -> str:
    return cell[1:].strip() if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
