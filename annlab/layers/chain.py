"""Layers made of other layers."""

from collections.abc import Iterable
from math import inf

from annlab._support.arrays import Array, Shape
from annlab._support.nesting import FixedList
from annlab.activations import Linear, ReLU, Sigmoid, Softmax, Softplus, Step, Tanh
from annlab.layer import Layer
from annlab.layers.assembly import output_shape, require_layers
from annlab.layers.dropout import Dropout
from annlab.layers.pooling import Flatten


class Chain(Layer):
    """Several layers as one: each one's output is the next one's input.

    >>> block = ann.Chain([ann.Dense(2, 3), ann.ReLU()])
    >>> block.forward(np.zeros((5, 2))).shape, list(block.parameters())
    ((5, 3), ['layers.0.W', 'layers.0.b'])
    """

    stackable = True
    fixed = ("layers",)

    def __init__(self, layers: Iterable[Layer]) -> None:
        self.layers = FixedList(require_layers(layers))

    def forward(self, x: Array) -> Array:
        for layer in self.layers:
            x = layer.forward(x)
        return x

    def backward(self, g: Array) -> Array:
        for layer in reversed(self.layers):
            g = layer.backward(g)
        return g

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.layers})"


class Residual(Layer):
    """x + chain(x), so that the layers need only learn a change to x.

    If they change its shape, give a `shortcut`, a layer or a list of them, to replace the plain x.

    >>> block = ann.Residual([ann.ReLU()])
    >>> block.forward(np.array([[-1.0, 2.0]]))
    array([[-1.,  4.]])
    """

    stackable = True
    fixed = ("chain", "shortcut")

    def __init__(
        self, layers: Iterable[Layer], shortcut: Layer | Iterable[Layer] | None = None
    ) -> None:
        self.chain = Chain(layers)
        self.shortcut = Chain([] if shortcut is None else shortcut)  # type: ignore[arg-type]

    @property
    def layers(self) -> list[Layer]:
        return self.chain.layers

    def forward(self, x: Array) -> Array:
        return self.shortcut.forward(x) + self.chain.forward(x)

    def backward(self, g: Array) -> Array:
        # x reaches the output by two paths, so its gradient is the sum of the two.
        return self.shortcut.backward(g) + self.chain.backward(g)

    def check(self, example: Shape) -> None:
        long, short = output_shape(self.chain, example), output_shape(self.shortcut, example)
        if long != short:
            raise ValueError(
                f"its layers give each example the shape {long}, and its shortcut {short}. "
                "Make them the same, with a layer such as shortcut=ann.Dense(inputs, units)."
            )

    def __repr__(self) -> str:
        shortcut = f", shortcut={self.shortcut.layers}" if self.shortcut.layers else ""
        return f"{type(self).__name__}({self.layers}{shortcut})"


def last_layer(layers: list[Layer]) -> Layer | None:
    """Return the layer that decides what range of numbers comes out."""
    for layer in reversed(layers):
        found = last_layer(layer.layers) if isinstance(layer, Chain) else layer
        if found and not isinstance(found, Dropout | Flatten | Linear):
            return found
    return None


def reach_of(layers: list[Layer]) -> tuple[float, float]:
    """Return the least and the greatest number that can come out of these layers."""
    match last_layer(layers):
        case Sigmoid() | Softmax() | Step():
            return 0, 1
        case ReLU() | Softplus():
            return 0, inf
        case Tanh():
            return -1, 1
    return -inf, inf
