"""Putting columns of numbers on a common scale, and filling their gaps.

Each tool here is built from the training data, and is then called on any data. Built from all the
data, it would leak facts about the test set into training.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite, as_float, as_numbers
from annlab._support.checks import look_up
from annlab._support.dataframes import column_names, in_order


class ColumnTool:
    """What the tools share: they know their training data's columns, and insist on the same."""

    names: list[str] | None = None  # A DataFrame's columns are matched by these.

    def learn_columns(self, x: ArrayLike) -> Array:
        table = as_numbers(x, "x")
        if table.ndim == 0 or table.size == 0:
            raise ValueError(f"x has shape {table.shape}. Give at least one row of training data.")
        as_finite(np.where(np.isnan(table), 0, table), "x")
        if (empty := np.flatnonzero(np.isnan(table).all(axis=0))).size:
            raise ValueError(f"Column {empty[0]} holds nothing but gaps. Drop it.")
        self.columns, self.names = table.shape[1:], column_names(x)
        return table

    def same_columns(self, x: ArrayLike) -> Array:
        table = as_numbers(in_order(x, self.names), "x")
        if table.shape[1:] != self.columns:
            raise ValueError(
                f"This was built from rows shaped {self.columns}, but x has rows shaped "
                f"{table.shape[1:]}. Give it the same columns, with one example to a row."
            )
        return table


def varies(x: Array, precision: float) -> Array:
    """Say which columns differ by more than rounding could explain."""
    spread = np.nanmax(x, axis=0) - np.nanmin(x, axis=0)
    return np.asarray(spread > 4 * precision * np.nanmax(np.abs(x), axis=0))


class Scaler(ColumnTool):
    """(x - centre) / spread. A column that was constant in training becomes zeros. Gaps stay."""

    def __init__(self, x: ArrayLike) -> None:
        table = self.learn_columns(x)
        self.centre, spread = self.measure(table)
        given = np.asarray(x).dtype
        precision = float(np.finfo(given if given.kind == "f" else float).eps)
        self.spread = np.where(varies(table, precision), spread, 0)

    def measure(self, x: Array) -> tuple[Array, Array]:
        raise NotImplementedError

    def __call__(self, x: ArrayLike) -> Array:
        return (self.same_columns(x) - self.centre) / np.where(self.spread > 0, self.spread, np.inf)

    def inverse(self, scaled: ArrayLike) -> Array:
        """Return scaled values to their original units."""
        # A single column may come back in any shape, such as a network's (n, 1) for a y of (n,).
        table = as_float(scaled) if self.spread.size == 1 else self.same_columns(scaled)
        return table * self.spread + self.centre


class Standardizer(Scaler):
    """Give each column a mean of 0 and a standard deviation of 1.

    >>> standardize = ann.Standardizer([[10, 7], [30, 7]])
    >>> standardize([[40, 7]])
    array([[2., 0.]])
    """

    def measure(self, x: Array) -> tuple[Array, Array]:
        return np.nanmean(x, axis=0), np.nanstd(x, axis=0)


class MinMaxScaler(Scaler):
    """Make each column of the training data run from 0 to 1.

    >>> ann.MinMaxScaler([[10], [30]])([[15]])
    array([[0.25]])
    """

    def measure(self, x: Array) -> tuple[Array, Array]:
        return np.nanmin(x, axis=0), np.nanmax(x, axis=0) - np.nanmin(x, axis=0)


class Whitener(ColumnTool):
    """Turn the data to its principal axes, widest first, and give each a variance of 1.

    The new columns are uncorrelated. An axis along which the data does not vary becomes zeros.

    >>> x = ann.datasets.moons(100).x
    >>> np.allclose(np.cov(ann.Whitener(x)(x).T), np.eye(2))
    True
    """

    def __init__(self, x: ArrayLike) -> None:
        table = as_finite(self.learn_columns(x), "x")
        if table.ndim != 2 or len(table) < 2:
            raise ValueError(f"Whitening needs a table of two rows or more, not {table.shape}.")
        self.centre = table.mean(axis=0)
        _, lengths, axes = np.linalg.svd(table - self.centre, full_matrices=False)
        spread = lengths / np.sqrt(len(table) - 1)
        # Rounding alone gives each axis some spread, in proportion to the numbers that make it up.
        noise = 4 * np.finfo(as_float(x).dtype).eps * (np.abs(axes) @ np.abs(table).max(axis=0))
        is_real = spread > np.maximum(noise, 1e-13 * spread[0])
        self.matrix = axes.T / np.where(is_real, spread, np.inf)

    def __call__(self, x: ArrayLike) -> Array:
        return (as_finite(self.same_columns(x), "x") - self.centre) @ self.matrix


class GapFiller(ColumnTool):
    """Replace each NaN with its column's "mean" or "median" in the training data, or a number.

    With `flag`, a table gains a column of 0s and 1s for each column that had gaps in training.

    >>> ann.GapFiller([[1.0], [np.nan], [3.0]], flag=True)([[np.nan], [5.0]])
    array([[2., 1.],
           [5., 0.]])
    """

    def __init__(self, x: ArrayLike, fill: str | float = "mean", *, flag: bool = False) -> None:
        table = self.learn_columns(x)
        if flag and table.ndim != 2:
            raise ValueError(f"flag=True needs a table (n, columns), but x is {table.shape}.")
        if isinstance(fill, str):
            averages: dict[str, Any] = {"mean": np.nanmean, "median": np.nanmedian}
            self.fill = look_up(fill, averages, "fill")(table, axis=0)
        else:
            self.fill = as_finite(fill, "fill")
        self.flagged = np.isnan(table).any(axis=0) if flag else None

    def __call__(self, x: ArrayLike) -> Array:
        table = self.same_columns(x)
        is_gap = np.isnan(table)
        filled = np.where(is_gap, self.fill, table)
        if self.flagged is None:
            return filled
        return np.column_stack([filled, is_gap[:, self.flagged]])
