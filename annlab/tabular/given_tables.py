"""The forms in which a table may be handed over."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from annlab.data.tables import MAX_BYTES, Column, Table, read_table

Source = str | os.PathLike[str] | Table | Mapping[str, Iterable[Any]]


def as_table(source: Source) -> Table:
    """Take a CSV file's path, a `Table`, or lists by column name, as a DataFrame has them."""
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            # A fault in a column that is never used should not stand in the way.
            return read_table(file.read(MAX_BYTES + 1), check=False)
    if not hasattr(source, "items"):
        raise TypeError("Give the path of a CSV file, or a dictionary of columns by name.")
    columns = [as_column(str(name), values) for name, values in source.items()]
    lengths = {column.name: len(column.cells) for column in columns}
    if len(set(lengths.values())) != 1 or 0 in lengths.values():
        raise ValueError(f"The columns need one value for each row, but have lengths {lengths}.")
    return Table(columns)


def as_column(name: str, values: Iterable[Any]) -> Column:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"{name!r} needs a list with a value for each row, such as [{values!r}].")
    cells = [
        "" if str(value) in ("nan", "<NA>") or value is None else str(value) for value in values
    ]
    return Column(name, cells, range(2, len(cells) + 2), decimal=".")
