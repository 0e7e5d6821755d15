"""Turning what a user hands over into arrays, and saying what is wrong when it cannot be done."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from annlab.speed import all_finite

Array = NDArray[Any]
Shape = tuple[int, ...]
Option = TypeVar("Option")


def as_float(values: ArrayLike) -> Array:
    """Return an array of floats. Small integers wrap round: as uint8, 0 - 16 is 240."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(float)


def as_numbers(values: ArrayLike, name: str, dtype: DTypeLike = float) -> Array:
    try:
        with np.errstate(over="ignore"):
            return np.asarray(values, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be numbers, in rows of equal length ({error}). "
            "Turn text into numbers with ann.OneHotEncoder."
        ) from None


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


def require_count(value: Any, name: str, least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")


def require_between(value: ArrayLike, name: str, low: float, below: float = np.inf) -> None:
    numbers = as_numbers(value, name)
    if not np.all((low <= numbers) & (numbers < below)):
        limit = "finite" if below == np.inf else f"less than {below}"
        raise ValueError(f"{name} must be at least {low} and {limit}, but it is {value!r}.")


def look_up(name: str, options: Mapping[str, Option], kind: str) -> Option:
    if name not in options:
        raise ValueError(f"There is no {kind} called {name!r}. Choose from: {', '.join(options)}.")
    return options[name]


def per_member(setting: ArrayLike, name: str, like: Array, stack: Shape) -> Any:
    """Shape a setting, which is one number or one for each network of a stack, to scale `like`."""
    if type(setting) is float:
        return setting  # A plain float never promotes float32 to float64.
    values = np.asarray(setting)
    if values.ndim == 0:
        return float(values)
    if values.shape != stack:
        raise ValueError(
            f"{name} has {values.size} values, one for each network of a stack. "
            f"Give one number, or build the network with copies={values.size}."
        )
    return values.astype(like.dtype).reshape(stack + (1,) * (like.ndim - 1))


def plain(result: Array) -> Any:
    """Return a single network's result as an ordinary Python value, and a stack's as an array."""
    return result if result.ndim else result.item()
