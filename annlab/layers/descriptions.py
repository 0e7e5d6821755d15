"""Layers as plain data, which is how a saved network holds them."""

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from annlab._support.nesting import found_in
from annlab._support.slips import is_own
from annlab._support.versions import ExplainedError
from annlab.activations import ACTIVATIONS, Softmax
from annlab.layer import Layer, Parameter, all_layers
from annlab.layers.chain import Chain, Residual
from annlab.layers.convolution import Conv2D
from annlab.layers.dense import Dense
from annlab.layers.dropout import Dropout
from annlab.layers.normalization import BatchNorm, LayerNorm
from annlab.layers.pooling import AveragePool2D, Flatten, GlobalAveragePool2D, MaxPool2D
from annlab.layers.recurrent import LSTM, Recurrent

KINDS: list[Any] = [
    *(Dense, Dropout, BatchNorm, LayerNorm, Softmax, *ACTIVATIONS.values()),
    *(Conv2D, MaxPool2D, AveragePool2D, GlobalAveragePool2D, Flatten, Recurrent, LSTM),
    *(Chain, Residual),
]


def describe(layer: Layer) -> dict[str, Any]:
    """Return what makes such a layer again, apart from its parameters."""
    kind = type(layer).__name__
    if is_own(type(layer)):
        made = vars(layer)["_made_with"]
        try:
            return {
                "own": kind,
                "arguments": as_data(made.by_position),
                "settings": as_data(made.by_name),
            }
        except TypeError as error:
            raise ValueError(
                f"{kind} was made with {error}, and a saved network holds no code. Give its "
                "__init__ only numbers, text, arrays, lists and layers."
            ) from None
    settings: dict[str, Any]
    if isinstance(layer, Chain | Residual):
        settings = {"layers": layer.layers}
        settings |= {"shortcut": layer.shortcut.layers} if isinstance(layer, Residual) else {}
    else:
        names = [field.name for field in dataclasses.fields(layer)]  # type: ignore[arg-type]
        settings = {n: np.asarray(getattr(layer, n)).tolist() for n in names if n != "initializer"}
    return {"kind": kind, "settings": {name: as_data(value) for name, value in settings.items()}}


def require_classes(given: Iterable[Any]) -> list[type]:
    kinds = [k for item in given for k in (item if isinstance(item, list | tuple) else [item])]
    if strays := [k for k in kinds if not (isinstance(k, type) and issubclass(k, Layer))]:
        raise TypeError(f"{strays[0]!r} is not a class of layer. Give its name with no brackets.")
    return kinds


def make_layer(description: dict[str, Any], classes: Iterable[type] = ()) -> Layer:
    if "own" not in description:
        kind = {kind.__name__: kind for kind in KINDS}[description["kind"]]
        return kind(**{k: from_data(v, classes) for k, v in description["settings"].items()})
    name = description["own"]
    if not (found := [kind for kind in classes if kind.__name__ == name]):
        raise ExplainedError(
            f"This network has a layer called {name}, and its file holds no code. "
            f"Hand over the class: ann.load(path, {name})."
        )
    arguments, settings = (
        from_data(description[key], classes) for key in ("arguments", "settings")
    )
    try:
        return found[0](*arguments, **settings)
    except Exception as error:
        raise ExplainedError(
            f"{name} cannot be made as it was when it was saved: {error}"
        ) from error


def as_data(value: Any, with_layers: bool = True) -> Any:
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return {"array": value.tolist(), "dtype": value.dtype.name}
    if isinstance(value, list | tuple | range):
        items = [as_data(item, with_layers) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {"dict": as_data(list(value.items()), with_layers)}
    if isinstance(value, Layer) and with_layers:
        return {"layer": describe(value)}
    raise TypeError(f"a {type(value).__name__}")


def from_data(data: Any, classes: Iterable[type] = ()) -> Any:
    match data:
        case list():
            return [from_data(item, classes) for item in data]
        case {"array": numbers, "dtype": dtype} if np.dtype(dtype).kind in "biuf":
            return np.array(numbers, dtype)
        case {"tuple": items}:
            return tuple(from_data(items, classes))
        case {"dict": pairs}:
            return dict(from_data(pairs, classes))
        case {"layer": description}:
            return make_layer(description, classes)
    return data


def attributes_of(layers: list[Layer]) -> list[dict[str, Any]]:
    """Return, for every layer, what may have been set since it was made. Batches are left out."""

    def attributes(layer: Layer) -> dict[str, Any]:
        names = [name for name in vars(layer) if not name.startswith("_")]
        if not is_own(type(layer)):
            fields = getattr(layer, "__dataclass_fields__", {})
            names = [name for name in names if name in fields and name not in layer.fixed]
        found = {}
        for name in set(names) - {"stack", "in_network"}:
            holds_arrays = any(found_in(value := vars(layer)[name], name, np.ndarray))
            if not holds_arrays or name in vars(layer)["_constants"] or not is_own(type(layer)):
                with contextlib.suppress(TypeError):  # Then its __init__ will make it again.
                    found[name] = as_data(value, with_layers=False)
        return dict(sorted(found.items()))

    return [attributes(layer) for layer in all_layers(layers)]


def named_parameters(layers: list[Layer]) -> dict[str, Parameter]:
    return {
        f"{number}.{name}": parameter
        for number, layer in enumerate(layers)
        for name, parameter in layer.parameters().items()
    }


def describe_all(layers: list[Layer]) -> dict[str, Any]:
    parameters = named_parameters(layers).items()
    return {
        "layers": [describe(layer) for layer in layers],
        "attributes": attributes_of(layers),
        "frozen": [name for name, p in parameters if p.meant_to_learn and not p.learned],
        "penalized": [name for name, p in parameters if p.penalized],
    }


def restore(layers: list[Layer], header: dict[str, Any], arrays: Mapping[str, Any]) -> None:
    """Give newly made layers all that they had when they were saved."""
    parameters = named_parameters(layers)
    own = sorted({type(layer).__name__ for layer in all_layers(layers) if is_own(type(layer))})
    saved = {name: arrays[name] for name in arrays if name[0].isdigit()}
    shapes = {name: (value.shape, value.dtype.name) for name, value in saved.items()}
    if shapes != {name: (p.value.shape, p.value.dtype.name) for name, p in parameters.items()}:
        raise (ExplainedError if own else ValueError)(
            f"The saved parameters are not those that {' and '.join(own)} would now have. "
            "Hand over each class as it was when the network was saved."
        )
    for name, p in parameters.items():
        p.value = saved[name]
        p.learned = p.learned and name not in header.get("frozen", [])
        p.penalized = name in header["penalized"] if "penalized" in header else p.penalized
    for layer, attributes in zip(all_layers(layers), header.get("attributes", []), strict=False):
        for name, data in attributes.items():
            if name not in layer.fixed and not name.startswith("_"):
                setattr(layer, name, from_data(data))
