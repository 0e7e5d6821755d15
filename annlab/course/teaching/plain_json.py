"""Arguments and results as JSON, so that nothing but data crosses the wall of the sandbox."""

import base64
import copy
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from annlab.course.exercise import Function

ARRAY_KINDS = "biufcU"  # Numbers and text. An array of objects would be an array of pointers.


def refuse(value: Any) -> Any:
    raise TypeError(f"a {type(value).__name__} is not plain data")


def encode(value: Any, number_of: Callable[[Function], int] = refuse) -> Any:
    """Return a value in a form fit for JSON. A function is replaced by its `number_of`."""
    if isinstance(value, np.generic):
        return {"scalar": encode(np.asarray(value))}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | range):
        return [encode(part, number_of) for part in value]
    if isinstance(value, tuple):
        return {"tuple": encode(list(value), number_of)}
    if isinstance(value, dict):
        return {"dict": encode([list(pair) for pair in value.items()], number_of)}
    if isinstance(value, np.random.Generator):
        return {"rng": value.bit_generator.state}
    if isinstance(value, numbers.Real):
        return float(value)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind not in ARRAY_KINDS:
            return encode(array.tolist(), number_of)
        return {"array": [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]}
    return {"function": number_of(value)} if callable(value) else refuse(value)


def decode(data: Any, function_for: Callable[[int], Function] = refuse) -> Any:
    match data:
        case list():
            return [decode(part, function_for) for part in data]
        case {"scalar": array}:
            return decode(array)[()]
        case {"tuple": parts}:
            return tuple(decode(parts, function_for))
        case {"dict": pairs}:
            return dict(decode(pairs, function_for))
        case {"rng": state}:
            rng = np.random.default_rng(0)
            rng.bit_generator.state = state
            return rng
        case {"array": [str(dtype), shape, content]} if np.dtype(dtype).kind in ARRAY_KINDS:
            return np.frombuffer(base64.b64decode(content), dtype).reshape(shape).copy()
        case {"function": number}:
            return function_for(number)
        case dict():
            raise ValueError("This is not an encoded value.")
    return data


def carried(value: Any) -> Any:
    """Return a value as it would be on the other side, where a function can only be called."""
    functions: list[Function] = []

    def function_for(number: int) -> Function:
        return lambda *a, **k: carried(functions[number](*carried(a), **carried(k)))

    return decode(encode(copy.deepcopy(value), numbering(functions)), function_for)


def numbering(functions: list[Function]) -> Callable[[Function], int]:
    """Return a `number_of` for `encode`, which gathers the functions in this list."""

    def number_of(function: Function) -> int:
        functions.append(function)
        return len(functions) - 1

    return number_of
