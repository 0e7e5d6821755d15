"""Taking pandas objects for what they seem to be, without importing pandas."""

import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

NAMES_OF_ARRAYS: dict[int, list[str]] = {}  # By id, for as long as each array lives.


def column_names(table: Any) -> list[str] | None:
    if hasattr(table, "iloc") and table.ndim == 2:
        return [str(name) for name in table.columns]
    return NAMES_OF_ARRAYS.get(id(table))


def named_like(table: Any, array: NDArray[Any]) -> NDArray[Any]:
    """Let a plain array, such as a data set's x, remember the columns that it was made from."""
    if array.ndim == 2 and array is not table and (names := column_names(table)):
        NAMES_OF_ARRAYS[id(array)] = names
        weakref.finalize(array, NAMES_OF_ARRAYS.pop, id(array), None)
    return array


def places_of(wanted: list[str] | None, given: list[str] | None) -> list[int] | None:
    """Return where each wanted column is among the given ones, or None if nothing need move."""
    if not wanted or not given or given == wanted:
        return None
    if missing := [name for name in wanted if name not in given]:
        if given == [str(number) for number in range(len(wanted))]:
            return None  # They have no names.
        raise ValueError(
            f"The column {missing[0]!r} is missing. The columns that were used before are "
            f"{wanted[:10]}, and these are {given[:10]}. Rename them, or pass an array."
        )
    if repeats := [name for name in wanted if given.count(name) > 1 or wanted.count(name) > 1]:
        raise ValueError(f"Two columns are called {repeats[0]!r}. Give each a name of its own.")
    return [given.index(name) for name in wanted]


def in_order(table: Any, wanted: list[str] | None) -> Any:
    """Return a DataFrame's columns by name, in the order that was used before."""
    places = places_of(wanted, column_names(table))
    return table if places is None else getattr(table, "iloc", table)[:, places]


def require_same_rows(first: Any, second: Any) -> None:
    if not (hasattr(first, "iloc") and hasattr(second, "iloc")) or first.index.equals(second.index):
        return
    if len(first) == len(second) and first.index.isin(second.index).all():
        raise ValueError(
            "These two have the same index in different orders, so their rows may not match. "
            "To match them by index, use y.loc[x.index]. By position, use y.to_numpy()."
        )


def is_gap(value: Any) -> bool:
    return value is None or type(value).__name__ in ("NAType", "NaTType") or bool(value != value)


def as_array(values: Any) -> NDArray[Any]:
    """Like `np.asarray`, but every kind of gap among numbers is NaN, and times are in seconds."""
    array = np.asarray(values)
    if array.dtype.kind in "Mm":
        start = np.datetime64(0, "s") if array.dtype.kind == "M" else np.timedelta64(0, "s")
        return (array - start) / np.timedelta64(1, "s")
    if array.dtype == object and not any(
        isinstance(v, str | list | np.ndarray) for v in array.flat
    ):
        return np.array([as_number(value) for value in array.flat]).reshape(array.shape)
    return array


def as_number(value: Any) -> Any:
    if is_gap(value):
        return np.nan
    if hasattr(value, "to_numpy"):  # It is one of pandas' times.
        return float(as_array(value.to_numpy()))
    return value
