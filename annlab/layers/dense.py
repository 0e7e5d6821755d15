"""The dense layer, in which every unit sees every input."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from annlab import initializers
from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_count
from annlab._support.stacks import as_rows
from annlab.layer import Layer, Parameter


@dataclass(eq=False)
class Dense(Layer):
    """z = xW + b, from (n, inputs) to (n, units). W is (inputs, units) and b is (1, units).

    Given sequences, (n, steps, inputs), it treats every step alike.

    >>> layer = ann.Dense(2, 1)
    >>> layer.W.value, layer.b.value = [[2], [-1]], 0.5
    >>> layer.forward(np.array([[1.0, 1.0]]))
    array([[1.5]])
    """

    inputs: int
    units: int
    initializer: str | initializers.Initializer = field(default="glorot", repr=False)

    stackable = True
    fixed = ("inputs", "units", "initializer")

    def __post_init__(self) -> None:
        require_count(self.inputs, "A dense layer's number of inputs")
        require_count(self.units, "A dense layer's number of units")
        self.W = Parameter(np.zeros((self.inputs, self.units)), penalized=True)
        self.b = Parameter(np.zeros((1, self.units)))
        self.initialize(self.rng)

    def initialize(self, rng: np.random.Generator) -> None:
        draw = initializers.find(self.initializer)
        self.W.value = draw(self.W.shape, self.inputs, self.units, rng)

    def forward(self, x: Array) -> Array:
        self.x = x
        return x @ self.W.value + self.b.value

    def backward(self, g: Array) -> Array:
        self.backward_to_parameters(g)
        return g @ self.W.value.mT

    def backward_to_parameters(self, g: Array) -> None:
        x, g = as_rows(self.x, self.stack), as_rows(g, self.stack)  # A table is left as it is.
        self.W.grad = x.mT @ g
        self.b.grad = g.sum(axis=-2, keepdims=True)

    def check(self, example: Shape) -> None:
        is_sequence = len(example) == 2 and example[1] == self.inputs and not self.stack
        if len(example) > 1 and not is_sequence:
            raise ValueError(
                f"it needs each example as one row, not shaped {example}. "
                f"(One network, but not a stack, also takes sequences, (steps, {self.inputs}).) "
                "Put ann.Flatten() before it, or use x.reshape(len(x), -1)."
            )
        if example[-1] != self.inputs:
            raise ValueError(
                f"it needs {self.inputs} inputs for each example, but gets {example[0]}. "
                f"Give it {example[0]} inputs, or check that each row of x is one example."
            )
