"""Chapter 16's three sums, worked out as matrix products. Each is tested against its plain loop."""

from bisect import bisect_right

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from annlab._support.arrays import Array, Shape
from annlab._support.windows import border, examples_first, examples_last, padded, unpadded


class Patches:
    """Every square of pixels that a filter passes over, in a batch of images."""

    def __init__(self, x: Array, size: int, stride: int, padding: int | str) -> None:
        self.size, self.stride, self.sides = size, stride, border(padding, size)
        images = padded(examples_last(x), self.sides)
        self.shape = images.shape
        self.tables = cut_patches(images, size, stride)


def convolve(patches: Patches, W: Array, b: Array) -> Array:
    """z[r, c] = b + Σ w[i, j] x[r + i, c + j], for every image and filter."""
    tables, filters, n = patches.tables, len(W), patches.shape[-1]
    z = np.empty((filters, len(tables), tables.shape[-1]), np.result_type(W, tables))
    np.matmul(filter_rows(W), tables, out=z.swapaxes(0, 1))  # One product for each output row.
    z += b[:, None]
    return examples_first(z.reshape(filters, len(tables), -1, n))


def gradient_for_filters(g: Array, patches: Patches) -> Array:
    """dC/dw[i, j] = Σ g[r, c] x[r + i, c + j]."""
    rows = (patches.tables @ image_rows(g).mT).sum(axis=0).T
    return rows.reshape(len(rows), patches.size, -1, patches.size).swapaxes(1, 2)


def gradient_for_pixels(g: Array, W: Array, patches: Patches) -> Array:
    """dC/dx[r, c] = Σ g[r - i, c - j] w[i, j]."""
    dx = paste_patches(filter_rows(W), image_rows(g), patches.shape, patches.size, patches.stride)
    return examples_first(unpadded(dx, patches.sides))


def filter_rows(W: Array) -> Array:
    """Return each filter as one row, with its weights in the order of a patch's pixels."""
    return W.swapaxes(1, 2).reshape(len(W), -1)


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
    """Return the pixels under each cell of a window one row high: (rows, channels, columns, n)."""
    span = images.shape[2] - size + 1
    return [images[:, :, j : j + span : stride].swapaxes(0, 1) for j in range(size)]
