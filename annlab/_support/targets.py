"""Checking the right answers y, and putting them in the same shape as a network's outputs."""

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite, row_per_step
from annlab._support.slips import is_own


def match_outputs(y: ArrayLike, outputs: Array, loss: object = None) -> Array:
    """Return y shaped (n, outputs). Left as (n,), it would broadcast against (n, 1) to (n, n)."""
    n, width = outputs.shape[-2:]
    is_like_labels = np.asarray(y).dtype.kind in "UTO" or (width > 1 and np.ndim(y) == 1)
    if loss and is_own(type(loss)) and is_like_labels:
        raise ValueError(
            f"{type(loss).__name__} is given class labels. Put `takes_logits = True` in its class, "
            "and its evaluate will be handed a one-hot row for each label."
        )
    y = as_finite(y, "y", outputs.dtype)
    if y.shape == (n,) and width == 1:
        return y[:, None]
    if y.shape != (n, width):
        raise ValueError(
            f"The outputs have shape {(n, width)} but y has shape {y.shape}. y needs a row for "
            "each example, and the last layer a unit for each column of y. "
            "For class labels, use ann.CrossEntropy()."
        )
    return y


def one_hot(labels: ArrayLike, classes: int) -> Array:
    """Return a row for each label, with a 1 in that label's column and 0 in the others.

    >>> ann.one_hot([2, 0], classes=3)
    array([[0., 0., 1.],
           [1., 0., 0.]], dtype=float32)
    """
    labels = as_finite(labels, "y")
    if (fractions := labels[labels != np.floor(labels)]).size:
        raise ValueError(
            f"The label {fractions[0]:g} is not a whole number. "
            "To predict quantities and not classes, use ann.MeanSquaredError()."
        )
    if (strays := labels[(labels < 0) | (labels >= classes)]).size:
        raise ValueError(
            f"The label {strays[0]:g} is out of range: with {classes} outputs, labels run from 0 "
            f"to {classes - 1}. Renumber them with ann.LabelEncoder, or add output units."
        )
    rows = np.zeros((*labels.shape, classes), np.float32)
    np.put_along_axis(rows, labels[..., None].astype(int), 1, axis=-1)
    return rows


def labels_to_rows(y: ArrayLike, outputs: Array) -> Array:
    """Like `match_outputs`, but with several outputs y may be one class label for each example."""
    y, (n, classes) = np.asarray(y), outputs.shape[-2:]
    if classes > 1 and y.shape in [(n,), (n, 1)]:
        y = one_hot(y.ravel(), classes)
    return match_outputs(y, outputs)


def as_table(outputs: Array, y: Array, takes_labels: bool) -> tuple[Array, Array]:
    """Return outputs with a row for each thing that is scored: an example, or a step of one."""
    if outputs.ndim < 2:
        return outputs.reshape((1, -1) if y.ndim == 0 else (-1, 1)), np.atleast_1d(y)
    if outputs.ndim == 3:
        # The outputs are a stack's, (copies, n, width), or those of sequences, (n, steps, width).
        could_be_stacked = y.shape == outputs.shape[1:] and not (
            takes_labels and y.dtype.kind in "iu"
        )
        if y.shape == outputs.shape or (y.shape == outputs.shape[:2] and not could_be_stacked):
            return row_per_step(outputs), y.reshape(-1, *y.shape[2:])
    return outputs, np.atleast_1d(y)
