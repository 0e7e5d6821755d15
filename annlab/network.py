"""A network: layers in a row, with all of their parameters in one long vector."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from annlab._support.arrays import Array, Shape
from annlab._support.checks import check_batch
from annlab._support.saving import open_archive, write_archive
from annlab._support.slices import in_slices
from annlab._support.speed import aligned_zeros
from annlab._support.stacks import check_stack
from annlab.dataset import Dataset
from annlab.layer import Layer, Parameter, output_shape
from annlab.layers.descriptions import describe, make_layer


class Network:
    """Layers applied one after another. Calling it on a batch returns the last layer's output.

    The starting weights are drawn here, from `seed`. `theta` holds every learnt number and
    `gradient` the cost's slope for each; the layers' parameters are views into those two vectors.

    `copies` makes a stack of networks that train side by side. With one seed they start alike,
    and with a list of seeds each starts from its own. Results then gain a leading axis.

    >>> net = ann.Network([ann.Dense(2, 3), ann.ReLU(), ann.Dense(3, 1)], seed=0)
    >>> net(np.zeros((5, 2))).shape, net.theta.shape
    ((5, 1), (13,))
    >>> net
    layer                     shapes              parameters
    Dense(inputs=2, units=3)  W (2, 3), b (1, 3)           9
    ReLU()                                                 0
    Dense(inputs=3, units=1)  W (3, 1), b (1, 1)           4
    total                                                 13
    """

    def __init__(
        self,
        layers: Iterable[Layer],
        *,
        seed: int | Sequence[int] = 0,
        copies: int | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.layers = list(layers)
        self.classes: list[Any] | None = None  # Training fills this in if the labels are text.
        self._fits: Shape | None = None
        seeds = np.ravel(seed).tolist()
        check_stack(seeds, copies)
        check_layers(self.layers, copies)
        if np.dtype(dtype) not in (np.float32, np.float64):
            raise ValueError(f"Weights need dtype float32 or float64, not {np.dtype(dtype)}.")
        starts = np.array([self._draw_start(seed) for seed in seeds], dtype)
        self._move_into(starts[0] if copies is None else starts.repeat(copies // len(seeds), 0))

    def __call__(self, x: ArrayLike) -> Array:
        """Predict: return the outputs (n, outputs) for the examples x (n, ...)."""
        return self.layer_outputs(x, first=-1)[0]

    def layer_outputs(self, x: ArrayLike, first: int = 0) -> list[Array]:
        """Predict, and return the output of every layer from number `first` on."""
        if isinstance(x, Dataset):
            raise TypeError("A network takes the inputs alone. Give it data.x.")
        x = np.asarray(x)
        check_batch(x)
        self._check_fit(x.shape[1:])
        return in_slices(lambda rows: self._forward(rows)[first:], x, self.dtype, self.stack)

    def _forward(self, a: Array) -> list[Array]:
        outputs = []
        for layer in self.layers:
            a = layer.predict(a)
            outputs.append(a)
        return outputs

    def classify(self, x: ArrayLike) -> Array:
        """Return the most likely class of each example. A single output says 1 if positive."""
        logits = self(x)
        index = (logits[..., 0] > 0).astype(int) if logits.shape[-1] == 1 else logits.argmax(-1)
        if self.classes is None:
            return index
        return np.array(self.classes)[index]

    def parameters(self) -> list[Parameter]:
        """Return every layer's parameters, in the order in which `state` holds them."""
        found = [p for layer in self.layers for p in layer.parameters().values()]
        return sorted(found, key=lambda p: not p.learned)

    def copy(self, dtype: DTypeLike | None = None) -> Network:
        """Return an independent network with the same weights."""
        twin = copy.deepcopy(self)
        twin._move_into(self.state.astype(dtype or self.dtype, copy=False))
        return twin

    def member(self, index: int) -> Network:
        """Return a copy of one network of a stack."""
        if not self.stack:
            raise ValueError("This is a single network. Build it with copies= to get a stack.")
        twin = copy.deepcopy(self)
        for layer in twin.layers:
            if np.ndim(rate := getattr(layer, "rate", 0)):
                vars(layer)["rate"] = float(np.asarray(rate)[index])
        twin._move_into(self.state[index])
        return twin

    def save(self, path: str | PathLike[str]) -> None:
        """Write the network to a file, which `ann.load` reads."""
        header = {
            "layers": [describe(layer) for layer in self.layers],
            "copies": self.stack[0] if self.stack else None,
            "dtype": self.dtype.name,
            "classes": self.classes,
        }
        write_archive(path, header, {name: p.value for name, p in named_parameters(self).items()})

    def summary(self, example: Shape | None = None) -> str:
        """Return a table of the layers. Given one example's shape, it shows each output's too."""
        table = [["layer", "shapes", "parameters"]]
        for layer in self.layers:
            learned = {name: p for name, p in layer.parameters().items() if p.learned}
            shapes = ", ".join(f"{name} {p.shape}" for name, p in learned.items())
            table.append([repr(layer), shapes, f"{sum(p.size for p in learned.values()):,}"])
        total = f"total, in each of {self.stack[0]} copies" if self.stack else "total"
        table.append([total, "", f"{self.theta.shape[-1]:,}"])
        if example is not None:
            outputs = self.layer_outputs(np.zeros((1, *example)))
            column = ["output", *(str(a.shape[len(self.stack) + 1 :]) for a in outputs), ""]
            for row, cell in zip(table, column, strict=True):
                row.insert(1, cell)
        widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
        return "\n".join(
            "  ".join([*map(str.ljust, row[:-1], widths), row[-1].rjust(widths[-1])])
            for row in table
        )

    def __repr__(self) -> str:
        return self.summary()

    def _check_fit(self, example: Shape) -> None:
        """Say which layer, if any, cannot take what it is given. One check serves each shape."""
        if example != self._fits:
            shape = example
            for number, layer in enumerate(self.layers):
                shape = output_shape(layer, shape, f"Layer {number}, {layer!r},", self.dtype)
            self._fits = example

    def _draw_start(self, seed: int) -> Array:
        rng = np.random.default_rng(seed)
        for layer in self.layers:
            layer.initialize(rng)
        return np.concatenate([[], *(p.value.ravel() for p in self.parameters())])

    def _move_into(self, numbers: Array) -> None:
        """Give each parameter its slice of `state`: theta, followed by any running averages."""
        state, slopes = aligned_zeros(numbers), aligned_zeros(numbers)
        state[...] = numbers
        self.state, self.stack, self.dtype = state, state.shape[:-1], state.dtype
        start = 0
        for p in self.parameters():
            place, shape = np.s_[..., start : start + p.size], self.stack + p.shape
            p.live_in(state[place].reshape(shape), slopes[place].reshape(shape))
            start += p.size
        learned = sum(p.size for p in self.parameters() if p.learned)
        self.theta, self.gradient = state[..., :learned], slopes[..., :learned]
        for layer in self.layers:
            layer.stack, layer.in_network = self.stack, True

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # copy.deepcopy turns views into separate arrays, so a copy must tie them together again.
        vars(self).update(attributes)
        self._move_into(self.state)


