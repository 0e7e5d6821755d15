"""Sliding a square window over images, for convolution and pooling.

Users hold images as (n, channels, rows, columns). Inside these layers the example axis comes
last, because NumPy copies long runs of neighbouring numbers far faster than short ones.
"""

from bisect import bisect_right

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from annlab._support.arrays import Array, Shape


def examples_last(images: Array) -> Array:
    return np.ascontiguousarray(images.transpose(1, 2, 3, 0))


def examples_first(images: Array) -> Array:
    return images.transpose(3, 0, 1, 2)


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


def image_rows(images: Array) -> Array:
    """Return a table for each row of the images: (rows, channels, columns × n)."""
    _, channels, rows, _ = images.shape
    return examples_last(images).reshape(channels, rows, -1).swapaxes(0, 1)


def cut_patches(images: Array, size: int, stride: int) -> Array:
    """Return a table for each output row, with one patch to a column.

    The shape is (output rows, size × channels × size, output columns × n). A patch is `size`
    strips, one above another. Each strip is copied once, and the patches that hold it share it.
    """
    cells = strip_cells(images, size, stride)
    rows, channels, columns, n = cells[0].shape
    strips = np.stack(cells, axis=2, out=np.empty((rows, channels, size, columns, n), images.dtype))
    strip_length = channels * size
    table = strips.reshape(rows * strip_length, columns * n)
    return sliding_window_view(table, size * strip_length, axis=0)[:: stride * strip_length].mT


def paste_patches(W: Array, g: Array, shape: Shape, size: int, stride: int) -> Array:
    """Return the images made by adding each patch of `W.T @ g` where `cut_patches` cuts it.

    The patches are never stored: one product adds up all the parts that land on one strip.
    """
    images = np.zeros(shape, np.result_type(W, g))
    cells = strip_cells(images, size, stride)
    rows, channels, columns, n = cells[0].shape
    strips = np.empty((rows, channels * size, columns * n), images.dtype)
    filter_strips = W.reshape(len(W), size, -1).swapaxes(0, 1).copy()
    g, tops = np.ascontiguousarray(g), range(0, stride * len(g), stride)
    for row, strip in enumerate(strips):
        over = slice(bisect_right(tops, row - size), bisect_right(tops, row))  # These cover it.
        weights = filter_strips.take([row - top for top in tops[over]], axis=0)
        np.matmul(weights.reshape(-1, len(strip)).T, g[over].reshape(-1, columns * n), out=strip)
    for j, pixels in enumerate(cells):
        pixels += strips.reshape(rows, channels, size, columns, n)[:, :, j]
    return images


def strip_cells(images: Array, size: int, stride: int) -> list[Array]:
    """Like `window_cells` for a window one row high, but shaped (rows, channels, columns, n)."""
    span = images.shape[2] - size + 1
    return [images[:, :, j : j + span : stride].swapaxes(0, 1) for j in range(size)]


def check_images(example: Shape, size: int) -> None:
    if len(example) != 3:
        raise ValueError(
            f"it needs each example shaped (channels, rows, columns), but gets {example}. "
            "For MNIST, use x.reshape(-1, 1, 28, 28)."
        )
    if min(example[1:]) < size:
        raise ValueError(
            f"its window does not fit in images shaped {example} (channels, rows, columns). "
            "Check the order of the axes, or use a smaller window or fewer layers."
        )
