"""An Excel workbook's first sheet, as the rows of text that saving it as CSV would give."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from annlab._support.versions import ExplainedError, damage_means
from annlab.data.csv_files import Row
from annlab.data.numerals import as_text

MAX_UNPACKED = 200_000_000
DAMAGED = "This is neither text nor a whole .xlsx file. In your spreadsheet, save it as CSV."


def read_workbook(data: bytes) -> tuple[list[Row], list[str]]:
    """Return the rows of the first sheet that holds any, and notes for the user."""
    import openpyxl

    # Its warnings are about styles and charts, which are of no use here.
    with damage_means(DAMAGED), warnings.catch_warnings(action="ignore"):
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > MAX_UNPACKED
        ):
            raise ExplainedError(
                f"Unpacked, this workbook is over the limit of {MAX_UNPACKED // 10**6} MB. "
                "Save it as CSV, which is smaller."
            )
        sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            if sheet.sheet_state == "visible" and (rows := list(rows_of(sheet))):
                width = max(row.reach for row in rows)
                rows = [Row(line, (cells + [""] * width)[:width]) for line, cells in rows]
                return rows, [f"Read the sheet {sheet.title!r}, and no other."] * (len(sheets) > 1)
    return [], []


def rows_of(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state the wrong size.
    last = None
    for line, cells in enumerate(sheet.iter_rows(), 1):
        row = Row(line, list(map(text_of, cells)))
        if row.reach:
            yield from (Row(empty, []) for empty in range((last or line) + 1, line))
            yield Row(line, row.cells[: row.reach])
            last = line


def text_of(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return "" if value is None else str(value).strip()
    if cell.number_format.endswith("%"):
        return f"{100 * value:.12g}%"
    return as_text(value).zfill(
        len(cell.number_format) * bool(re.fullmatch("0+", cell.number_format))
    )
