"""Networks as files: a NumPy .npz archive with a JSON header, and never a pickle."""

import dataclasses
import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from annlab.activations import ACTIVATIONS, Softmax
from annlab.drafts import draft_of
from annlab.layers.convolution import Conv2D
from annlab.layers.dense import Dense
from annlab.layers.dropout import Dropout
from annlab.layers.layer import Layer, Parameter
from annlab.layers.normalization import BatchNorm, LayerNorm
from annlab.layers.pooling import AveragePool2D, Flatten, MaxPool2D
from annlab.layers.recurrent import LSTM, Recurrent
from annlab.network import Network

FORMAT, VERSION = "annlab-network", 1
KINDS: list[Any] = [
    *(Dense, Dropout, BatchNorm, LayerNorm, Softmax, *ACTIVATIONS.values()),
    *(Conv2D, MaxPool2D, AveragePool2D, Flatten, Recurrent, LSTM),
]


def save(network: Network, path: str | os.PathLike[str]) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "layers": [describe(layer) for layer in network.layers],
        "copies": network.stack[0] if network.stack else None,
        "dtype": network.dtype.name,
        "classes": network.classes,
    }
    arrays: dict[str, Any] = {name: p.value for name, p in named_parameters(network).items()}
    with draft_of(Path(path)) as draft, draft.open("wb") as file:
        np.savez(file, header=json.dumps(header), **arrays)


def load(path: str | os.PathLike[str]) -> Network:
    """Read a network that its `save` method wrote.

    >>> ann.MLP([2, 3, 1]).save("tiny.npz")
    >>> ann.load("tiny.npz").layers
    [Dense(inputs=2, units=3), ReLU(), Dense(inputs=3, units=1)]
    """
    with open(path, "rb") as file:
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                header = json.loads(str(archive["header"]))
                if header["format"] != FORMAT or (archive.zip and archive.zip.testzip()):
                    raise ValueError("The format's name or a checksum is wrong.")
                if header["version"] <= VERSION:
                    return rebuild(header, archive)
        except Exception as error:  # Damage can surface as almost any kind of error.
            raise ValueError(
                f"{path} is damaged, or is not a network that annlab saved. "
                "Check the name, or save the network again with net.save(...)."
            ) from error
    raise ValueError(
        f"{path} is in format version {header['version']}, and this annlab reads up to "
        f"version {VERSION}. Upgrade annlab to open it."
    )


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


def rebuild(header: dict[str, Any], archive: Any) -> Network:
    kinds = {kind.__name__: kind for kind in KINDS}
    layers = [kinds[layer["kind"]](**layer["settings"]) for layer in header["layers"]]
    network = Network(layers, copies=header["copies"], dtype=header["dtype"])
    network.classes = header["classes"]
    for name, parameter in named_parameters(network).items():
        value = archive[name]
        if (value.shape, value.dtype.name) != (parameter.value.shape, network.dtype.name):
            raise ValueError(f"{name} is {value.dtype}, shaped {value.shape}")
        parameter.value = value
    return network


def named_parameters(network: Network) -> dict[str, Parameter]:
    return {
        f"{number}.{name}": parameter
        for number, layer in enumerate(network.layers)
        for name, parameter in layer.parameters().items()
    }
