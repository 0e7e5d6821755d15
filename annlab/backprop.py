"""Backpropagation: the gradient for every parameter, from one pass forward and one pass back."""

from collections.abc import Callable
from typing import Any

from annlab._support.arrays import Array
from annlab.losses import ValueAndGradient
from annlab.network import Network

LossFunction = Callable[[Array, Array], ValueAndGradient]


def backprop(network: Network, loss: LossFunction, x: Array, y: Array) -> Any:
    """Return the mean loss on the batch (x, y), and leave its gradient in `network.gradient`.

    >>> net = ann.MLP([1, 1])
    >>> net.theta[:] = [2, 0]  # The weight, then the bias.
    >>> ann.backprop(net, ann.MeanSquaredError(), np.array([[3.0]]), np.array([5.0]))
    1.0
    >>> net.gradient
    array([6., 2.], dtype=float32)
    """
    a = x
    for layer in network.layers:
        a = layer.forward(a)

    cost, g = loss(a, y)

    for layer in reversed(network.layers[1:]):
        g = layer.backward(g)
    network.layers[0].backward_to_parameters(g)
    return cost
