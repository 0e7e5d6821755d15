"""Starting weights. `fan_in` is the number of inputs to a unit, `fan_out` the number it feeds."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from annlab._support.arrays import Array, Shape
from annlab._support.checks import look_up

__all__ = ["zeros", "small_uniform", "glorot", "he"]

Initializer = Callable[[Shape, int, int, "np.random.Generator"], Array]


def zeros(shape: Shape, fan_in: int, fan_out: int, rng: np.random.Generator) -> Array:
    """All zero: every unit of the layer starts, and stays, the same as the others."""
    return np.zeros(shape)


def small_uniform(shape: Shape, fan_in: int, fan_out: int, rng: np.random.Generator) -> Array:
    """Between -0.05 and 0.05, whatever the size of the layer."""
    return rng.uniform(-0.05, 0.05, shape)


def glorot(shape: Shape, fan_in: int, fan_out: int, rng: np.random.Generator) -> Array:
    """Variance 2 / (fan_in + fan_out), which suits tanh and sigmoid."""
    return rng.normal(0, np.sqrt(2 / (fan_in + fan_out)), shape)


def he(shape: Shape, fan_in: int, fan_out: int, rng: np.random.Generator) -> Array:
    """Variance 2 / fan_in, which makes up for the half that ReLU sets to zero."""
    return rng.normal(0, np.sqrt(2 / fan_in), shape)


INITIALIZERS = {"zeros": zeros, "small_uniform": small_uniform, "glorot": glorot, "he": he}


def find(initializer: str | Initializer) -> Initializer:
    if callable(initializer):
        return initializer
    return look_up(initializer, INITIALIZERS, "initializer")
