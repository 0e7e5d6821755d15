"""Layers that shrink or reshape images, and learn nothing."""

from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_count
from annlab._support.fast_pooling import (
    Windows,
    largest_in_each,
    mean_of_each,
    send_to_winners,
    share_equally,
)
from annlab._support.windows import border, check_images
from annlab.layer import Layer


@dataclass(eq=False)
class Pooling(Layer):
    """A window that moves by `stride`, or by its own size if no stride is given.

    `padding` lets it hang over the image's edge, where it looks at the real pixels alone.
    """

    size: int = 2
    stride: int | None = None
    padding: int | str = 0

    fixed = ("size", "stride", "padding")

    def __post_init__(self) -> None:
        require_count(self.size, "size")
        if self.stride is not None:
            require_count(self.stride, "stride")
        if max(border(self.padding, self.size)) >= self.size:
            raise ValueError(
                "A window would hold nothing but padding. Make padding less than size."
            )

    def windows_in(self, x: Array) -> Windows:
        return Windows(x, self.size, self.stride or self.size, self.padding)

    def check(self, example: Shape) -> None:
        check_images(example, self.size - sum(border(self.padding, self.size)))


@dataclass(eq=False)
class MaxPool2D(Pooling):
    """Keep the largest value in each window.

    >>> ann.MaxPool2D(2).forward(np.array([[[[1.0, 5.0], [3.0, 2.0]]]]))
    array([[[[5.]]]])
    """

    def forward(self, x: Array) -> Array:
        self.windows = self.windows_in(x)
        largest, self.winners = largest_in_each(self.windows)
        return largest

    def backward(self, g: Array) -> Array:
        return send_to_winners(g, self.winners, self.windows)


@dataclass(eq=False)
class AveragePool2D(Pooling):
    """Keep the mean of each window.

    >>> ann.AveragePool2D(2).forward(np.array([[[[1.0, 5.0], [4.0, 2.0]]]]))
    array([[[[3.]]]])
    """

    def forward(self, x: Array) -> Array:
        self.windows = self.windows_in(x)
        return mean_of_each(self.windows)

    def backward(self, g: Array) -> Array:
        return share_equally(g, self.windows)


@dataclass(eq=False)
class GlobalAveragePool2D(Layer):
    """Keep the mean of each whole channel, which gives a row of one length for any size of image.

    >>> ann.GlobalAveragePool2D().forward(np.zeros((3, 16, 7, 9))).shape
    (3, 16)
    """

    def forward(self, x: Array) -> Array:
        self.shape = x.shape
        return x.mean(axis=(2, 3))

    def backward(self, g: Array) -> Array:
        _, _, rows, columns = self.shape
        return np.broadcast_to(g[:, :, None, None] / (rows * columns), self.shape)

    def check(self, example: Shape) -> None:
        check_images(example, 1)


@dataclass(eq=False)
class Flatten(Layer):
    """Lay each example out as one row, ready for a dense layer.

    >>> ann.Flatten().forward(np.zeros((3, 16, 4, 4))).shape
    (3, 256)
    """

    def forward(self, x: Array) -> Array:
        self.shape = x.shape
        return x.reshape(len(x), -1)

    def backward(self, g: Array) -> Array:
        return g.reshape(self.shape)
