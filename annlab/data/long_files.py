"""Reading the plain numbers of a long file with Arrow, which is ten times as fast as Python."""

from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow import csv

from annlab.data.columns import BETWEEN, Column
from annlab.data.headers import Layout, measured_marks
from annlab.data.numerals import GAPS
from annlab.data.sheets import Sheet

GAP_SPELLINGS = ["NaN", *GAPS, *map(str.upper, GAPS), *map(str.title, GAPS)]


def read_tidy_columns(sheet: Sheet, layout: Layout) -> list[Column] | None:
    """Return None unless each line is one whole row. Such a file is read row by row instead."""
    above = layout.top.line - 1 + layout.has_header
    data, width = sheet.text.encode().rstrip(b"\n"), len(layout.top.cells)
    if sheet.delimiter == " ":
        if b'"' in data:
            return None
        data = with_single_spaces(data)
    names = [str(place) for place in range(width)]
    decimal = "," if measured_marks(layout.sample) == {","} else "."

    def read(**conversion: Any) -> Any:
        return csv.read_csv(
            arrow.BufferReader(data),
            csv.ReadOptions(skip_rows=above, column_names=names, block_size=len(data) // 8 + 2**20),
            csv.ParseOptions(delimiter=sheet.delimiter),
            csv.ConvertOptions(**conversion),
        )

    try:
        typed = read(null_values=GAP_SPELLINGS, decimal_point=decimal)
    except arrow.ArrowInvalid:
        return None
    lines = range(above + 1, data.count(b"\n") + 2)
    empty_row = f"\n{sheet.delimiter * (width - 1)}".encode()
    if len(typed) != len(lines) or empty_row + b"\n" in data or data.endswith(empty_row):
        return None
    as_written = cache(partial(read, column_types=dict.fromkeys(names, arrow.string())))

    def joined(place: int) -> str:
        return BETWEEN.join(map(str.strip, as_written()[place].to_numpy()))

    columns = []
    for place, (found, start) in enumerate(zip(typed, layout.sample, strict=True)):
        column = Column(layout.name(place), cache(partial(joined, place)), lines)
        # Arrow would take 2.100 for 2.1, so the first rows must have shown the decimal mark.
        is_certain = found.type == "int64" or (found.type == "double" and start.marks == decimal)
        if is_certain and not start.has_leading_zeros:
            column.plain = found.to_numpy()
            column.decimal = decimal
        columns.append(column)
    return columns if any(column.plain is not None for column in columns) else None


def with_single_spaces(data: bytes) -> bytes:
    codes = np.frombuffer(data.replace(b"\t", b" ").strip(b" "), np.uint8)
    for side in (1, -1):  # Drop each space that follows a blank, and then each that precedes one.
        codes = codes[(codes != ord(" ")) | np.roll(codes > ord(" "), side)]
    return codes.tobytes()
