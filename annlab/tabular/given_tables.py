"""The forms in which a table may be handed over: a path, a DataFrame or a dictionary."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.dataframes import is_gap
from annlab.data.columns import BETWEEN, Column
from annlab.data.csv_files import SAMPLE_ROWS
from annlab.data.headers import likely_marks
from annlab.data.numerals import as_text
from annlab.data.sheets import open_sheet, require_size
from annlab.data.tables import Reader, Table

Source = str | os.PathLike[str] | Table | Mapping[Any, Iterable[Any]]


def as_table(source: Source, header: bool | None = None, decimal: str | None = None) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        return reader_of(Path(source), header, decimal).whole()
    table = table_of(arrays_of(source), slice(0, None), decimal)
    table.drop_totals()
    return table


def in_parts(
    source: Source, rows: int, header: bool, decimal: str | None, categories: set[str]
) -> Iterator[Table]:
    if isinstance(source, Table):
        yield source
    elif isinstance(source, str | os.PathLike):
        yield from reader_of(Path(source), header, decimal).in_parts(rows, categories)
    else:
        arrays = arrays_of(source)
        count = len(next(iter(arrays.values())))
        size = -(-count // max(count // rows, 1))  # Even parts, so that the last is not tiny.
        for start in range(0, count, size):
            yield table_of(arrays, slice(start, start + size), decimal)


def reader_of(path: Path, header: bool | None, decimal: str | None) -> Reader:
    require_size(path.stat().st_size)
    return Reader(open_sheet(path.read_bytes()), header, decimal, keep_empty=True)


def arrays_of(source: Any) -> dict[Any, Array]:
    if not hasattr(source, "items"):
        raise TypeError("Give the path of a file, a DataFrame, or a dictionary of columns by name.")
    if hasattr(source, "iloc"):
        if source.ndim == 1 or source.columns.has_duplicates:
            raise ValueError("Give a DataFrame in which each column has a name of its own.")
        if source.index.dtype.kind == "M" and source.index.name not in source.columns:
            source = source.reset_index()
    arrays = {name: as_array(name, values) for name, values in source.items()}
    lengths = {name: len(values) for name, values in arrays.items()}
    if len(set(lengths.values())) != 1 or 0 in lengths.values():
        raise ValueError(f"The columns need one value for each row, but have lengths {lengths}.")
    return arrays


def as_array(name: Any, values: Any) -> Array:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"{name!r} needs a list with a value for each row, such as [{values!r}].")
    array = np.asarray(values) if hasattr(values, "dtype") else np.fromiter(values, object)
    if array.ndim != 1:
        raise ValueError(f"{name!r} has shape {array.shape}. Give it one value for each row.")
    kinds = set(map(type, array)) if array.dtype == object else set()
    if kinds and not any(issubclass(kind, str | bool | np.bool_) for kind in kinds):
        filled = [np.nan if is_gap(value) else value for value in array]
        if all(isinstance(value, Real) for value in filled):
            numbers = np.array(filled)
            return numbers if numbers.dtype != object else array
    return array


def table_of(arrays: dict[Any, Array], rows: slice, decimal: str | None) -> Table:
    columns = [as_column(name, values, rows) for name, values in arrays.items()]
    if any(column.plain is None for column in columns):
        sample = [as_column(name, values, slice(0, SAMPLE_ROWS)) for name, values in arrays.items()]
        likely = likely_marks(sample, ",")
        for column in columns:
            column.decimal, column.likely = decimal, likely
    # This is how pandas names the columns of a file with no header.
    is_numbered = all(isinstance(name, int | np.integer) for name in arrays)
    return Table(columns, has_header=not (is_numbered and list(arrays) == sorted(arrays)))


def as_column(label: Any, values: Array, rows: slice) -> Column:
    name, values = tidy(label), values[rows]
    if unnamed := re.fullmatch(r"Unnamed: (\d+)", name):
        name = f"column {int(unnamed[1]) + 1}"
    lines = range(rows.start + 2, rows.start + 2 + len(values))
    if values.dtype.kind in "iuf":
        return Column(name, lambda: BETWEEN.join(map(as_text, values.tolist())), lines, values)
    return Column.of(name, ("" if is_gap(value) else tidy(value) for value in values), lines)


def tidy(value: Any) -> str:
    return unicodedata.normalize("NFC", str(value)).strip().replace(BETWEEN, "")


def is_given_as_text(source: Source, name: str) -> bool:
    """Say whether a column holds strings, so that "1" is to come back as "1", and not as 1."""
    if isinstance(source, str | os.PathLike | Table):
        return False
    given = next((values for label, values in source.items() if tidy(label) == name), [])
    return any(isinstance(value, str) for value in given)
