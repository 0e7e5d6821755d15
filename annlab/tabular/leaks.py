"""Finding a column that gives the answer away by itself."""

import numpy as np

from annlab._support.arrays import Array
from annlab.tabular.features import Feature
from annlab.tabular.target_column import Target

MOST_ROWS = 10_000
NEARLY_ALL = {True: 0.98, False: 0.997}  # For classes, and for quantities.


def find_leaks(features: list[Feature], x: Array, target: Target, rows: Array) -> list[str]:
    """Sort the rows by one column. If neighbours then share their target, it tells the target."""
    if len({feature.name for feature in features}) == 1:
        return []
    rows = np.random.default_rng(0).permutation(rows)[:MOST_ROWS]
    _, y = np.unique(target.y[rows], return_inverse=True)
    is_classes, leaks = bool(target.labels), []
    parts = np.split(x[rows], np.cumsum([feature.width for feature in features])[:-1], axis=1)
    for feature, part in zip(features, parts, strict=True):
        key = part[:, 0] + part[:, 1:] @ (1000.0 * np.arange(1, feature.width))
        if agreement(y[np.argsort(key, kind="stable")], is_classes) >= NEARLY_ALL[is_classes]:
            leaks.append(feature.name)
    return list(dict.fromkeys(leaks))


def agreement(y: Array, is_classes: bool) -> float:
    """Return 1 if neighbours always agree, and 0 if they agree no more than by chance."""
    if not is_classes:
        return 1 - np.mean(np.diff(y) ** 2) / (2 * y.var()) if y.var() else 0
    counts = np.bincount(y)
    by_chance = len(y) - np.sum(counts**2) / len(y)
    # The class may change once for each class, and once more, as at the rows with gaps.
    changes = np.count_nonzero(np.diff(y)) - np.count_nonzero(counts)
    return 1 - changes / by_chance if by_chance >= 10 else 0
