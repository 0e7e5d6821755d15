"""Layers that standardise their input, then give it a learnt scale γ and shift β."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_between, require_count
from annlab._support.stacks import as_rows
from annlab.layer import Layer, Parameter

EPSILON = 1e-5  # Added to the variance, so that we never divide by zero.


@dataclass(eq=False)
class Normalization(Layer):
    """What batch and layer normalisation share. They differ in the axis that they average over."""

    features: int

    stackable = True
    fixed = ("features", "axis")
    axis = -1

    def __post_init__(self) -> None:
        require_count(self.features, "features")
        self.gamma = Parameter(np.ones((1, self.features)))
        self.beta = Parameter(np.zeros((1, self.features)))

    def forward(self, x: Array) -> Array:
        self.mean = x.mean(self.axis, keepdims=True)
        self.variance = ((x - self.mean) ** 2).mean(self.axis, keepdims=True)
        self.x_hat = (x - self.mean) / np.sqrt(self.variance + EPSILON)
        return self.gamma.value * self.x_hat + self.beta.value

    def backward(self, g: Array) -> Array:
        self.gamma.grad = as_rows(g * self.x_hat, self.stack).sum(axis=-2, keepdims=True)
        self.beta.grad = as_rows(g, self.stack).sum(axis=-2, keepdims=True)
        g = g * self.gamma.value
        # Each input also moves the mean and the variance, and through them every output.
        through_mean = g.mean(self.axis, keepdims=True)
        through_variance = self.x_hat * (g * self.x_hat).mean(self.axis, keepdims=True)
        return (g - through_mean - through_variance) / np.sqrt(self.variance + EPSILON)

    def check(self, example: Shape) -> None:
        if example != (self.features,):
            raise ValueError(
                f"it needs {self.features} features for each example, but gets shape {example}. "
                "Give it the size of the layer before it."
            )


@dataclass(eq=False)
class LayerNorm(Normalization):
    """Standardise each example, or each step of a sequence, across its features.

    >>> ann.LayerNorm(2).forward(np.array([[10.0, 30.0]])).round(3)
    array([[-1.,  1.]])
    """

    def check(self, example: Shape) -> None:
        super().check(example[1:] if len(example) == 2 and not self.stack else example)


@dataclass(eq=False)
class BatchNorm(Normalization):
    """Standardise each feature, or each channel of an image, across the batch.

    Prediction uses running averages instead, which move by `momentum` towards each batch's own.
    Once frozen, it uses them in training too.

    >>> ann.BatchNorm(1).forward(np.array([[10.0], [30.0]])).round(3)
    array([[-1.],
           [ 1.]])
    """

    momentum: float = 0.1

    axis = -2

    def __post_init__(self) -> None:
        super().__post_init__()
        self.running_mean = Parameter(np.zeros((1, self.features)), learned=False)
        self.running_variance = Parameter(np.ones((1, self.features)), learned=False)

    def forward(self, x: Array) -> Array:
        if self.is_frozen:
            return self.predict(x)
        rows = pixels_as_rows(x)
        output = super().forward(rows)
        n = rows.shape[-2]
        if n > 1:  # A lone example, left over at the end of an epoch, has no spread to learn from.
            variance = self.variance * n / (n - 1)
            self.running_mean.value += self.momentum * (self.mean - self.running_mean.value)
            self.running_variance.value += self.momentum * (variance - self.running_variance.value)
        return shaped_like(x, output)

    def backward(self, g: Array) -> Array:
        if self.is_frozen:
            return shaped_like(g, self.running_scale() * pixels_as_rows(g))
        return shaped_like(g, super().backward(pixels_as_rows(g)))

    def predict(self, x: Array) -> Array:
        scale = self.running_scale()
        return shaped_like(
            x, scale * (pixels_as_rows(x) - self.running_mean.value) + self.beta.value
        )

    def running_scale(self) -> Array:
        return self.gamma.value / np.sqrt(self.running_variance.value + EPSILON)

    @property
    def is_frozen(self) -> bool:
        return not (self.gamma.learned or self.beta.learned)

    def check_setting(self, name: str, value: Any) -> None:
        if name == "momentum":
            require_between(value, name, 0, below=1)

    def check(self, example: Shape) -> None:
        super().check(example[:1] if len(example) == 3 and not self.stack else example)


def pixels_as_rows(x: Array) -> Array:
    """Treat each pixel of a batch of images as an example, with the channels as its features."""
    return x.transpose(2, 3, 0, 1).reshape(-1, x.shape[1]) if x.ndim == 4 else x


def shaped_like(x: Array, rows: Array) -> Array:
    """Undo `pixels_as_rows`."""
    if x.ndim != 4:
        return rows
    n, channels, height, width = x.shape
    return rows.reshape(height, width, n, channels).transpose(2, 3, 0, 1)
