"""Everything that can be checked before the first training step, so that no step has to."""

import numpy as np

from annlab._support.arrays import Array, as_finite
from annlab._support.checks import check_batch, require_instance
from annlab.activations import Sigmoid, Softmax
from annlab.dataset import Dataset, require_dataset
from annlab.losses import Hinge, Loss
from annlab.network import Network


def prepare(network: Network, data: Dataset, loss: Loss) -> tuple[Array, Array]:
    """Return x and y in the form that the network and the loss need, or say what is wrong."""
    require_dataset(data)
    require_instance(loss, Loss, "loss=ann.CrossEntropy()")
    last = network.layers[-1]
    if loss.takes_logits and isinstance(last, Softmax | Sigmoid):
        raise ValueError(
            f"{type(loss).__name__} takes logits, but the network ends with {last!r}, which "
            "would squash them first. Remove that layer."
        )
    x = as_finite(data.x, "x", network.dtype)
    check_batch(x)
    output = network(x[:1]).shape[len(network.stack) + 1 :]
    if len(output) != 1:
        raise ValueError(
            f"The network's output for one example has shape {output}, and a loss needs a row. "
            "End it with ann.Flatten() or ann.Dense."
        )
    y = data.y
    if loss.takes_logits and y.dtype.kind in "UTO" and any(isinstance(v, str) for v in y.flat):
        y = number_the_classes(network, y, outputs=output[0])
    targets = loss.targets(y, np.empty((len(x), *output), network.dtype))
    if isinstance(loss, Hinge) and output == (1,) and np.any(y == -1):
        network.classes = [-1, 1]
    return x, targets


def number_the_classes(network: Network, labels: Array, outputs: int) -> Array:
    """Replace text labels by numbers. The network keeps the names, for `classify`."""
    names = labels.ravel().tolist()
    if gaps := [row for row, name in enumerate(names) if not isinstance(name, str)]:
        raise ValueError(f"y[{gaps[0]}] is {names[gaps[0]]!r} among text labels. Fix or drop it.")
    classes = network.classes or sorted(set(names))
    if len(classes) != max(outputs, 2):
        raise ValueError(
            f"y has {len(classes)} classes, {classes[:10]}, and the network {outputs} outputs. "
            "Give the last layer one unit for each class."
        )
    if strays := set(names) - set(classes):
        raise ValueError(
            f"The label {min(strays)!r} is not among the network's classes, {classes[:10]}. "
            "Check its spelling, or train a new network on data that includes it."
        )
    network.classes = classes
    return np.reshape([classes.index(name) for name in names], labels.shape)
