"""Activation functions. Each takes the weighted sums z and returns the activations a."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_float
from annlab._support.checks import look_up
from annlab._support.slips import lacks
from annlab.layer import Layer


class Activation(Layer):
    """A layer that applies one function to each number. A subclass gives it and its slope.

    >>> ann.Sigmoid().derivative([0.0])
    array([0.25])
    """

    stackable = True

    def function(self, z: Array) -> Array:
        raise lacks(self, "function(self, z)", "returns the activations")

    def slope(self, z: Array, a: Array) -> Array:
        """Return da/dz. It is handed a as well as z, as that often saves work."""
        raise lacks(self, "slope(self, z, a)", "returns da/dz")

    def derivative(self, z: ArrayLike) -> Array:
        """Return da/dz at each z."""
        z = as_float(z)
        return self.slope(z, self.function(z)).astype(z.dtype)

    def forward(self, z: Array) -> Array:
        self.z, self.a = z, self.function(z)
        return self.a

    def backward(self, g: Array) -> Array:
        return g * self.slope(self.z, self.a)


def linear(z: ArrayLike) -> Array:
    """Return z as it is."""
    return as_float(z)


@dataclass(eq=False)
class Linear(Activation):
    """The activation that does nothing."""

    def function(self, z: Array) -> Array:
        return linear(z)

    def slope(self, z: Array, a: Array) -> Array:
        return np.ones_like(z)


def step(z: ArrayLike) -> Array:
    """Return 1 where z is above zero, and 0 elsewhere."""
    z = as_float(z)
    return (z > 0).astype(z.dtype)


@dataclass(eq=False)
class Step(Activation):
    """`step` as a layer. Its slope is zero, so no gradient gets through it."""

    def function(self, z: Array) -> Array:
        return step(z)

    def slope(self, z: Array, a: Array) -> Array:
        return np.zeros_like(z)


def sigmoid(z: ArrayLike) -> Array:
    """Return 1 / (1 + exp(-z)), which lies between 0 and 1.

    >>> ann.sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    z = as_float(z)
    # For negative z, top and bottom are multiplied by exp(z), so that exp cannot overflow.
    e = np.exp(-np.abs(z))
    return np.where(z < 0, e, 1) / (1 + e)


@dataclass(eq=False)
class Sigmoid(Activation):
    """`sigmoid` as a layer."""

    def function(self, z: Array) -> Array:
        return sigmoid(z)

    def slope(self, z: Array, a: Array) -> Array:
        return a * (1 - a)


def tanh(z: ArrayLike) -> Array:
    """Return the hyperbolic tangent of z, which lies between -1 and 1."""
    return np.tanh(as_float(z))


@dataclass(eq=False)
class Tanh(Activation):
    """`tanh` as a layer."""

    def function(self, z: Array) -> Array:
        return tanh(z)

    def slope(self, z: Array, a: Array) -> Array:
        return 1 - a * a


def relu(z: ArrayLike) -> Array:
    """Return z where it is positive, and 0 elsewhere.

    >>> ann.relu([-2, 3])
    array([0., 3.])
    """
    return np.maximum(as_float(z), 0)


@dataclass(eq=False)
class ReLU(Activation):
    """`relu` as a layer."""

    def function(self, z: Array) -> Array:
        return relu(z)

    def slope(self, z: Array, a: Array) -> Array:
        return step(z)


def leaky_relu(z: ArrayLike, leak: float = 0.01) -> Array:
    """Return z where it is positive, and `leak` times z elsewhere."""
    z = as_float(z)
    return relu(z) - float(leak) * relu(-z)


@dataclass(eq=False)
class LeakyReLU(Activation):
    """`leaky_relu` as a layer."""

    leak: float = 0.01

    def function(self, z: Array) -> Array:
        return leaky_relu(z, self.leak)

    def slope(self, z: Array, a: Array) -> Array:
        return float(self.leak) + float(1 - self.leak) * step(z)


def softplus(z: ArrayLike) -> Array:
    """Return log(1 + exp(z)), a ReLU with its corner rounded off."""
    z = as_float(z)
    return relu(z) + np.log1p(np.exp(-np.abs(z)))


@dataclass(eq=False)
class Softplus(Activation):
    """`softplus` as a layer."""

    def function(self, z: Array) -> Array:
        return softplus(z)

    def slope(self, z: Array, a: Array) -> Array:
        return sigmoid(z)


def log_softmax(z: ArrayLike) -> Array:
    """Return the logarithms of the probabilities that `softmax` gives."""
    z = as_float(z)
    # Only differences matter, so make the largest logit 0: then exp cannot overflow.
    z = z - z.max(axis=-1, keepdims=True)
    return z - np.log(np.exp(z).sum(axis=-1, keepdims=True))


def softmax(z: ArrayLike) -> Array:
    """Turn each row of logits into probabilities that add up to 1.

    >>> ann.softmax([[0, 1], [1000, 1001]]).round(4)
    array([[0.2689, 0.7311],
           [0.2689, 0.7311]])
    """
    return np.exp(log_softmax(z))


@dataclass(eq=False)
class Softmax(Layer):
    """`softmax` as a layer. Leave it out when training with `CrossEntropy`, which has its own."""

    stackable = True

    def forward(self, z: Array) -> Array:
        self.p = softmax(z)
        return self.p

    def backward(self, g: Array) -> Array:
        return self.p * (g - (g * self.p).sum(axis=-1, keepdims=True))


ACTIVATIONS: dict[str, type[Activation]] = {
    "linear": Linear,
    "step": Step,
    "sigmoid": Sigmoid,
    "tanh": Tanh,
    "relu": ReLU,
    "leaky_relu": LeakyReLU,
    "softplus": Softplus,
}


def activation(name: str) -> Activation:
    """Return a new activation layer, given the name of its function.

    >>> ann.activation("tanh")
    Tanh()
    """
    return look_up(name, ACTIVATIONS, "activation")()
