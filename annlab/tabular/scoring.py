"""Which score means something for this target, and its value."""

import numpy as np

from annlab._support.arrays import Array
from annlab.metrics import accuracy, r2
from annlab.tabular.target_column import Target

DOMINANT = 0.85  # If one class has this share of the rows, always naming it is hard to beat.


def choose_metric(target: Target, test: Array) -> str:
    if not target.labels:
        return "R squared"
    share = np.bincount(target.y[target.rows]).max() / len(target.rows)
    return "AUC" if share >= DOMINANT and len(set(target.y[test])) > 1 else "accuracy"


def score(metric: str, y: Array, estimates: Array) -> float:
    """`estimates` are quantities (rows,), or the probabilities of the classes (rows, classes)."""
    if metric == "R squared":
        return r2(y, estimates)
    if metric == "accuracy":
        return accuracy(y, estimates.argmax(axis=-1))
    return float(np.mean([auc(y == k, estimates[:, k]) for k in np.unique(y)]))


def auc(is_member: Array, chances: Array) -> float:
    """Return how often a member of a class gets a higher chance than a row outside it."""
    others = np.sort(chances[~is_member])
    below = np.searchsorted(others, chances[is_member], "left")
    below_or_tied = np.searchsorted(others, chances[is_member], "right")
    return float(np.mean([below, below_or_tied]) / len(others)) if len(others) else 0.5
