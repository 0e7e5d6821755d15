"""Comparing a result with the expected one, and writing both down for a learner to read."""

from typing import Any

import numpy as np

WRONG_VALUES = "The values differ from the expected ones."


def difference(got: Any, expected: Any, tolerance: float) -> str:
    """Say how a result differs from the expected one, or return "" if it does not."""
    if got is None and expected is not None:
        return "The result is None. Does your function end with a `return`?"
    if isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            return f"The result should be a dictionary with the keys {list(expected)}."
        got, expected = [got[key] for key in expected], list(expected.values())
    if isinstance(expected, tuple | list):
        is_sequence = isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim)
        if not is_sequence or len(got) != len(expected):
            return "The result should be a tuple or list, with as many parts as the expected one."
        found = (difference(*pair, tolerance) for pair in zip(got, expected, strict=True))
        return next(filter(None, found), "")
    if expected is None:
        return "" if got is None else WRONG_VALUES
    expected = np.asarray(expected)
    is_text = expected.dtype.kind == "U"
    try:
        got = np.asarray(got)
        if got.dtype.kind in "Uc" and not is_text:
            raise TypeError
        got = got.astype(str if is_text else float)
    except (TypeError, ValueError, OverflowError):
        return "The result should be a real number, or an array of them."
    if got.shape != expected.shape:
        return "The result has the wrong shape, even if NumPy could broadcast it to the right one."
    if is_text:
        return "" if np.array_equal(got, expected) else WRONG_VALUES
    with np.errstate(all="ignore"):
        close = np.allclose(got, expected, rtol=tolerance, atol=tolerance / 100, equal_nan=True)
    return "" if close else WRONG_VALUES


def size_of(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, tuple | list):
        return sum(map(size_of, value))
    return value.size if isinstance(value, np.ndarray) else 1


def show(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        text = np.array2string(value, precision=5, threshold=40, edgeitems=2, separator=", ")
        return f"{text}  shape {value.shape}"
    if isinstance(value, tuple | list):
        parts = [show(part) for part in value[:12]] + ["..."] * (len(value) > 12)
        joined = (",\n" if any("shape" in part for part in parts) else ", ").join(parts)
        return f"({joined})" if isinstance(value, tuple) else f"[{joined}]"
    if isinstance(value, np.generic | np.ndarray):
        value = value.item()
    if callable(value):
        return value.__doc__ or getattr(value, "__name__", "a function")
    return f"{value:.8g}" if isinstance(value, float) else repr(value)[:500]


def show_arguments(arguments: dict[str, Any]) -> str:
    return "\n".join(
        f"{name} = " + show(value).replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in arguments.items()
    )