def load(path: str | PathLike[str]) -> Network:
    """Read a network that its `save` method wrote.

    >>> ann.MLP([2, 3, 1]).save("tiny.npz")
    >>> ann.load("tiny.npz").layers
    [Dense(inputs=2, units=3), ReLU(), Dense(inputs=3, units=1)]
    """
    with open_archive(path) as (header, arrays):
        layers = map(make_layer, header["layers"])
        network = Network(layers, copies=header["copies"], dtype=header["dtype"])
        network.classes = header["classes"]
        for name, parameter in named_parameters(network).items():
            value = arrays[name]
            if (value.shape, value.dtype.name) != (parameter.value.shape, network.dtype.name):
                raise ValueError(f"{name} is {value.dtype}, shaped {value.shape}")
            parameter.value = value
    return network


def named_parameters(network: Network) -> dict[str, Parameter]:
    return {
        f"{number}.{name}": parameter
        for number, layer in enumerate(network.layers)
        for name, parameter in layer.parameters().items()
    }


def check_layers(layers: list[Layer], copies: int | None) -> None:
    if not layers:
        raise ValueError("A network needs at least one layer.")
    for layer in layers:
        if not isinstance(layer, Layer):
            raise TypeError(f"{layer!r} is not a layer. Write ann.ReLU(), say, with the brackets.")
        if layer.in_network or layers.count(layer) > 1:
            raise ValueError(
                f"This {layer!r} is in use already. Make a new layer for each place. "
                "To look inside a trained network, use its layer_outputs(x)."
            )
        if copies is not None and not layer.stackable:
            raise ValueError(f"{layer!r} cannot be part of a stack. Leave out copies=.")
