"""Sliding a square window over images, for convolution and pooling.

Users hold images as (n, channels, rows, columns). Inside these layers the example axis comes
last, because NumPy copies long runs of neighbouring numbers far faster than short ones.
"""

import numpy as np

from annlab._support.arrays import Array, Shape


def examples_last(images: Array) -> Array:
    return np.ascontiguousarray(images.transpose(1, 2, 3, 0))


def examples_first(images: Array) -> Array:
    return images.transpose(3, 0, 1, 2)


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
