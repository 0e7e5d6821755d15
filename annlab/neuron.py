"""One artificial neuron."""

from numpy.typing import ArrayLike

from annlab import activations
from annlab._support.arrays import Array, as_finite


class Neuron:
    """A weighted sum of the inputs, plus a bias, passed through an activation function.

    >>> neuron = ann.Neuron(weights=[2, -1], bias=0.5, activation="relu")
    >>> neuron([[1, 1], [0, 3]])
    array([1.5, 0. ])
    """

    def __init__(self, weights: ArrayLike, bias: float = 0.0, activation: str = "sigmoid") -> None:
        self.w = as_finite(weights, "weights").flatten()
        self.b = float(bias)
        self.f = activations.activation(activation).function

    def weighted_sum(self, x: ArrayLike) -> Array:
        """Return z for one example (inputs,), or for a table of them (n, inputs)."""
        x = as_finite(x, "x")
        if x.shape[-1:] != self.w.shape:
            raise ValueError(
                f"This neuron has {self.w.size} weights, but x has shape {x.shape}. "
                f"Give it {self.w.size} inputs for each example, one example to a row."
            )
        return x @ self.w + self.b

    def __call__(self, x: ArrayLike) -> Array:
        return self.f(self.weighted_sum(x))
