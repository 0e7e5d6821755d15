"""The bytes of a file, as rows of text. Tables, rosters and the playground all start here."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from annlab.data.csv_files import (
    NOT_TEXT,
    Row,
    decode,
    find_delimiter,
    is_laid_out_with_spaces,
    split_rows,
)
from annlab.data.workbooks import read_workbook

MAX_BYTES = 200_000_000
ZIP = b"PK\3\4"  # How an .xlsx file begins.


@dataclass
class Sheet:
    """Text with its delimiter, or else the rows of a workbook."""

    notes: list[str]
    text: str = ""
    delimiter: str = ""
    workbook: list[Row] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        return split_rows(self.text, self.delimiter) if self.delimiter else iter(self.workbook)


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is over the limit of {MAX_BYTES // 10**6} MB. "
            "Keep a random sample of its rows, or fewer columns."
        )


def open_sheet(data: bytes, is_table: bool = True) -> Sheet:
    """In a table, spaces may part the columns, and the two ways to spell é become one."""
    require_size(len(data))
    if data.startswith(ZIP):
        rows, notes = read_workbook(data)
        return Sheet(notes, workbook=rows)
    text, notes = decode(data)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    delimiter = find_delimiter(text)
    if is_table:
        if "\0" in text:
            raise ValueError(NOT_TEXT)
        text = unicodedata.normalize("NFC", text)
        delimiter = " " if is_laid_out_with_spaces(text, delimiter) else delimiter
    return Sheet(notes, text, delimiter)
