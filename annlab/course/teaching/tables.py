"""Reading CSV files as spreadsheets save them, and writing them so that text stays text."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from annlab.data.rows import NOT_TEXT, decode

Rows = list[list[str]]
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # How .xlsx, .ods and .xls files begin.
NUMBER = re.compile(r"-?\d*[.,]?\d+")
FORMULA = re.compile(r"\s*[=+@-].|[\t\r]", re.DOTALL)


def read_table(path: Path, quiet: bool = False) -> Rows:
    """Return the rows that hold something, all of one length."""
    content = path.read_bytes()
    try:
        if content.startswith(WORKBOOKS):
            raise ValueError(NOT_TEXT)
        text, notes = decode(content)
        rows = max((split(text, separator) for separator in "\t;,"), key=regularity)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read ({error}). Save it as CSV UTF-8.") from None
    if not quiet:
        sys.stderr.writelines(f"{path}: {note}\n" for note in notes)
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def split(text: str, separator: str) -> Rows:
    lines = io.StringIO(text.lstrip("\ufeff"), newline="")
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[as_typed(cell).strip() for cell in row] for row in rows if "".join(row).strip()]


def regularity(rows: Rows) -> tuple[float, int]:
    """The right separator splits the largest share of its rows into the same number of cells."""
    widths = [len(row) for row in rows if len(row) > 1]
    return max(((widths.count(n) / len(rows), n) for n in set(widths)), default=(0, 0))


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def as_cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{round(value, 2):g}"
    return f"'{value}" if FORMULA.match(value) and not NUMBER.fullmatch(value) else value


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


def table_text(rows: Iterable[Sequence[str | float | None]]) -> str:
    """Return CSV, after the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([as_cell(value) for value in row] for row in rows)
    return "\ufeff" + text.getvalue()
