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
from annlab._support.dataframes import as_array, in_order
from annlab._support.journey import Journey
from annlab._support.nesting import FixedList
from annlab._support.readout import Readout
from annlab._support.saving import open_archive, write_archive
from annlab._support.settings import Fixed, InStorage
from annlab._support.slices import in_slices
from annlab._support.stacks import check_stack
from annlab._support.storage import Storage
from annlab.dataset import Dataset
from annlab.layer import Layer, Parameter, all_layers
from annlab.layers.assembly import adopt, draw_start, output_shape, parameters_of, settle
from annlab.layers.chain import reach_of
from annlab.layers.descriptions import (
    describe_all,
    make_layer,
    named_parameters,
    require_classes,
    restore,
)
from annlab.layers.dropout import Dropout
from annlab.layers.summary import summary_of


class Network:
    """Layers applied one after another. Calling it on a batch returns the last layer's output.

    The starting weights are drawn here, from `seed`, but weights that were trained or set are kept.
    A layer that belongs to another network is copied.

    `theta` holds every learnt number, and `gradient` the cost's slope for each. The layers'
    parameters are views into those two vectors. `state` adds whatever is not learnt.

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

    # Assigning to one of these copies the numbers in.
    theta, gradient, state = InStorage(), InStorage(), InStorage()

    layers = Fixed[list[Layer]]("Build a new one, as in ann.Network([*net.layers, ann.ReLU()]).")
    dtype = Fixed["np.dtype[Any]"]("Make a copy with another: net.copy(np.float64).")
    stack = Fixed[Shape]("Build a new one with copies=, or take net.member(index).")

    def __init__(
        self,
        layers: Iterable[Layer],
        *,
        seed: int | Sequence[int] = 0,
        copies: int | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        seeds = np.ravel(seed).tolist()
        check_stack(seeds, copies)
        stack = () if copies is None else (int(copies),)
        self.layers = FixedList(adopt(layers, stack))
        draw_start(self.layers, seeds)
        self._move_in(stack, dtype)
        self._fits: Shape | None = None
        # Training fills in the rest.
        self.readout = Readout(cuts=[0.5 if reach_of(self.layers)[0] == 0 else 0.0])
        self.journey = Journey()
        self.columns: list[str] | None = None
        self.history: Any = None

    def __call__(self, x: ArrayLike) -> Array:
        """Predict: return the outputs (n, outputs) for the examples x (n, ...)."""
        return self.layer_outputs(x, first=-1)[0]

    def layer_outputs(self, x: ArrayLike, first: int = 0) -> list[Array]:
        """Predict, and return the output of every layer from number `first` on."""
        if isinstance(x, Dataset):
            raise TypeError("A network takes the inputs alone. Give it data.x.")
        x = as_array(in_order(x, self.columns))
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
        """Return the most likely class of each example, in the labels that it was trained on."""
        scores = self(x)
        if self.readout.is_yes_or_no(scores):
            return self.readout.by_cut_off(scores)
        best = scores.argmax(axis=-1)
        return self.readout.labels_at(best, count=scores.shape[-1])

    @property
    def classes(self) -> list[Any] | None:
        """The label for each class, or None if they are simply numbered from 0."""
        return self.readout.classes

    @classes.setter
    def classes(self, labels: Iterable[Any] | None) -> None:
        self.readout.set_names(labels)

    def parameters(self) -> list[Parameter]:
        """Return every layer's parameters, in the order in which `state` holds them."""
        return list(self._storage.parameters)

    def copy(self, dtype: DTypeLike | None = None) -> Network:
        """Return an independent network with the same weights."""
        twin = copy.deepcopy(self)
        if dtype is not None:
            twin._move_in(self.stack, dtype)
        return twin

    def member(self, index: int) -> Network:
        """Return a copy of one network of a stack."""
        if not self.stack:
            raise ValueError("This is a single network. Build it with copies= to get a stack.")
        twin = copy.deepcopy(self)
        for layer in all_layers(twin.layers):
            if isinstance(layer, Dropout) and np.ndim(layer.rate):
                layer.rate = float(np.asarray(layer.rate)[index])
        for p in twin.parameters():
            p.live_in(p.value[index], p.grad[index])
        twin._move_in((), self.dtype)
        return twin

    def best_member(self) -> Network:
        """Return a copy of the member of a stack that did best in the latest call of `train`."""
        if self.history is None:
            raise ValueError("Which is best is judged by training. Call ann.train first.")
        return self.member(self.history.best_member)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the network to a file, which `ann.load` reads."""
        header = describe_all(self.layers) | {
            "copies": self.stack[0] if self.stack else None,
            "dtype": self.dtype.name,
            "columns": self.columns,
            "readout": vars(self.readout),
            "journey": self.journey.as_data(),
        }
        write_archive(path, header, {k: p.value for k, p in named_parameters(self.layers).items()})

    def summary(self, example: Shape | None = None) -> str:
        """Return a table of the layers. Given one example's shape, it shows each output's too."""
        if example is not None:
            self._check_fit(example := tuple(example))
        return summary_of(self.layers, self.stack, example)

    def __repr__(self) -> str:
        return self.summary()

    def _check_fit(self, example: Shape) -> None:
        """Say which layer, if any, cannot take what it is given. One check serves each shape."""
        if example != self._fits:
            shape = example
            for number, layer in enumerate(self.layers):
                shape = output_shape(layer, shape, f"Layer {number}, {layer!r},")
            self._fits = example

    def _move_in(self, stack: Shape, dtype: DTypeLike) -> None:
        """Gather the parameters into one vector."""
        if np.dtype(dtype) not in (np.float32, np.float64):
            raise ValueError(f"Weights need dtype float32 or float64, not {np.dtype(dtype)}.")
        self._storage = Storage(parameters_of(self.layers), stack, dtype)
        vars(self).update(stack=stack, dtype=np.dtype(dtype))
        for layer in all_layers(self.layers):
            settle(layer, stack)

    # Copying turns views into separate arrays, so a copy must tie them together again.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_storage": None, "history": None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        self._move_in(self.stack, self.dtype)

    __copy__ = copy


def load(path: str | PathLike[str], *classes: type[Layer] | Iterable[type[Layer]]) -> Network:
    """Read a network that its `save` method wrote. Hand over the class of each layer of your own.

    >>> ann.MLP([2, 3, 1]).save("tiny.npz")
    >>> ann.load("tiny.npz").layers
    [Dense(inputs=2, units=3), ReLU(), Dense(inputs=3, units=1)]
    """
    kinds = require_classes(classes)
    with open_archive(path) as (header, arrays):
        layers = [make_layer(description, kinds) for description in header["layers"]]
        network = Network(layers, copies=header["copies"], dtype=header["dtype"])
        restore(network.layers, header, arrays)
        vars(network.readout).update(header.get("readout") or {"classes": header["classes"]})
        network.journey = Journey.from_data(header.get("journey", {}))
        network.columns = header.get("columns")
    return network
