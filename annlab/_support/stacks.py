"""Stacks: several networks of one shape, whose arrays have a leading axis of members."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, Shape, row_per_step
from annlab._support.checks import require_count


def per_member(setting: ArrayLike, name: str, like: Array, stack: Shape) -> Any:
    """Shape a setting, which is one number or one for each network of a stack, to scale `like`."""
    if type(setting) is float:
        return setting  # A plain float never promotes float32 to float64.
    values = np.asarray(setting)
    if values.ndim == 0:
        return float(values)
    if values.shape != stack:
        raise ValueError(
            f"{name} has {values.size} values, one for each network of a stack. "
            f"Give one number, or build the network with copies={values.size}."
        )
    return values.astype(like.dtype).reshape(stack + (1,) * (like.ndim - 1))


def plain(result: Array) -> Any:
    """Return a single network's result as an ordinary Python value, and a stack's as an array."""
    return result if result.ndim else result.item()


def check_stack(seeds: list[int], copies: int | None) -> None:
    for seed in seeds:
        require_count(seed, "A seed", least=0)
    if copies is not None:
        require_count(copies, "copies")
    if len(seeds) not in (1, copies):
        raise ValueError(f"There are {len(seeds)} seeds. Give one, or set copies={len(seeds)}.")


def as_rows(a: Array, stack: Shape) -> Array:
    """Give each step of each sequence a row. A stack's leading axis is not one of sequences."""
    return a if stack or a.ndim == 2 else row_per_step(a)
