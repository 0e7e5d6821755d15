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


def border(padding: int | str, size: int) -> tuple[int, int]:
    """Return the rows to add above and below an image. An even window needs one more below."""
    if padding == "same":
        return (size - 1) // 2, size // 2
    if not isinstance(padding, int | np.integer) or padding < 0:
        raise ValueError(f'padding must be a whole number, 0 or more, or "same", not {padding!r}.')
    return int(padding), int(padding)


def padded(images: Array, sides: tuple[int, int], fill: float = 0) -> Array:
    if not any(sides):
        return images
    return np.pad(images, [(0, 0), sides, sides, (0, 0)], constant_values=fill)


def unpadded(images: Array, sides: tuple[int, int]) -> Array:
    inside = slice(sides[0], -sides[1] or None)
    return images[:, inside, inside]
