"""Penalties on large weights. They are added to the mean loss, so batch size does not matter."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.checks import require_between
from annlab._support.stacks import per_member
from annlab.layer import Parameter
from annlab.network import Network


class Penalty:
    """A cost of `strength` (λ) times the size of the weights. Biases go free."""

    def __init__(self, strength: ArrayLike) -> None:
        require_between(strength, "A penalty's strength", 0)
        self.strength = strength

    def size(self, W: Array) -> Array:
        raise NotImplementedError

    def slope(self, W: Array) -> Array:
        raise NotImplementedError

    def value(self, network: Network) -> Any:
        """Return what the penalty adds to the cost."""
        weights = [p.value.reshape(*network.stack, -1) for p in network.parameters() if p.penalized]
        return np.asarray(self.strength) * sum(self.size(W).sum(axis=-1) for W in weights)

    def add_gradient(self, network: Network) -> None:
        """Add the penalty's gradient to the one that backpropagation left in the network."""
        for W in network.parameters():
            if W.penalized:
                W.grad += self.strength_for(W, network) * self.slope(W.value)

    def strength_for(self, W: Parameter, network: Network) -> Any:
        return per_member(self.strength, "The penalty", W.value, network.stack)


class L2(Penalty):
    """λ/2 times the sum of the squared weights, which shrinks each in proportion to its size.

    >>> net = ann.MLP([2, 1])
    >>> net.layers[0].W.value = [[3], [-4]]
    >>> float(ann.L2(0.1).value(net))
    1.25
    """

    def size(self, W: Array) -> Array:
        return W**2 / 2

    def slope(self, W: Array) -> Array:
        return W


class L1(Penalty):
    """λ times the sum of the weights' absolute values, which drives many of them close to zero."""

    def size(self, W: Array) -> Array:
        return np.abs(W)

    def slope(self, W: Array) -> Array:
        return np.sign(W)
