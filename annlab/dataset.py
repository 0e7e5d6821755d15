"""Examples together with their right answers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.dataframes import as_array, named_like, require_same_rows


class Dataset:
    """Inputs `x` and targets `y`, with one example to a row. Index it to pick examples.

    >>> data = ann.Dataset([[0, 0], [0, 1], [1, 1]], [0, 0, 1])
    >>> len(data), data[:2]
    (3, Dataset(x: (2, 2), y: (2,)))
    >>> x, y = data
    """

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        require_same_rows(x, y)
        try:
            self.x: Array = named_like(x, as_array(x))
            self.y: Array = named_like(y, as_array(y))
        except ValueError:
            raise ValueError("The rows differ in length. Make each example one size.") from None
        if self.x.ndim == 0 or self.x.shape[:1] != self.y.shape[:1]:
            raise ValueError(
                f"x has shape {self.x.shape} and y has shape {self.y.shape}. "
                "They need the same number of rows, one for each example."
            )

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Any) -> Dataset:
        if isinstance(rows, int | np.integer):
            rows = [rows]
        return Dataset(named_like(self.x, self.x[rows]), named_like(self.y, self.y[rows]))

    def __iter__(self) -> Iterator[Array]:
        return iter((self.x, self.y))

    def __repr__(self) -> str:
        return f"Dataset(x: {self.x.shape}, y: {self.y.shape})"


def require_dataset(data: object) -> None:
    if not isinstance(data, Dataset):
        raise TypeError(f"The data is a {type(data).__name__}. Wrap it: ann.Dataset(x, y).")
