"""Looking after memory, which changes how fast the arithmetic runs and not what it means."""

from collections.abc import Sequence

import numpy as np

from annlab._support.arrays import Array

BLOCK = 65_536  # A few arrays of this many numbers fit in the processor's cache.


def cache_sized_blocks(*arrays: Array) -> list[Sequence[Array]]:
    """Cut equally long arrays into matching blocks that fit in the processor's cache.

    An optimiser makes a dozen passes over its arrays. Block by block, only the first pass has to
    wait for main memory.
    """
    if arrays[0].ndim != 1 or len(arrays[0]) <= BLOCK:
        return [arrays]
    starts = range(0, len(arrays[0]), BLOCK)
    return [[array[start : start + BLOCK] for array in arrays] for start in starts]


def aligned_zeros(like: Array) -> Array:
    """Return `np.zeros_like(like)`, starting on one of the cache's 64-byte lines."""
    spare = np.zeros(like.size + 64, like.dtype)
    start = -spare.ctypes.data % 64 // like.itemsize
    return spare[start : start + like.size].reshape(like.shape)


def keep_freed_memory() -> None:
    """Persuade Linux's allocator to reuse large arrays' memory, and not fetch it for each batch.

    It keeps blocks up to the size of the largest that it has seen freed, if that is under 32 MiB.
    """
    np.empty(31 * 2**20, np.uint8)


def forget_tiny_values(arrays: Sequence[Array]) -> None:
    """Set numbers that have all but decayed away to zero, in place.

    Left alone they become "subnormal" floats, which many processors handle far more slowly.
    """
    for array in arrays:
        array *= np.abs(array) > min(1e-30, 1e8 * float(np.finfo(array.dtype).tiny))
