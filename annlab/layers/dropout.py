"""Dropout: silencing a random share of the units at each training step."""

from dataclasses import dataclass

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

    def __post_init__(self) -> None:
        require_between(self.rate, "The dropout rate", 0, below=1)

    def forward(self, x: Array) -> Array:
        if self.stack:  # A stack's first layer gets one batch, which all of its networks share.
            x = np.broadcast_to(x, self.stack + x.shape[-2:])
        rate = per_member(self.rate, "The dropout rate", x, self.stack)
        chance = self.rng.random(x.shape[len(self.stack) :], dtype=np.float32)
        # The survivors are scaled up, so that the average output is what prediction will see.
        self.mask = (chance >= rate).astype(x.dtype) / (1 - rate)
        return x * self.mask

    def backward(self, g: Array) -> Array:
        return g * self.mask

    def predict(self, x: Array) -> Array:
        return x

    def check(self, example: Shape) -> None:
        per_member(self.rate, "its rate", np.empty(0), self.stack)
