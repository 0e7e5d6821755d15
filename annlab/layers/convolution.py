"""The convolutional layer: the same small filters applied all over an image."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from annlab import initializers
from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_count
from annlab._support.fast_convolution import (
    Patches,
    convolve,
    gradient_for_filters,
    gradient_for_pixels,
)
from annlab._support.windows import border, check_images
from annlab.layer import Layer, Parameter


@dataclass(eq=False)
class Conv2D(Layer):
    """Slide `filters` square filters over images shaped (n, channels, rows, columns).

    W is (filters, channels, size, size). `padding` rows and columns of zeros surround each image.
    "same" adds just enough to keep the image's size, before that is divided by the stride.

    >>> ann.Conv2D(1, 16, 5).forward(np.zeros((3, 1, 28, 28))).shape
    (3, 16, 24, 24)
    """

    channels: int
    filters: int
    size: int
    stride: int = 1
    padding: int | str = 0
    initializer: str | initializers.Initializer = field(default="he", repr=False)

    fixed = ("channels", "filters", "size", "stride", "padding", "initializer")

    def __post_init__(self) -> None:
        for name in ("channels", "filters", "size", "stride"):
            require_count(getattr(self, name), name)
        border(self.padding, self.size)
        shape = (self.filters, self.channels, self.size, self.size)
        self.W = Parameter(np.zeros(shape), penalized=True)
        self.b = Parameter(np.zeros((self.filters, 1)))
        self.initialize(self.rng)

    def initialize(self, rng: np.random.Generator) -> None:
        draw, area = initializers.find(self.initializer), self.size**2
        self.W.value = draw(self.W.shape, self.channels * area, self.filters * area, rng)

    def forward(self, x: Array) -> Array:
        self.patches = Patches(x, self.size, self.stride, self.padding)
        return convolve(self.patches, self.W.value, self.b.value)

    def backward(self, g: Array) -> Array:
        self.backward_to_parameters(g)
        return gradient_for_pixels(g, self.W.value, self.patches)

    def backward_to_parameters(self, g: Array) -> None:
        self.W.grad = gradient_for_filters(g, self.patches)
        # Add up over the images, rows and columns. Like W, b has a row for each filter.
        self.b.grad = g.sum(axis=(0, 2, 3)).reshape(self.filters, 1)

    def check(self, example: Shape) -> None:
        check_images(example, self.size - sum(border(self.padding, self.size)))
        if example[0] != self.channels:
            raise ValueError(
                f"it needs {self.channels} channels, but gets images shaped {example} "
                f"(channels, rows, columns). Give it {example[0]} channels, or reorder the axes."
            )
