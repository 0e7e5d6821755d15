"""The convolutional layer: the same small filters applied all over an image."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from annlab import initializers
from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_count
from annlab._support.speed import sum_of_rows
from annlab._support.windows import (
    check_images,
    cut_patches,
    examples_first,
    examples_last,
    image_rows,
    paste_patches,
)
from annlab.layer import Layer, Parameter


@dataclass(eq=False)
class Conv2D(Layer):
    """Slide `filters` square filters over images shaped (n, channels, rows, columns).

    W is (filters, channels, size, size). `padding` rows and columns of zeros surround each image.

    >>> ann.Conv2D(1, 16, 5).forward(np.zeros((3, 1, 28, 28))).shape
    (3, 16, 24, 24)
    """

    channels: int
    filters: int
    size: int
    stride: int = 1
    padding: int = 0
    initializer: str | initializers.Initializer = field(default="he", repr=False)

    def __post_init__(self) -> None:
        for name in ("channels", "filters", "size", "stride"):
            require_count(getattr(self, name), name)
        require_count(self.padding, "padding", least=0)
        shape = (self.filters, self.channels, self.size, self.size)
        self.W = Parameter(np.zeros(shape), penalized=True)
        self.b = Parameter(np.zeros((self.filters, 1)))
        self.initialize(self.rng)

    def initialize(self, rng: np.random.Generator) -> None:
        draw, area = initializers.find(self.initializer), self.size**2
        self.W.value = draw(self.W.shape, self.channels * area, self.filters * area, rng)

    def forward(self, x: Array) -> Array:
        self.x = examples_last(x)
        if p := self.padding:
            self.x = np.pad(self.x, [(0, 0), (p, p), (p, p), (0, 0)])
        # With each filter as a row and each patch as a column, convolution is a matrix product.
        self.patches = cut_patches(self.x, self.size, self.stride)
        W, rows = self.filter_rows(), len(self.patches)
        z = np.empty((self.filters, rows, self.patches.shape[-1]), np.result_type(W, x))
        np.matmul(W, self.patches, out=z.swapaxes(0, 1))  # One product for each row of the output.
        z += self.b.value[:, None]
        return examples_first(z.reshape(self.filters, rows, -1, len(x)))

    def backward(self, g: Array) -> Array:
        self.backward_to_parameters(g)
        # A pixel lies in several patches, and collects a gradient from each.
        dx = paste_patches(self.filter_rows(), image_rows(g), self.x.shape, self.size, self.stride)
        p = self.padding
        return examples_first(dx[:, p:-p, p:-p] if p else dx)

    def backward_to_parameters(self, g: Array) -> None:
        g = image_rows(g)
        dW = (self.patches @ g.mT).sum(axis=0).T
        self.W.grad = dW.reshape(self.filters, self.size, self.channels, self.size).swapaxes(1, 2)
        self.b.grad = sum_of_rows(g.swapaxes(0, 1).reshape(self.filters, -1).T).T

    def filter_rows(self) -> Array:
        """Return each filter as one row, with its weights in the order of a patch's pixels."""
        return self.W.value.swapaxes(1, 2).reshape(self.filters, -1)

    def check(self, example: Shape) -> None:
        check_images(example, self.size - 2 * self.padding)
        if example[0] != self.channels:
            raise ValueError(
                f"it needs {self.channels} channels, but gets images shaped {example} "
                f"(channels, rows, columns). Give it {example[0]} channels, or reorder the axes."
            )
