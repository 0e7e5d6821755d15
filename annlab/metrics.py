"""Scores for predictions. Each takes the right answers y first, and the predictions second."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite, as_numbers, row_per_step
from annlab._support.dataframes import as_array, column_names, in_order, is_gap, require_same_rows
from annlab._support.stacks import plain


def accuracy(y: ArrayLike, predicted: ArrayLike) -> Any:
    """Return the share of labels that are right.

    A stack's predictions get one score each.

    >>> ann.accuracy([0, 1, 1, 2], [0, 1, 2, 2])
    0.75
    """
    y, predicted = paired_labels(y, predicted)  # This checks that each example has one of each.
    shares = np.mean(y == predicted, axis=-1)
    return plain(shares)  # As an ordinary Python number.


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Count the examples of each true class (rows) given each predicted class (columns).

    The order is that of `classes`, which defaults to all the labels that occur, sorted.

    >>> ann.confusion_matrix([0, 0, 1], [0, 1, 1])
    array([[1, 1],
           [0, 1]])
    """
    y, predicted = paired_labels(y, predicted)
    if predicted.ndim > 1:
        raise ValueError("This score takes one network's predictions. Loop over the stack's rows.")
    names = np.union1d(y, predicted) if classes is None else np.asarray(classes)
    is_predicted = predicted[:, None] == names
    return np.array([is_predicted[y == name].sum(axis=0) for name in names])


def precision(y: ArrayLike, predicted: ArrayLike, positive: Any = None) -> float:
    """Of the examples predicted to be positive, return the share that really are.

    `positive` names the class in question, and may be left out if the labels are 0 and 1.
    `positive="each"` gives the plain mean over all the classes. A share of nothing counts as 0.

    >>> ann.precision([1, 1, 1, 0], [1, 0, 0, 1])
    0.5
    """
    hits, claimed, _ = count_positives(y, predicted, positive)
    return float(np.mean(hits / np.maximum(claimed, 1)))


def recall(y: ArrayLike, predicted: ArrayLike, positive: Any = None) -> float:
    """Of the examples that really are positive, return the share found. See `precision`."""
    hits, _, actual = count_positives(y, predicted, positive)
    return float(np.mean(hits / np.maximum(actual, 1)))


def f1(y: ArrayLike, predicted: ArrayLike, positive: Any = None) -> float:
    """Return F1, the harmonic mean of precision and recall.

    `positive` is as for `precision`.
    """
    hits, claimed, actual = count_positives(y, predicted, positive)
    return float(np.mean(2 * hits / np.maximum(claimed + actual, 1)))


def rmse(y: ArrayLike, predicted: ArrayLike) -> Any:
    """Return the root of the mean squared error, which is in the units of y.

    >>> ann.rmse([1, 2], [4, 5])
    3.0
    """
    y, predicted = paired_quantities(y, predicted)
    return plain(np.sqrt(np.mean((y - predicted) ** 2, axis=(-2, -1))))


def r2(y: ArrayLike, predicted: ArrayLike) -> Any:
    """Return R²: 1 for perfect predictions, and 0 for doing no better than the mean of y.

    Several outputs are scored one by one, and averaged. A constant y scores 1 or 0.

    >>> ann.r2([1, 2, 3], [2, 2, 2])
    0.0
    """
    y, predicted = paired_quantities(y, predicted)
    error, varies = np.mean((y - predicted) ** 2, axis=-2), np.ptp(y, axis=0) > 0
    scores = np.where(varies, 1 - error / np.where(varies, y.var(axis=0), 1), error == 0)
    return plain(scores.mean(axis=-1))


def count_positives(y: ArrayLike, predicted: ArrayLike, positive: Any) -> tuple[Array, ...]:
    """Return how many were rightly called positive, were called positive, and are positive."""
    classes = np.union1d(*paired_labels(y, predicted)).tolist()
    if positive is None and set(classes) <= {0, 1}:
        positive = 1
    elif positive is None or (positive not in [*classes, "each"] and len(classes) > 1):
        raise ValueError(f'Say which of {classes[:10]} is meant with positive=, or use "each".')
    counts = confusion_matrix(y, predicted, classes)
    chosen = [positive in ("each", name) for name in classes]
    totals = np.diag(counts), counts.sum(axis=0), counts.sum(axis=1)
    return tuple(total[chosen] if any(chosen) else np.zeros(1) for total in totals)


def paired_labels(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, Array]:
    require_same_rows(y, predicted)
    y, predicted = as_array(y), as_array(predicted)
    if y.ndim == 2 and y.shape[1] > 1 and predicted.shape == y.shape and not is_one_hot(y):
        y, predicted = y.ravel(), predicted.ravel()  # There is a label for each step or question.
    if y.shape[1:] == (1,):
        y = y[:, 0]
    if predicted.shape == (y.size, 1):
        predicted = predicted[:, 0]
    fractions = predicted.dtype.kind == "f" and np.any(predicted != np.round(predicted))
    if y.ndim != 1 or not y.size or predicted.shape[-1:] != y.shape or fractions:
        raise ValueError(
            f"This score needs one label for each example, but y has shape {y.shape} and the "
            f"predictions are {predicted.dtype}, shaped {predicted.shape}. "
            "Turn outputs into labels with net.classify(x), or one-hot rows with argmax(-1)."
        )
    if y.dtype.kind == "f" and np.any(as_finite(y, "y") % 1):
        raise ValueError("y holds fractions, which are not labels. The right answers come first.")
    if y.dtype == object and (gaps := [row for row, label in enumerate(y) if is_gap(label)]):
        raise ValueError(f"y[{gaps[0]}] is a gap, and not a label. Drop that row.")
    if isinstance(y[0], str) != isinstance(predicted.flat[0], str):
        raise ValueError("One set of labels is text and the other numbers. Use net.classify(x).")
    return y, predicted


def is_one_hot(y: Array) -> bool:
    return y.dtype.kind in "biuf" and bool(np.all((y != 0).sum(axis=1) == 1) and y.max() == 1)


def paired_quantities(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, Array]:
    require_same_rows(y, predicted)
    predicted = in_order(predicted, column_names(y)) if np.shape(y)[1:] > (1,) else predicted
    y, predicted = as_finite(y, "y"), as_numbers(predicted, "The predictions")
    y, predicted = (a.reshape(-1, 1) if a.ndim < 2 else a for a in (y, predicted))
    if predicted.ndim == 3 and predicted.shape in (y.shape, (*y.shape, 1)):  # They are sequences.
        y, predicted = y.reshape(-1, predicted.shape[-1]), row_per_step(predicted)
    if not y.size or predicted.shape[-2:] != y.shape:
        raise ValueError(
            f"y has shape {y.shape} and the predictions {predicted.shape}. "
            "Give one prediction for each target, and at least one."
        )
    return y, predicted
