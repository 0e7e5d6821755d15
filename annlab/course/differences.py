"""Comparing a result with the expected one, and writing both down for a learner to read."""

from typing import Any

import numpy as np

WRONG_VALUES = "The values differ from the expected ones."


def difference(got: Any, expected: Any, tolerance: float, place: str = "the result") -> str:
    """Say how a result differs from the expected one, or return "" if it does not."""
    subject = place[0].upper() + place[1:]
    is_whole = place == "the result"
    wrong_values = WRONG_VALUES if is_whole else f"Look at {place}. {WRONG_VALUES}"
    if got is None and expected is not None:
        return f"{subject} is None." + " Does your function end with a `return`?" * is_whole
    if isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            return f"{subject} should be a dictionary with the keys {list(expected)}."
        found = (difference(got[k], expected[k], tolerance, f"{k!r} in {place}") for k in expected)
        return next(filter(None, found), "")
    if isinstance(expected, tuple | list):
        if not (isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim)):
            return f"{subject} should be a tuple or list."
        if len(got) != len(expected):
            return f"{subject} has too {'many' if len(got) > len(expected) else 'few'} items."
        found = (
            difference(*pair, tolerance, f"item {k} of {place}")
            for k, pair in enumerate(zip(got, expected, strict=True), 1)
        )
        return next(filter(None, found), "")
    if expected is None:
        return "" if got is None else wrong_values
    expected = np.asarray(expected)
    is_text = expected.dtype.kind == "U"
    try:
        got = np.asarray(got)
        if got.dtype.kind in "Uc" and not is_text:
            raise TypeError
        got = got.astype(str if is_text else float)
    except (TypeError, ValueError, OverflowError):
        return f"{subject} should be a real number, or an array of them."
    if got.shape != expected.shape:
        return f"{subject} has the wrong shape."
    if is_text:
        return "" if np.array_equal(got, expected) else wrong_values
    with np.errstate(all="ignore"):
        close = np.allclose(got, expected, rtol=tolerance, atol=tolerance / 100, equal_nan=True)
    return "" if close else wrong_values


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
