"""Predicting a few rows at a time, which bounds the memory that a large input needs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from annlab._support.arrays import Array, Shape, as_finite

ROWS_AT_A_TIME = 256


def in_slices(
    predict: Callable[[Array], list[Array]], x: Array, dtype: DTypeLike, stack: Shape
) -> list[Array]:
    """Return `predict(x)`, with x checked, converted, and given to every member of a stack."""
    slices = []
    for start in range(0, len(x), ROWS_AT_A_TIME):
        rows = as_finite(x[start : start + ROWS_AT_A_TIME], "x", dtype, first_row=start)
        with np.errstate(all="ignore" if stack else None):  # A member may have diverged.
            slices.append(predict(np.broadcast_to(rows, stack + rows.shape) if stack else rows))
    return [np.concatenate(parts, axis=len(stack)) for parts in zip(*slices, strict=True)]
