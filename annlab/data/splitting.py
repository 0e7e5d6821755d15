"""Dividing a data set, so that a model is judged on examples that it did not learn from."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count
from annlab.dataset import Dataset, require_dataset


def split(
    data: Dataset,
    shares: Sequence[float] = (0.6, 0.2, 0.2),
    *,
    stratify: bool | None = None,
    seed: int = 0,
) -> list[Dataset]:
    """Shuffle the examples, and deal them into parts that take the given shares.

    With `stratify`, each class is shared out in the same proportions, and reaches every part if it
    has as many rows as there are parts. It is on by default if y looks like class labels: whole
    numbers or text, with two rows to a class on average (ten, for over 20 different numbers).

    >>> training, validation, test = ann.split(ann.datasets.moons(100))
    >>> len(training), len(validation), np.bincount(test.y)
    (60, 20, array([10, 10]))
    """
    if np.ndim(shares) != 1 or min(shares, default=0) <= 0 or not np.isclose(sum(shares), 1):
        raise ValueError(
            f"The shares must be positive and add up to 1, as in (0.8, 0.2): {shares}."
        )
    return [data[rows] for rows in deal(data, np.array(shares), stratify, seed)]


def k_fold(
    data: Dataset, k: int = 5, *, stratify: bool | None = None, seed: int = 0
) -> list[tuple[Dataset, Dataset]]:
    """Return k pairs (training, validation), in which each example is held out exactly once.

    >>> [len(held_out) for _, held_out in ann.k_fold(ann.datasets.moons(100), k=4)]
    [25, 25, 25, 25]
    """
    require_count(k, "k", least=2)
    folds = deal(data, np.full(k, 1 / k), stratify, seed)
    return [(data[np.concatenate(folds[:i] + folds[i + 1 :])], data[folds[i]]) for i in range(k)]


def deal(data: Dataset, shares: Array, stratify: bool | None, seed: int) -> list[Array]:
    """Return the row numbers for each part."""
    require_dataset(data)
    rng = np.random.default_rng(seed)
    part_of_row = np.empty(len(data), int)
    owed = np.zeros(len(shares))
    for rows in groups(data.y, stratify):
        # What rounding takes from a part in one class, it is owed in the next.
        fair = shares * len(rows)
        counts = np.maximum(np.floor(fair + 1e-9), len(rows) >= len(shares)).astype(int)
        while counts.sum() > len(rows):
            counts[np.argmax(np.where(counts > 1, counts - fair - owed, -np.inf))] -= 1
        owed += fair - counts
        extra = np.argsort(-owed, kind="stable")[: len(rows) - counts.sum()]
        counts[extra] += 1
        owed[extra] -= 1
        part_of_row[rng.permutation(rows)] = np.repeat(np.arange(len(shares)), counts)
    parts = [rng.permutation(np.flatnonzero(part_of_row == i)) for i in range(len(shares))]
    if not all(len(part) for part in parts):
        raise ValueError(
            f"{len(data)} examples are too few to fill {len(shares)} parts in those shares. "
            "Use more examples or fewer parts."
        )
    return parts


def groups(y: Array, stratify: bool | None) -> list[Array]:
    """Return the row numbers of each class, or all the rows as one group."""
    everything = [np.arange(len(y))]
    if stratify is False or not y.size:
        return everything
    labels = y.astype(str) if y.dtype == object else y
    if stratify is None and labels.dtype.kind == "f" and np.any(labels != np.round(labels)):
        return everything
    by_row = 0 if labels.ndim > 1 else None
    _, index, counts = np.unique(labels, axis=by_row, return_inverse=True, return_counts=True)
    # Taken for classes, thinly spread numbers such as ages would make all the parts one size.
    many_numbers = len(counts) > 20 and labels.dtype.kind in "iuf"
    if stratify is None and counts.mean() < (10 if many_numbers else 2):
        return everything
    return np.split(np.argsort(index.ravel(), kind="stable"), np.cumsum(counts)[:-1])
