"""Arguments and results as JSON, so that nothing but data crosses the wall of the sandbox."""

import base64
import copy
import numbers
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.slips import is_own
from annlab.course.exercise import Function
from annlab.layer import all_layers
from annlab.network import Network, load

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
    if isinstance(value, Network):
        return {"network": base64.b64encode(network_bytes(value)).decode()}
    if isinstance(value, numbers.Real):
        return float(value)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind not in ARRAY_KINDS:
            return encode(array.tolist(), number_of)
        return {"array": [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]}
    return {"function": number_of(value)} if callable(value) else refuse(value)


def network_bytes(network: Network) -> bytes:
    if any(is_own(type(layer)) for layer in all_layers(network.layers)):
        raise TypeError("a network with a layer of your own is not plain data")
    with tempfile.TemporaryDirectory() as folder:
        network.save(path := Path(folder, "network.npz"))
        return path.read_bytes()


def network_from(content: bytes) -> Network:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "network.npz")).write_bytes(content)
        return load(path)


def decode(
    data: Any, function_for: Callable[[int], Function] = refuse, networks: bool = True
) -> Any:
    """A few bytes can describe a huge network, so a process with no limits should take none."""
    match data:
        case list():
            return [decode(part, function_for, networks) for part in data]
        case {"scalar": array}:
            return decode(array, networks=False)[()]
        case {"tuple": parts}:
            return tuple(decode(parts, function_for, networks))
        case {"dict": pairs}:
            return dict(decode(pairs, function_for, networks))
        case {"rng": state}:
            rng = np.random.default_rng(0)
            rng.bit_generator.state = state
            return rng
        case {"array": [str(dtype), shape, content]} if np.dtype(dtype).kind in ARRAY_KINDS:
            return np.frombuffer(base64.b64decode(content), dtype).reshape(shape).copy()
        case {"network": content} if networks:
            return network_from(base64.b64decode(content))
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
