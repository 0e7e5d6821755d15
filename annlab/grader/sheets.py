"""Rosters, marks and gradebooks as rows of cells."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from annlab.data.csv_files import unescaped, write_csv
from annlab.data.sheets import open_sheet

Rows = list[list[str]]
NUMBER = re.compile(r"[-+]?\d*[.,]?\d+")


def read_sheet(path: Path, quiet: bool = False) -> Rows:
    """Return the rows that hold something, all of one length."""
    try:
        sheet = open_sheet(path.read_bytes(), is_table=False)
        rows = [row for row in sheet.rows() if any(row.cells)]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    if not quiet:
        sys.stderr.writelines(f"{path}: {note}\n" for note in sheet.notes)
    width = max((len(row.cells) for row in rows), default=0)
    return [[*map(unescaped, cells)] + [""] * (width - len(cells)) for _, cells in rows]


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def as_cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else f"{round(value, 2) + 0:.10g}"


def sheet_text(rows: Iterable[Sequence[str | float | None]]) -> str:
    """Return CSV, after the byte-order mark by which Excel knows UTF-8."""
    return "\ufeff" + write_csv((map(as_cell, row) for row in rows), line_end="\r\n")
