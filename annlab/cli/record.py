"""annlab's best recipe for MNIST: one convolutional network. `annlab record` trains it."""

import contextlib
import time
from pathlib import Path

import numpy as np

import annlab as ann

EPOCHS = 40


def build_network() -> ann.Network:
    """Return three convolutions and two dense layers, for images shaped (n, 1, 28, 28)."""
    # Pooling comes straight after a convolution, so the next two layers do a quarter of the work.
    return ann.Network([
        ann.Conv2D(1, 32, 5), ann.MaxPool2D(2), ann.BatchNorm(32), ann.ReLU(),
        ann.Conv2D(32, 64, 3), ann.BatchNorm(64), ann.ReLU(),
        ann.Conv2D(64, 64, 3), ann.MaxPool2D(2), ann.BatchNorm(64), ann.ReLU(),
        ann.Flatten(),
        ann.Dense(64 * 4 * 4, 256), ann.BatchNorm(256), ann.ReLU(),
        ann.Dense(256, 10),
    ])  # fmt: skip


def train_network(network: ann.Network, digits: ann.Dataset, epochs: int = EPOCHS) -> ann.History:
    """Train on freshly distorted digits, with softened labels and a rate that falls to zero."""
    smoothing = 0.1  # This share of each label is spread over all ten digits.
    targets = (1 - smoothing) * ann.one_hot(digits.y, 10) + smoothing / 10
    return ann.train(
        network,
        ann.Dataset(digits.x, targets),
        optimizer=ann.Adam(0.003, weight_decay=0.03),
        schedule=ann.CosineDecay(epochs, warmup=epochs / 20),
        augment=ann.Distort(shift=2, rotation=12, zoom=0.12, elastic=0.8),
        epochs=epochs,
        batch_size=64,
    )


def main(out: Path | None = None) -> None:
    """Train on all 60,000 digits, save the network to `out` if given, and print the test score."""
    if out is not None and out.exists():
        raise FileExistsError(f"{out} exists already. Choose another name, or move that file.")
    if out is not None and not out.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {out.parent}. Make it, or choose another.")
    training, validation, test = ann.datasets.mnist(images=True)
    # The validation digits have done their job of choosing the recipe, so they can teach too.
    digits = ann.Dataset(
        np.concatenate([training.x, validation.x]), np.concatenate([training.y, validation.y])
    )
    network, started = build_network(), time.perf_counter()
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C saves and scores what there is so far.
        train_network(network, digits, EPOCHS)
    minutes = (time.perf_counter() - started) / 60
    print(f"Trained for {network.journey.epochs} of {EPOCHS} epochs in {minutes:.1f} minutes.")
    if out is not None:
        network.save(out)
    wrong = np.count_nonzero(network.classify(test.x) != test.y)
    print(f"Test accuracy: {1 - wrong / len(test):.2%}, with {wrong} of {len(test):,} wrong.")
