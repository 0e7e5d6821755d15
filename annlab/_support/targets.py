"""Checking the right answers y, and putting them in the same shape as a network's outputs."""

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite


def match_outputs(y: ArrayLike, outputs: Array) -> Array:
    """Return y shaped (n, outputs). Left as (n,), it would broadcast against (n, 1) to (n, n)."""
    y = as_finite(y, "y", outputs.dtype)
    n, width = outputs.shape[-2:]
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
