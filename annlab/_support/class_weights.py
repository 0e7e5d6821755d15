"""Making some classes count for more in a loss."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from annlab._support.arrays import Array, as_numbers
from annlab._support.checks import require_between

ClassWeights = str | Mapping[Any, float] | Sequence[float] | Array
Evaluate = Callable[[Array, Array], tuple[Any, Array]]


def classes_of(targets: Array) -> Array:
    if targets.shape[1] == 1:
        return (targets[:, 0] > 0.5).astype(int)
    if ((targets > 0.5).sum(axis=1) > 1).any():
        raise ValueError("Class weights need one class for each example, and some have several.")
    return targets.argmax(axis=1)


def as_list(weights: ClassWeights, counts: Array, names: Sequence[Any] | None = None) -> Array:
    """Return a weight for each class, given the number of examples in each."""
    names = list(names or range(len(counts)))
    if isinstance(weights, str):
        if weights != "balanced":
            raise ValueError(
                f'class_weights is "balanced", a list or a dictionary, not {weights!r}.'
            )
        return counts.sum() / (np.count_nonzero(counts) * np.maximum(counts, 1))
    if isinstance(weights, Mapping) or hasattr(weights, "iloc"):
        by_name: dict[Any, float] = dict(weights)  # type: ignore[arg-type]
        if strays := [name for name in by_name if name not in names]:
            raise ValueError(
                f"class_weights names {strays[0]!r}, and the classes are {names[:10]}."
            )
        weights = [by_name.get(name, 1) for name in names]
    require_between(weights, "A class's weight", 0)
    if (numbers := as_numbers(weights, "class_weights")).shape != counts.shape:
        raise ValueError(f"class_weights needs one weight for each of the {len(counts)} classes.")
    return numbers


def count_classes(loss: Any, targets: Array) -> Any:
    if loss.class_weights is None:
        return 0
    if not loss.takes_logits:
        raise ValueError(f"{type(loss).__name__} has no classes to weigh. Leave out class_weights.")
    return np.bincount(classes_of(targets), minlength=max(targets.shape[1], 2))


def with_class_weights(loss: Any, counts: Any, names: Sequence[Any] | None = None) -> Evaluate:
    """Return the loss's `evaluate`, with its class weights if it has any."""
    if loss.class_weights is None:
        return loss.evaluate
    if names is None and isinstance(loss.class_weights, Mapping) and -1 in loss.class_weights:
        names = [-1, 1]
    return partial(weighted, loss.evaluate, as_list(loss.class_weights, counts, names))


def weighted(evaluate: Evaluate, weights: Array, outputs: Array, y: Array) -> tuple[Any, Array]:
    """Return the mean of weight × loss. Taking a class at a time makes this work for any loss."""
    value, gradient, classes = np.zeros(outputs.shape[:-2]), np.zeros_like(outputs), classes_of(y)
    for label in np.unique(classes):
        rows = classes == label
        share = float(weights[label] * rows.mean())
        mean, slopes = evaluate(outputs[..., rows, :], y[rows])
        value, gradient[..., rows, :] = value + share * mean, share * slopes
    return value, gradient
