"""Augmentation: new training images made by moving the old ones about a little."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from annlab._support.arrays import Array, as_float
from annlab._support.checks import look_up, require_between

ELASTIC_KNOTS = 5  # An elastic distortion blends a grid of this many random pushes to a side.
FLIPS = {False: [], True: [3], "horizontal": [3], "vertical": [2], "both": [2, 3]}  # The axes.


@dataclass(kw_only=True)
class Distort:
    """Warp each image in its own random way. Pass it to `train` as `augment`.

    Each image moves by up to `shift` pixels along each axis, turns by up to `rotation` degrees, and
    grows or shrinks by up to the share `zoom`. `elastic` is the typical size, in pixels, of a
    smooth wobble. `flip` mirrors half of the images: "horizontal" (or True) swaps left and right,
    "vertical" top and bottom, and "both" tosses a coin for each.

    Images are (n, channels, rows, columns), or square and flattened (n, pixels).

    >>> distort = ann.Distort(shift=2, rotation=10, elastic=1)
    >>> distort(np.ones((5, 784)), np.random.default_rng(0)).shape
    (5, 784)
    """

    shift: float = 0
    rotation: float = 0
    zoom: float = 0
    elastic: float = 0
    flip: bool | str = False

    def __post_init__(self) -> None:
        for name in ("shift", "rotation", "elastic"):
            require_between(getattr(self, name), name, 0)
        require_between(self.zoom, "zoom", 0, below=1)
        look_up(self.flip, FLIPS, "flip")

    def __call__(self, x: Array, rng: np.random.Generator) -> Array:
        images = as_images(as_float(x))
        for axis in FLIPS[self.flip]:
            is_flipped = rng.random((len(images), 1, 1, 1)) < 0.5
            images = np.where(is_flipped, np.flip(images, axis), images)
        if self.flip and not (self.shift or self.rotation or self.zoom or self.elastic):
            return images.reshape(np.shape(x))
        n, _, rows, columns = images.shape
        angle = np.radians(rng.uniform(-self.rotation, self.rotation, n))
        scale = 1 / rng.uniform(1 - self.zoom, 1 + self.zoom, n)
        cos, sin = scale * np.cos(angle), scale * np.sin(angle)
        down, across = rng.uniform(-self.shift, self.shift, (2, n))
        # Each new pixel's source is a mix of a few fixed patterns, in amounts drawn at random.
        amounts = np.array(
            [
                np.column_stack([cos, -sin, down + (rows - 1) / 2]),
                np.column_stack([sin, cos, across + (columns - 1) / 2]),
            ]
        )
        if self.elastic:
            pushes = rng.normal(0, self.elastic, (2, n, ELASTIC_KNOTS**2))
            amounts = np.concatenate([amounts, pushes], axis=-1)
        source = amounts.astype(np.float32) @ patterns(rows, columns)[: amounts.shape[-1]]
        return sample(images, *source).reshape(np.shape(x))


def as_images(x: Array) -> Array:
    side = math.isqrt(x.shape[-1])
    if x.ndim == 2 and side * side == x.shape[1]:
        return x.reshape(len(x), 1, side, side)
    if x.ndim != 4:
        raise ValueError(
            f"Distort needs images, but x has shape {x.shape}. "
            "Shape it (n, channels, rows, columns), or (n, pixels) for square images."
        )
    return x


@cache
def patterns(rows: int, columns: int) -> Array:
    """Return, as flat images: the row and column from the centre, ones, and a bump at each knot."""

    def bumps(size: int) -> Array:
        distance = np.linspace(0, ELASTIC_KNOTS - 1, size) - np.arange(ELASTIC_KNOTS)[:, None]
        bump = np.exp(-(distance**2))
        return bump / np.sqrt((bump**2).sum(axis=0))

    row, column = np.indices((rows, columns))
    plain = [row - (rows - 1) / 2, column - (columns - 1) / 2, np.ones((rows, columns))]
    wobbles = [np.outer(down, across) for down in bumps(rows) for across in bumps(columns)]
    return np.array(plain + wobbles, np.float32).reshape(-1, rows * columns)


def sample(images: Array, row: Array, column: Array) -> Array:
    """Read each image at the points (row, column), blending the four nearest pixels.

    Outside an image everything is 0. The points are (n, points); the result (n, channels, points).
    """
    n, channels, rows, columns = images.shape
    height, width = rows + 3, columns + 3
    padded = np.zeros((n, channels, height, width), images.dtype)
    padded[:, :, 1:-2, 1:-2] = images
    row, column = (
        np.clip(row + 1, 0, rows + 1)[:, None],
        np.clip(column + 1, 0, columns + 1)[:, None],
    )
    top, left = np.floor(row), np.floor(column)
    first_pixel = np.arange(n * channels).reshape(n, channels, 1) * height * width
    index = (top * width + left).astype(np.intp) + first_pixel
    pixels = padded.ravel()
    nw, ne, sw, se = (pixels[offset:].take(index) for offset in (0, 1, width, width + 1))
    across = column - left
    north, south = nw + across * (ne - nw), sw + across * (se - sw)
    return north + (row - top) * (south - north)
