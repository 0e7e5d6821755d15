"""Layers that shrink or reshape images, and learn nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from annlab._support.arrays import Array, Shape
from annlab._support.checks import require_count
from annlab._support.windows import check_images, examples_first, examples_last, window_cells
from annlab.layer import Layer


@dataclass(eq=False)
class Pooling(Layer):
    """A window that moves by `stride`, or by its own size if no stride is given."""

    size: int = 2
    stride: int | None = None

    def __post_init__(self) -> None:
        require_count(self.size, "size")
        if self.stride is not None:
            require_count(self.stride, "stride")

    def cells(self, images: Array) -> list[Array]:
        return window_cells(images, self.size, self.stride or self.size)

    def cells_of_input(self, x: Array) -> list[Array]:
        self.x = examples_last(x)
        return self.cells(self.x)

    def share_out(self, shares: Iterable[Array]) -> Array:
        """Return dC/dx, given the share of the gradient that goes to each cell of the window."""
        dx = np.zeros(self.x.shape, self.x.dtype)
        overlap = self.stride is not None and self.stride < self.size
        for d_pixels, share in zip(self.cells(dx), shares, strict=True):
            d_pixels[...] = d_pixels + share if overlap else share
        return examples_first(dx)

    def check(self, example: Shape) -> None:
        check_images(example, self.size)


@dataclass(eq=False)
class MaxPool2D(Pooling):
    """Keep the largest value in each window.

    >>> ann.MaxPool2D(2).forward(np.array([[[[1.0, 5.0], [3.0, 2.0]]]]))
    array([[[[5.]]]])
    """

    def forward(self, x: Array) -> Array:
        cells = (cell.copy() for cell in self.cells_of_input(x))  # A copy is quicker to read.
        largest = next(cells)
        numbers = np.arange(1, self.size**2, dtype=np.min_scalar_type(self.size**2))
        # Note the number of each window's winning cell. In a tie, the first one keeps its lead.
        self.winner = np.zeros(largest.shape, numbers.dtype)
        for number, rival in zip(numbers, cells, strict=True):
            np.maximum(self.winner, number * (rival > largest), out=self.winner)
            np.maximum(largest, rival, out=largest)
        return examples_first(largest)

    def backward(self, g: Array) -> Array:
        g = examples_last(g)
        return self.share_out(g * (self.winner == number) for number in range(self.size**2))


@dataclass(eq=False)
class AveragePool2D(Pooling):
    """Keep the mean of each window.

    >>> ann.AveragePool2D(2).forward(np.array([[[[1.0, 5.0], [4.0, 2.0]]]]))
    array([[[[3.]]]])
    """

    def forward(self, x: Array) -> Array:
        return examples_first(reduce(np.add, self.cells_of_input(x)) / int(self.size**2))

    def backward(self, g: Array) -> Array:
        share = examples_last(g) / int(self.size**2)
        return self.share_out([share] * self.size**2)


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
