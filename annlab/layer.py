"""What every layer has: a forward pass, a backward pass and perhaps some parameters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, Shape
from annlab._support.guards import Guarded, for_prediction
from annlab._support.nesting import held_by
from annlab._support.slips import lacks
from annlab._support.storage import Stored, copy_into


class Parameter(Stored):
    """Numbers that a layer keeps (`value`), and the cost's gradient with respect to them (`grad`).

    Penalties act on those that are `penalized`: weights, but not biases. Gradient descent leaves
    alone one that is not `learned`, such as a running average or a frozen weight.

    >>> b = ann.Parameter([0.0, 0.0])
    >>> b.value = [1, 2]
    >>> b.value, b.grad
    (array([1., 2.]), array([0., 0.]))
    """

    def __init__(self, start: ArrayLike, *, penalized: bool = False, learned: bool = True) -> None:
        super().__init__(start, learned)
        self.penalized = penalized

    # Assigning copies the numbers in, so that a parameter keeps its place in its network's vector.
    @property
    def value(self) -> Array:
        return self._value

    @value.setter
    def value(self, numbers: ArrayLike) -> None:
        copy_into(self._value, numbers, "A parameter's value")

    @property
    def grad(self) -> Array:
        return self._grad

    @grad.setter
    def grad(self, numbers: ArrayLike) -> None:
        copy_into(self._grad, numbers, "A parameter's grad")

    @property
    def learned(self) -> bool:
        return self._learned

    @learned.setter
    def learned(self, learned: bool) -> None:
        if learned and not self.meant_to_learn:
            raise ValueError("This parameter was made with learned=False, and has no gradient.")
        if self._storage and bool(learned) != self._learned:
            self._storage.is_stale = True
        self._learned = bool(learned)


class Layer(Guarded):
    """One stage of a network. To write your own, give it `forward` and `backward`.

    It may hold other layers, in attributes or lists, and call their `forward` and `backward`.

    >>> class Scale(ann.Layer):
    ...     def __init__(self):
    ...         self.s = ann.Parameter([2.0])
    ...     def forward(self, x):
    ...         self.x = x
    ...         return self.s.value * x
    ...     def backward(self, g):
    ...         self.s.grad = np.sum(g * self.x)
    ...         return self.s.value * g
    >>> ann.gradcheck(Scale(), [[1.0, -3.0]]).passed
    True
    """

    stackable = False  # Do forward and backward work with an extra leading axis of networks?

    def forward(self, x: Array, /) -> Array:
        """Return the output for a batch x, and remember whatever `backward` will need."""
        raise lacks(self, "forward(self, x)", "returns its output")

    def backward(self, g: Array, /) -> Array:
        """Given g = dC/d(output), overwrite each parameter's `grad` and return dC/dx."""
        raise lacks(self, "backward(self, g)", "sets each parameter's grad and returns dC/dx")

    def backward_to_parameters(self, g: Array, /) -> None:
        """Do `backward` for a first layer, whose dC/dx nobody needs."""
        self.backward(g)

    def predict(self, x: Array, /) -> Array:
        """Return the output outside training. A throwaway copy does the remembering."""
        return for_prediction(self).forward(x)

    def initialize(self, rng: np.random.Generator) -> None:
        """Draw the starting weights. The network does this for any inner layers."""

    def check(self, example: Shape) -> None:
        """Raise a ValueError if the layer cannot take examples of this shape."""

    def inner_layers(self) -> dict[str, Layer]:
        """Return the layers that it holds, by name."""
        return dict(held_by(self, Layer))

    def parameters(self) -> dict[str, Parameter]:
        """Return the layer's parameters by name, with those of its inner layers."""
        found: dict[str, Parameter] = {}
        for name, part in held_by(self, (Parameter, Layer)):
            inside = part.parameters() if isinstance(part, Layer) else {"": part}
            found |= {f"{name}.{key}".rstrip("."): p for key, p in inside.items()}
        return found

    def freeze(self) -> Self:
        """Stop training from changing this layer, or any layer inside it. Returns the layer."""
        for parameter in self.parameters().values():
            parameter.learned = False
        return self

    def unfreeze(self) -> Self:
        """Undo `freeze`."""
        for parameter in self.parameters().values():
            parameter.learned = parameter.meant_to_learn
        return self

    @cached_property
    def rng(self) -> np.random.Generator:
        """The source of any randomness in `forward`. Training sets it from its seed."""
        return np.random.default_rng(vars(self).get("_seed", 0))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def all_layers(layers: Iterable[Layer]) -> Iterator[Layer]:
    """Yield these layers and all those inside them, with each after the ones that it holds."""
    for layer in layers:
        yield from all_layers(layer.inner_layers().values())
        yield layer
