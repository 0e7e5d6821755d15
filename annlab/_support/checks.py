"""Checks on settings and shapes. Each error says what was given, and what is needed."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_numbers

Option = TypeVar("Option")


def require_count(value: Any, name: str, least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")


def require_between(value: ArrayLike, name: str, low: float, below: float = np.inf) -> None:
    numbers = as_numbers(value, name)
    if not np.all((low <= numbers) & (numbers < below)):
        limit = "finite" if below == np.inf else f"less than {below}"
        raise ValueError(f"{name} must be at least {low} and {limit}, but it is {value!r}.")


def look_up(name: Any, options: Mapping[Any, Option], kind: str) -> Option:
    if name not in options:
        choices = ", ".join(map(str, options))
        raise ValueError(f"There is no {kind} called {name!r}. Choose from: {choices}.")
    return options[name]


def require_instance(value: object, kind: Any, example: str) -> None:
    if isinstance(value, type) or not isinstance(value, kind):
        message = f"{value!r} will not do here. Write, say, {example}, with the brackets."
        base = getattr(kind, "__name__", "")
        if base in ("Loss", "Optimizer") and not isinstance(value, type | str | float | int):
            name = getattr(value, "__name__", type(value).__name__)
            message += f" One of your own begins `class {name}(ann.{base}):`."
        raise TypeError(message)


def check_batch(x: Array) -> None:
    if x.ndim < 2:
        raise ValueError(
            f"x needs one row for each example, but it has shape {x.shape}. For one example, "
            "use x.reshape(1, -1). For many examples of one feature, use x.reshape(-1, 1)."
        )
    if x.size == 0:
        raise ValueError(f"x is empty: it has shape {x.shape}. Give it at least one example.")
