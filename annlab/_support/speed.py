"""Tricks that change how fast the arithmetic runs, and not what it means. Safe to skip.

Most are a plain line of NumPy, which the docstring gives, written in the way that runs fastest.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from annlab._support.arrays import Array

BLOCK = 65_536  # A few arrays of this many numbers fit in the processor's cache.
SMALL = 2048  # Up to this many numbers, calling NumPy takes longer than the arithmetic.
ZERO = np.zeros((), np.float32)  # NumPy would convert a plain 0 afresh at each use.


def at_least_zero(z: Array) -> Array:
    """Return `np.maximum(z, 0)`. NumPy does that one number at a time, but it clips in bulk."""
    return np.maximum(z, ZERO) if z.size <= SMALL else z.clip(ZERO, np.inf)


def write_product(a: Array, b: Array, *, into: Array) -> None:
    """Do `into[...] = a @ b`, without a copy. `dot` starts sooner, but takes plain tables only."""
    if into.size <= SMALL and into.ndim == 2 and a.dtype == b.dtype == into.dtype:
        a.dot(b, into)
    else:
        np.matmul(a, b, out=into)


@lru_cache(maxsize=64)
def ones(dtype: np.dtype, *shape: int) -> Array:
    return np.ones(shape, dtype)


def sum_of_rows(table: Array) -> Array:
    """Return `table.sum(axis=-2, keepdims=True)`. A product with ones is quicker than a sum."""
    row = ones(table.dtype, 1, table.shape[-2])
    return row.dot(table) if table.ndim == 2 else row @ table


def sum_of_each_row(table: Array) -> Array:
    """Return `table.sum(axis=-1, keepdims=True)`."""
    column = ones(table.dtype, table.shape[-1], 1)
    return table.dot(column) if table.ndim == 2 else table @ column


def sum_of_table(table: Array) -> Any:
    """Return `table.sum(axis=(-2, -1))`."""
    if table.size <= SMALL and table.ndim == 2:
        return table.ravel().dot(ones(table.dtype, table.size))
    return table.sum(axis=(-2, -1))


def mean_of_product(a: Array, b: Array, axis: int) -> Array:
    """Return `(a * b).mean(axis, keepdims=True)`, without storing a * b."""
    total = np.einsum("...i,...i", a.swapaxes(axis, -1), b.swapaxes(axis, -1))
    return total[..., None].swapaxes(axis, -1) / a.shape[axis]


def largest_in_each_row(table: Array) -> Array:
    """Return `table.max(axis=-1, keepdims=True)`. NumPy is slow along short rows, so go down."""
    return np.maximum.reduce(table.T.copy(), keepdims=True).T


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
