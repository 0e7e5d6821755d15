"""Turning categories into numbers. Each encoder is built from training data, and then called."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.dataframes import is_gap
from annlab._support.targets import one_hot


def one_column(values: Any) -> list[Any]:
    if getattr(values, "ndim", 1) == 2:
        if values.shape[1] != 1:
            raise ValueError("Encode one column at a time, such as x[:, 0] or table['colour'].")
        values = getattr(values, "iloc", values)[:, 0]
    return values.tolist() if isinstance(values, np.ndarray) else list(values)


def rows_of(lists: Any) -> Iterable[Iterable[Any]]:
    return one_column(lists) if hasattr(lists, "iloc") else lists


def as_list(values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str):
        raise ValueError(f"{values!r} is one piece of text. Put it in a list: [{values!r}].")
    if not isinstance(values, Iterable):
        raise ValueError(f"{values!r} is not a list of categories. For none, give an empty list.")
    items = one_column(values)
    for row, item in enumerate(items):
        if isinstance(item, list | tuple | set | np.ndarray):
            raise ValueError("Encode one column at a time, such as x[:, 0].")
        if is_gap(item):
            raise ValueError(f"Row {row} is a gap ({item}). Give gaps a name, such as 'unknown'.")
    return items


class Encoder:
    """`classes` lists the categories of the training data, in sorted order."""

    def __init__(self, values: Iterable[Any]) -> None:
        try:
            self.classes = sorted(set(as_list(values)))
        except TypeError:
            raise ValueError("The categories mix text and numbers. Make them all text.") from None
        self.number = {name: index for index, name in enumerate(self.classes)}


class LabelEncoder(Encoder):
    """Number the categories 0, 1, 2 and so on. This suits targets; inputs want `OneHotEncoder`.

    >>> encode = ann.LabelEncoder(["dog", "cat", "dog"])
    >>> encode(["cat", "dog"]), encode.inverse([1]).tolist()
    (array([0, 1]), ['dog'])
    """

    def __call__(self, values: Iterable[Any]) -> Array:
        try:
            return np.array([self.number[name] for name in as_list(values)], int)
        except KeyError as error:
            raise ValueError(
                f"{error} is not among the classes {self.classes[:10]}. "
                "Check its spelling, or build the encoder from data that includes it."
            ) from None

    def inverse(self, numbers: ArrayLike) -> Array:
        """Return the category that each number stands for."""
        return np.array(self.classes)[one_hot(numbers, len(self.classes)).argmax(axis=-1)]


class OneHotEncoder(Encoder):
    """Give each category a column of its own. One that training never saw gets all zeros.

    >>> ann.OneHotEncoder(["red", "blue"])(["red", "pink"])
    array([[0., 1.],
           [0., 0.]], dtype=float32)
    """

    def __call__(self, values: Iterable[Any]) -> Array:
        numbers = np.array([self.number.get(name, -1) for name in as_list(values)])
        return (numbers[:, None] == np.arange(len(self.classes))).astype(np.float32)


class MultiHotEncoder(Encoder):
    """Like `OneHotEncoder`, for examples that each have a list of any number of categories.

    >>> tags = [["comedy", "romance"], ["horror"]]
    >>> ann.MultiHotEncoder(tags)(tags)
    array([[1., 0., 1.],
           [0., 1., 0.]], dtype=float32)
    """

    def __init__(self, lists: Iterable[Iterable[Any]]) -> None:
        super().__init__(name for names in rows_of(lists) for name in as_list(names))

    def __call__(self, lists: Iterable[Iterable[Any]]) -> Array:
        rows = [set(as_list(names)) for names in rows_of(lists)]
        hot = [[name in row for name in self.classes] for row in rows]
        return np.array(hot, np.float32).reshape(len(rows), len(self.classes))
