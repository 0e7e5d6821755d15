"""The multilayer perceptron: the usual way to put dense layers together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from annlab import activations
from annlab._support.checks import look_up
from annlab.initializers import Initializer
from annlab.layer import Layer
from annlab.layers.dense import Dense
from annlab.layers.dropout import Dropout
from annlab.layers.normalization import BatchNorm, LayerNorm
from annlab.network import Network

NORMALIZATIONS = {"batch": BatchNorm, "layer": LayerNorm}


class MLP(Network):
    """Dense layers of the given sizes, inputs first, with an activation after each hidden one.

    The last layer has no activation, so a classifier returns logits. Unless `initializer` says
    otherwise, weights that feed a ReLU or its kin start as "he", and the rest as "glorot".
    `normalization` is "batch" or "layer". The other arguments are those of `Network`.

    >>> ann.MLP([784, 128, 10], activation="relu", seed=0).layers
    [Dense(inputs=784, units=128), ReLU(), Dense(inputs=128, units=10)]
    >>> ann.MLP([2, 8, 3], copies=4, seed=range(4))(np.zeros((5, 2))).shape
    (4, 5, 3)
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activation: str = "relu",
        *,
        initializer: str | Initializer | None = None,
        normalization: str | None = None,
        dropout: ArrayLike = 0.0,
        seed: int | Sequence[int] = 0,
        copies: int | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        if not hasattr(sizes, "__len__") or len(sizes) < 2:
            raise ValueError(
                f"sizes lists the inputs, any hidden layers and the outputs, as in [784, 128, 10], "
                f"but it is {sizes!r}."
            )
        look_up(activation, activations.ACTIVATIONS, "activation")
        suited = "he" if activation in ("relu", "leaky_relu", "softplus") else "glorot"
        layers: list[Layer] = []
        for inputs, units in pairwise(sizes[:-1]):
            layers.append(Dense(inputs, units, initializer or suited))
            if normalization:
                layers.append(look_up(normalization, NORMALIZATIONS, "normalization")(units))
            layers.append(activations.activation(activation))
            if np.any(dropout):
                layers.append(Dropout(dropout))
        layers.append(Dense(sizes[-2], sizes[-1], initializer or "glorot"))
        super().__init__(layers, seed=seed, copies=copies, dtype=dtype)
