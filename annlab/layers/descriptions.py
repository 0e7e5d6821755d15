"""Layers as plain data, which is how a saved network holds them."""

import dataclasses
from typing import Any

import numpy as np

from annlab.activations import ACTIVATIONS, Softmax
from annlab.layer import Layer
from annlab.layers.convolution import Conv2D
from annlab.layers.dense import Dense
from annlab.layers.dropout import Dropout
from annlab.layers.normalization import BatchNorm, LayerNorm
from annlab.layers.pooling import AveragePool2D, Flatten, MaxPool2D
from annlab.layers.recurrent import LSTM, Recurrent

KINDS: list[Any] = [
    *(Dense, Dropout, BatchNorm, LayerNorm, Softmax, *ACTIVATIONS.values()),
    *(Conv2D, MaxPool2D, AveragePool2D, Flatten, Recurrent, LSTM),
]


def describe(layer: Layer) -> dict[str, Any]:
    if type(layer) not in KINDS or not dataclasses.is_dataclass(layer):
        raise ValueError(
            f"{layer!r} is a layer of your own, and a saved network holds no code. Keep the "
            "weights with np.save('weights.npy', net.state). To get them back, build the same "
            "network and write net.state[...] = np.load('weights.npy')."
        )
    names = [field.name for field in dataclasses.fields(layer) if field.name != "initializer"]
    settings = {name: np.asarray(getattr(layer, name)).tolist() for name in names}
    return {"kind": type(layer).__name__, "settings": settings}


def make_layer(description: dict[str, Any]) -> Layer:
    kinds = {kind.__name__: kind for kind in KINDS}
    return kinds[description["kind"]](**description["settings"])
