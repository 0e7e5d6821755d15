"""Telling a last row that sums up the others from one more example."""

import contextlib
import re
from collections.abc import Collection

import numpy as np

from annlab.data.columns import Column

LABEL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)


def has_label_of_total(columns: list[Column], categories: Collection[str] = ()) -> bool:
    for column in columns:
        if column.plain is None:
            *others, last = column.cells
            if last:
                return (
                    bool(LABEL.fullmatch(last))
                    and last not in others
                    and last.casefold() not in categories
                )
    return False


def ends_in_sum(columns: list[Column]) -> bool:
    for column in filter(lambda column: column.is_numeric, columns):
        with contextlib.suppress(ValueError):  # The label may be in a column of numbers.
            values = column.as_numbers() if column.plain is None else column.plain
            others, last = np.nan_to_num(values[:-1], nan=0), values[-1]
            # A series that doubles ends in about its sum too, but not far above its other values.
            if abs(last) > 3 * np.abs(others).max() and np.isclose(others.sum(), last, rtol=1e-3):
                return True
    return False
