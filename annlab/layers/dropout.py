"""Dropout: silencing a random share of the units at each training step."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_between
from annlab._support.stacks import per_member
from annlab.layer import Layer


@dataclass(eq=False)
class Dropout(Layer):
    """Set each input to zero with probability `rate`, in training only.

    >>> x = np.ones((1, 6))
    >>> ann.Dropout(0.5).forward(x), ann.Dropout(0.5).predict(x)
    (array([[2., 2., 2., 0., 0., 0.]]), array([[1., 1., 1., 1., 1., 1.]]))
    """

    rate: ArrayLike = 0.5

    stackable = True

    def forward(self, x: Array) -> Array:
        r = self.rate_for(x)
        survives = self.random_numbers_for(x) >= r
        self.mask = survives.astype(x.dtype) / (1 - r)
        return x * self.mask

    def backward(self, g: Array) -> Array:
        return g * self.mask

    def predict(self, x: Array) -> Array:
        return x

    def random_numbers_for(self, x: Array) -> Array:
        # The networks of a stack share theirs.
        return self.rng.random(x.shape[-2:] if self.stack else x.shape, dtype=np.float32)

    def rate_for(self, x: Array) -> Any:
        return per_member(self.rate, "The dropout rate", np.empty((0, 0, 0), x.dtype), self.stack)

    def check_setting(self, name: str, value: Any) -> None:
        if name == "rate":
            require_between(value, "The dropout rate", 0, below=1)

    def check(self, example: Shape) -> None:
        per_member(self.rate, "its rate", np.empty(0), self.stack)
