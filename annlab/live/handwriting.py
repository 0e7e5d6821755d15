"""Turning strokes of a pen into an image like MNIST's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array

SIDE, BOX = 28, 20  # MNIST fitted each digit in a box of 20 pixels, inside an image of 28.
PEN = 2.6  # The width of a typical MNIST stroke, in pixels.
MOST_SEGMENTS = 150


def digit_image(strokes: Sequence[ArrayLike]) -> Array:
    """Draw strokes, each a list of (across, down) points in any units, as a 28 × 28 image.

    As in MNIST, the digit is scaled to fit the box with its shape kept, and is then moved so that
    its centre of mass is in the middle. The pen is applied last, so small digits are not blotted.
    """
    lines = [np.asarray(stroke, float).reshape(-1, 2) for stroke in strokes if np.size(stroke)]
    if not lines:
        return np.zeros((SIDE, SIDE))
    points = np.vstack(lines)
    stride = 1 + len(points) // MOST_SEGMENTS
    lines = [np.vstack([line[::stride], line[-1:]]) for line in lines]
    ends = np.array(
        [np.vstack([line[:-1] for line in lines]), np.vstack([line[1:] for line in lines])]
    )
    size = np.ptp(points, axis=0).max() or 1
    ends = (ends - (points.min(axis=0) + points.max(axis=0)) / 2) * (BOX - PEN) / size + SIDE / 2
    pixels = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T
    first_try = ink(pixels, *ends)
    centre_of_mass = first_try @ pixels / first_try.sum()
    return ink(pixels, *(ends + SIDE / 2 - centre_of_mass)).reshape(SIDE, SIDE)


def ink(pixels: Array, starts: Array, ends: Array) -> Array:
    """Return the darkness of each pixel, from its distance to the nearest segment."""
    dx, dy = (ends - starts).T
    x, y = pixels[:, :1] - starts[:, 0], pixels[:, 1:] - starts[:, 1]
    along = np.clip((x * dx + y * dy) / (dx**2 + dy**2 + 1e-12), 0, 1)
    distance = np.sqrt(((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=1))
    return np.clip(PEN / 2 + 0.5 - distance, 0, 1)
