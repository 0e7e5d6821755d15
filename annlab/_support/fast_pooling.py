"""Pooling, one cell of the window at a time. Each function is tested against its plain loop."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from annlab._support.arrays import Array
from annlab._support.windows import border, examples_first, examples_last, padded, unpadded


class Windows:
    """Every place that a square window visits, in a batch of images."""

    def __init__(self, x: Array, size: int, stride: int, padding: int | str) -> None:
        self.size, self.stride, self.sides = int(size), stride, border(padding, size)
        self.images = examples_last(x)
        self.shape = padded(self.images[:, :, :, :0], self.sides).shape[:3] + (len(x),)

    def cells(self, images: Array, fill: float = 0) -> list[Array]:
        return window_cells(padded(images, self.sides, fill), self.size, self.stride)

    def areas(self) -> Array | int:
        """Return how many of each window's cells are pixels, and not padding."""
        if not any(self.sides):
            return self.size**2
        return reduce(np.add, self.cells(np.ones_like(self.images[:1, :, :, :1])))

    def share_out(self, shares: Iterable[Array]) -> Array:
        """Return dC/dx, given the share of the gradient that goes to each cell of the window."""
        dx = np.zeros(self.shape, self.images.dtype)
        for d_pixels, share in zip(window_cells(dx, self.size, self.stride), shares, strict=True):
            d_pixels[...] = d_pixels + share if self.stride < self.size else share
        return examples_first(unpadded(dx, self.sides))


def largest_in_each(windows: Windows) -> tuple[Array, Array]:
    """Return each window's largest value, and the number of the first cell that holds it."""
    cells = (cell.copy() for cell in windows.cells(windows.images, -np.inf))  # Copies read faster.
    largest, area = next(cells), windows.size**2
    numbers = np.arange(1, area, dtype=np.min_scalar_type(area))
    winners = np.zeros(largest.shape, numbers.dtype)
    for number, rival in zip(numbers, cells, strict=True):
        np.maximum(winners, number * (rival > largest), out=winners)
        np.maximum(largest, rival, out=largest)
    return examples_first(largest), winners


def send_to_winners(g: Array, winners: Array, windows: Windows) -> Array:
    g = examples_last(g)
    return windows.share_out(g * (winners == number) for number in range(windows.size**2))


def mean_of_each(windows: Windows) -> Array:
    return examples_first(reduce(np.add, windows.cells(windows.images)) / windows.areas())


def share_equally(g: Array, windows: Windows) -> Array:
    return windows.share_out([examples_last(g) / windows.areas()] * windows.size**2)


def window_cells(images: Array, size: int, stride: int) -> list[Array]:
    """Return, for each cell of the window, the pixels that pass under that cell as it slides.

    Each is a view of `images`, shaped (channels, output rows, output columns, n).
    """
    _, rows, columns, _ = images.shape
    return [
        images[:, i : i + rows - size + 1 : stride, j : j + columns - size + 1 : stride]
        for i in range(size)
        for j in range(size)
    ]
