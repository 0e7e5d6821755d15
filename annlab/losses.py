"""Loss functions: how wrong a batch of outputs is, and which way each output should move."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_float
from annlab._support.class_weights import ClassWeights, count_classes, with_class_weights
from annlab._support.dataframes import as_array
from annlab._support.slips import lacks, watch_for_slips
from annlab._support.stacks import plain
from annlab._support.targets import as_table, labels_to_rows, match_outputs
from annlab.activations import log_softmax, relu, sigmoid, softplus

ValueAndGradient = tuple[Any, Array]


class Loss:
    """Call a loss with outputs (n, outputs) and targets y to get the mean loss and its gradient.

    For sequences, (n, steps, outputs), the mean is over every step of every example. A stack's
    outputs, (copies, n, outputs), give one value for each of its networks.

    `class_weights` multiplies each example's loss by its class's weight. It is a list, a dictionary
    from labels to weights, or "balanced", which gives every class the same total.

    >>> ann.Hinge(class_weights=[1, 3])([0.0, 0.0], [0, 1])
    (2.0, array([ 0.5, -1.5]))
    """

    takes_logits = False  # If it does, class labels in y reach `evaluate` as one-hot rows.
    class_weights: ClassWeights | None = None

    def __init__(self, *, class_weights: ClassWeights | None = None) -> None:
        self.class_weights = class_weights

    def __init_subclass__(cls) -> None:
        watch_for_slips(cls)

    def __call__(self, outputs: ArrayLike, y: ArrayLike) -> ValueAndGradient:
        given = as_float(outputs)
        table, y = as_table(given, as_array(y), self.takes_logits)
        targets = self.targets(y, table)
        value, gradient = with_class_weights(self, count_classes(self, targets))(table, targets)
        return plain(value), gradient.reshape(given.shape)

    def targets(self, y: ArrayLike, outputs: Array) -> Array:
        """Check y, and return it as `evaluate` needs it. Training does this once, at the start."""
        return labels_to_rows(y, outputs) if self.takes_logits else match_outputs(y, outputs, self)

    def evaluate(self, outputs: Array, y: Array, /) -> ValueAndGradient:
        """Return the mean loss and its gradient, for targets that have been checked."""
        raise lacks(self, "evaluate(self, outputs, y)", "returns the mean loss and its gradient")


def average(losses: Array, slopes: Array, count: int | None = None) -> ValueAndGradient:
    """Return the mean of a table of losses, and its gradient. No layer divides by n again."""
    count = count or losses.shape[-2] * losses.shape[-1]
    return losses.sum(axis=(-2, -1)) / count, slopes / count


class MeanSquaredError(Loss):
    """The mean of (ŷ - y)² over the examples and outputs.

    >>> ann.MeanSquaredError()([1.0, 5.0], [1.0, 3.0])
    (2.0, array([0., 2.]))
    """

    def evaluate(self, y_hat: Array, y: Array) -> ValueAndGradient:
        error = y_hat - y
        return average(error**2, slopes=2 * error)


class MeanAbsoluteError(Loss):
    """The mean of abs(ŷ - y), which an outlier pulls on no harder than any other example.

    >>> ann.MeanAbsoluteError()([0.0, 9.0], [1.0, 3.0])
    (3.5, array([-0.5,  0.5]))
    """

    def evaluate(self, y_hat: Array, y: Array) -> ValueAndGradient:
        error = y_hat - y
        return average(np.abs(error), slopes=np.sign(error))


class BinaryCrossEntropy(Loss):
    """The loss for yes-or-no questions: one logit for each question, and targets of 0 or 1.

    With several outputs, an example may have several labels at once.

    >>> value, gradient = ann.BinaryCrossEntropy()([0.0], [1])
    >>> round(value, 4), gradient
    (0.6931, array([-0.5]))
    """

    takes_logits = True

    def evaluate(self, z: Array, y: Array) -> ValueAndGradient:
        # This is -y log(p) - (1 - y) log(1 - p), with no risk of log(0).
        return average(softplus(z) - y * z, slopes=sigmoid(z) - y)

    def targets(self, y: ArrayLike, outputs: Array) -> Array:
        y = labels_to_rows(y, outputs)
        if (strays := y[(y < 0) | (y > 1)]).size:
            raise ValueError(
                f"Binary cross-entropy needs targets from 0 to 1, but y holds {strays[0]:g}. "
                "Renumber two classes with ann.LabelEncoder. For more, use ann.CrossEntropy()."
            )
        return y


class CrossEntropy(Loss):
    """The loss for choosing one class of several: -log of the right class's softmax probability.

    y is a label from 0 to classes - 1 for each example, or a row of probabilities.

    >>> ann.CrossEntropy()([[1000.0, 0.0]], [1])
    (1000.0, array([[ 1., -1.]]))
    """

    takes_logits = True

    def evaluate(self, z: Array, y: Array) -> ValueAndGradient:
        log_p = log_softmax(z)
        return average(-y * log_p, slopes=np.exp(log_p) - y, count=len(y))

    def targets(self, y: ArrayLike, outputs: Array) -> Array:
        if outputs.shape[-1] == 1:
            raise ValueError(
                "The softmax of one output is always 1, so cross-entropy could teach it nothing. "
                "For yes or no, use binary cross-entropy: ann.BinaryCrossEntropy(). "
                "For a quantity, use ann.MeanSquaredError()."
            )
        y = labels_to_rows(y, outputs)
        if (y < 0).any() or np.abs(y.sum(axis=-1) - 1).max() > 1e-4:
            raise ValueError(
                "Each row of y must be probabilities that add up to 1. For several labels at once, "
                "use ann.BinaryCrossEntropy(). For quantities, use ann.MeanSquaredError()."
            )
        return y


class Hinge(Loss):
    """The mean of max(0, 1 - yz), with y = +1 for yes and -1 for no. A label of 0 also means no.

    With several outputs and class labels, each output tells its own class from all the rest.

    >>> ann.Hinge()([2.0, 0.5], [1, -1])
    (0.75, array([0. , 0.5]))
    """

    takes_logits = True

    def evaluate(self, z: Array, y: Array) -> ValueAndGradient:
        shortfall = relu(1 - y * z)
        return average(shortfall, slopes=np.where(shortfall > 0, -y, 0))

    def targets(self, y: ArrayLike, outputs: Array) -> Array:
        y = labels_to_rows(y, outputs)
        if not (np.isin(y, (0, 1)).all() or np.isin(y, (-1, 1)).all()):
            raise ValueError(
                f"The hinge loss needs labels 0 and 1, or -1 and 1, but y holds {np.unique(y)[:5]}."
                " For more than two classes, give the network one output for each."
            )
        return np.where(y > 0, 1, -1).astype(y.dtype)
