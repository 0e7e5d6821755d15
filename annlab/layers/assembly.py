"""Making layers ready to join a network: checking them, and drawing their starting weights."""

import copy
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from annlab._support.arrays import Shape
from annlab._support.guards import require_fit
from annlab._support.nesting import FixedDict, FixedList, held_by, replace_held
from annlab.layer import Layer, Parameter, all_layers


def require_layers(layers: Any) -> list[Layer]:
    if isinstance(layers, Layer):
        return [layers]
    if not isinstance(layers, Iterable):
        cure = "Give its list of layers: net.layers." if hasattr(layers, "layers") else ""
        raise TypeError(f"A {type(layers).__name__} is not a list of layers. {cure}".strip())
    for layer in (layers := list(layers)):
        if hasattr(layer, "theta"):
            raise TypeError("To put a network inside another, write ann.Chain(net.layers).")
        if isinstance(layer, type) or (callable(layer) and not hasattr(layer, "forward")):
            raise TypeError(f"{layer!r} is not a layer. Write ann.ReLU(), say, with the brackets.")
        if not isinstance(layer, Layer):
            kind = type(layer).__name__
            raise TypeError(
                f"A {kind} is not a layer. One of your own begins `class {kind}(ann.Layer):`."
            )
    return layers


def adopt(layers: Any, stack: Shape) -> list[Layer]:
    """Return the layers, with a copy in place of each that another network is using."""

    def free(layer: Layer) -> Layer:
        if layer.in_network:
            return copy.deepcopy(layer)
        replace_held(layer, Layer, free)
        return layer

    given = require_layers(layers)
    if not given:
        raise ValueError("A network needs at least one layer.")
    require_each_once(given)
    adopted = list(map(free, given))
    for layer in all_layers(adopted):
        if stack and not layer.stackable:
            raise ValueError(f"{layer!r} cannot be part of a stack. Leave out copies=.")
        if layer.stack not in ((), stack):
            raise ValueError(f"This {layer!r} is a stack's. Take it from stack.member(index).")
    if any(p._storage for p in parameters_of(adopted)):
        raise ValueError("A parameter is in another network. Copy its numbers: a.W = b.W.value.")
    return adopted


def require_each_once(layers: list[Layer]) -> None:
    found: dict[str, list[Any]] = {
        "layer": [*all_layers(layers)],
        "parameter": parameters_of(layers),
    }
    for kind, parts in found.items():
        counts = Counter(map(id, parts))
        if repeated := [part for part in parts if counts[id(part)] > 1]:
            name = repr(repeated[0]) if kind == "layer" else kind
            raise ValueError(
                f"This {name} is in use already, and its second use would overwrite what its "
                f"first remembers. Make a new {kind} for each place."
            )


def parameters_of(layers: Iterable[Layer]) -> list[Parameter]:
    return [parameter for layer in layers for parameter in layer.parameters().values()]


def draw_start(layers: list[Layer], seeds: list[int]) -> None:
    """Draw each parameter, once for each seed, unless it has been set or trained already."""
    parameters, every = parameters_of(layers), list(all_layers(layers))
    chosen = {p: p.value for p in parameters if p.was_chosen()}
    made = {p: np.zeros(p.shape) if p in chosen else p.value for p in parameters}
    draws = []
    for seed in seeds:
        for p in parameters:
            p.live_in(made[p].copy(), np.zeros(p.shape))
        rng = np.random.default_rng(seed)
        for layer in every:
            layer.initialize(rng)
        if parameters_of(layers) != parameters:
            kind = next(
                type(own).__name__ for own in every if {*own.parameters().values()} - {*parameters}
            )
            raise ValueError(
                f"{kind} must make its parameters in __init__, and set their .value later."
            )
        draws.append([p.value for p in parameters])
    for p, values in zip(parameters, zip(*draws, strict=True), strict=True):
        p.live_in(chosen.get(p, np.array(values) if len(seeds) > 1 else values[0]), p.grad)
    for number, layer in enumerate(every):
        vars(layer).pop("rng", None)
        arrays = [name.partition(".")[0] for name, _ in held_by(layer, np.ndarray)]
        vars(layer).setdefault("_constants", arrays)  # Those that come later are only remembered.
        vars(layer)["_seed"] = [seeds[0], number]


def settle(layer: Layer, stack: Shape) -> None:
    """Tell a layer that it is in a network, after which what it holds cannot be swapped."""
    for name in {name.partition(".")[0] for name, _ in held_by(layer, (Layer, Parameter))}:
        if type(held := vars(layer)[name]) in (list, dict):
            vars(layer)[name] = FixedList(held) if isinstance(held, list) else FixedDict(held)
    vars(layer).update(stack=stack, in_network=True)


def output_shape(layer: Layer, example: Shape, name: str = "") -> Shape:
    """Return the shape of the layer's output for one example, or say why it does not fit."""
    require_fit(layer, example, name)
    with np.errstate(all="ignore"):
        output = layer.predict(np.zeros((*layer.stack, 1, *example), np.float32))
    if output.shape[: len(layer.stack) + 1] != (*layer.stack, 1):
        raise ValueError(
            f"{type(layer).__name__}.forward must keep a row for each example. Given one example, "
            f"it returns the shape {output.shape}."
        )
    return output.shape[len(layer.stack) + 1 :]
