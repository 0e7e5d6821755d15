"""Turning what a user hands over into arrays, and saying what is wrong when it cannot be done."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from annlab._support.dataframes import as_array

Array = NDArray[Any]
Shape = tuple[int, ...]


def as_float(values: ArrayLike) -> Array:
    """Return an array of floats. Small integers wrap round: as uint8, 0 - 16 is 240."""
    array = values if type(values) is np.ndarray else as_array(values)
    return array if array.dtype.kind == "f" else array.astype(float)


def as_numbers(values: ArrayLike, name: str, dtype: DTypeLike = float) -> Array:
    try:
        with np.errstate(over="ignore"):
            return np.asarray(as_array(values), dtype=dtype)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be numbers, in rows of equal length ({error}). "
            "Turn text into numbers with ann.OneHotEncoder."
        ) from None


def all_finite(array: Array) -> bool:
    """Return `np.isfinite(array).all()`. One NaN or infinity spoils a sum, so try sums first."""
    if array.size > 65_536 and array.ndim > 1 and array.flags.c_contiguous:
        rows = array.reshape(len(array), -1)
        with np.errstate(all="ignore"):
            if np.isfinite(rows @ np.ones(rows.shape[1], rows.dtype)).all():
                return True
    return bool(np.isfinite(array).all())


def as_finite(values: ArrayLike, name: str, dtype: DTypeLike = float, first_row: int = 0) -> Array:
    """Return an array of ordinary numbers, or point at the first entry that is not one."""
    array = as_numbers(values, name, dtype)
    if all_finite(array):
        return array
    row, *rest = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
    place = f"{name}{[first_row + row, *rest]}"
    if np.isnan(np.atleast_1d(array)[(row, *rest)]):
        raise ValueError(f"{place} is NaN. Fill the gaps with ann.GapFiller, or drop those rows.")
    raise ValueError(f"{place} is infinite, or too large for {array.dtype}. Rescale or drop it.")


def row_per_step(sequences: Array) -> Array:
    """Turn (n, steps, features) into a table, (n × steps, features)."""
    return sequences.reshape(-1, sequences.shape[-1])
