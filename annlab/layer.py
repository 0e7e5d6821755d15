"""What every layer has: a forward pass, a backward pass and perhaps some parameters."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from annlab._support.arrays import Array, Shape


class Parameter:
    """Numbers that a layer keeps (`value`), and the cost's gradient with respect to them (`grad`).

    Penalties act on those that are `penalized`: weights, but not biases. A running average that
    gradient descent should leave alone is not `learned`.

    >>> b = ann.Parameter([0.0, 0.0])
    >>> b.value = [1, 2]
    >>> b.value, b.grad
    (array([1., 2.]), array([0., 0.]))
    """

    def __init__(self, start: ArrayLike, *, penalized: bool = False, learned: bool = True) -> None:
        value = np.array(start, dtype=float)
        self.shape, self.size = value.shape, value.size
        self.penalized, self.learned = penalized, learned
        self.live_in(value, np.zeros_like(value))

    def live_in(self, value: Array, grad: Array) -> None:
        """Use these arrays from now on. A network hands out slices of its one long vector."""
        self._value, self._grad = value, grad

    # Assigning copies the numbers in, so that a parameter never loses its place in that vector.
    @property
    def value(self) -> Array:
        return self._value

    @value.setter
    def value(self, numbers: ArrayLike) -> None:
        self._value[...] = numbers

    @property
    def grad(self) -> Array:
        return self._grad

    @grad.setter
    def grad(self, numbers: ArrayLike) -> None:
        self._grad[...] = numbers


class Layer:
    """One stage of a network. To write your own, give it `forward` and `backward`.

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
    stack: Shape = ()  # (copies,) once the layer is in a stack.
    in_network = False

    def forward(self, x: Array, /) -> Array:
        """Return the output for a batch x, and remember whatever `backward` will need."""
        raise NotImplementedError

    def backward(self, g: Array, /) -> Array:
        """Given g = dC/d(output), overwrite each parameter's `grad` and return dC/dx."""
        raise NotImplementedError

    def backward_to_parameters(self, g: Array, /) -> None:
        """Do `backward` for a first layer, whose dC/dx nobody needs."""
        self.backward(g)

    def predict(self, x: Array, /) -> Array:
        """Return the output outside training. A throwaway copy does the remembering."""
        return copy.copy(self).forward(x)

    def initialize(self, rng: np.random.Generator) -> None:
        """Draw the starting weights."""

    def check(self, example: Shape) -> None:
        """Raise a ValueError if the layer cannot take examples of this shape."""

    def parameters(self) -> dict[str, Parameter]:
        """Return the layer's parameters by name, with those in its lists and inner layers."""
        return dict(pair for name, part in vars(self).items() for pair in find_in(part, name))

    @cached_property
    def rng(self) -> np.random.Generator:
        """The source of any randomness in `forward`. Training sets it from its seed."""
        return np.random.default_rng(0)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def output_shape(layer: Layer, example: Shape, name: str, dtype: DTypeLike = float) -> Shape:
    """Return the shape of the layer's output for one example, or say why it does not fit."""
    try:
        layer.check(example)
    except ValueError as error:
        raise ValueError(f"{name} does not fit: {error}") from None
    with np.errstate(all="ignore"):
        output = layer.predict(np.zeros((*layer.stack, 1, *example), dtype))
    return output.shape[len(layer.stack) + 1 :]


def find_in(part: object, name: str) -> Iterator[tuple[str, Parameter]]:
    if isinstance(part, Parameter):
        yield name, part
    elif isinstance(part, Layer):
        yield from find_in(part.parameters(), name)
    elif isinstance(part, dict | list | tuple):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from find_in(item, f"{name}.{key}")
