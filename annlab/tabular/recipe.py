"""The default way to fit a table: an ensemble of small networks, one for each fold.

Each network stops early on its own fold, so between them they learn from every row. Each is
trained at several strengths of the L2 penalty, and the strength that validates best is kept.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab.dataset import Dataset
from annlab.losses import Loss
from annlab.mlp import MLP
from annlab.network import Network
from annlab.optimizers import Adam
from annlab.regularizers import L2
from annlab.schedules import CosineDecay
from annlab.training.history import History
from annlab.training.stopping import EarlyStopping
from annlab.training.train import train

HIDDEN = (128,)
RATE = 0.02
NARROW = 64  # With more active inputs than this, each weight needs smaller steps.
# Each is divided by the number of rows, since more data needs less of a penalty.
STRENGTHS = (0.1, 1.0, 10.0)
BATCHES = 8  # An epoch has about this many, unless that would make them very large or small.
MAX_EPOCHS = 200
PATIENCE = 20
LONG_EPOCH = 40  # With more batches than this, fewer epochs are needed.
LARGE = 1_000_000  # Rows times inputs.


@dataclass
class Ensemble:
    """`held_out[i]` is the output for row i of the one network that did not learn from it."""

    network: Network
    strength: float
    histories: list[History]
    held_out: Array


class Recipe:
    """`folds` holds the places in `data` of each fold's rows."""

    def __init__(
        self, data: Dataset, folds: list[Array], outputs: int, loss: Loss, seed: int, progress: bool
    ) -> None:
        self.data, self.folds, self.outputs, self.loss, self.seed = data, folds, outputs, loss, seed
        self.strengths = np.array(STRENGTHS) / len(data)
        active = float(np.linalg.norm(data.x)) ** 2 / len(data)  # One-hot inputs count as one.
        self.rate = RATE * NARROW / max(active, NARROW)
        batch_size = int(np.clip(math.ceil(len(data) / BATCHES), 16, 256))
        self.share = max(min(1, LONG_EPOCH * batch_size / len(data)), 0.2)
        self.train = partial(train, loss=loss, batch_size=batch_size, seed=seed, progress=progress)

    def fit_fold(self, sizes: list[int], fold: int) -> tuple[Network, History]:
        """Train a network at each strength, and stop each by the rows of this fold."""
        learn = np.concatenate(self.folds[:fold] + self.folds[fold + 1 :])
        stack = MLP(sizes, copies=len(STRENGTHS), seed=self.seed * len(self.folds) + fold)
        return stack, self.train(
            stack, self.data[learn], optimizer=Adam(self.rate), penalty=L2(self.strengths),
            epochs=math.ceil(MAX_EPOCHS * self.share), validation=self.data[self.folds[fold]],
            stop=[EarlyStopping(math.ceil(PATIENCE * self.share)), self.is_solved],
        )  # fmt: skip

    def is_solved(self, history: History) -> Any:
        """On a large table, the last thousandth of the loss is not worth the wait."""
        return (self.data.x.size > LARGE) & (history.validation_loss[-1] < 1e-3)

    def ensemble(self) -> Ensemble:
        data, sizes = self.data, [self.data.x.shape[1], *HIDDEN, self.outputs]
        fits = [self.fit_fold(sizes, fold) for fold in range(len(self.folds))]
        held_out = np.empty((len(STRENGTHS), len(data), self.outputs), np.float32)
        for (stack, _), check in zip(fits, self.folds, strict=True):
            held_out[:, check] = stack(data.x[check])
        best = int(np.argmin(self.loss(held_out, data.y)[0]))
        network = MLP(sizes, copies=len(fits))
        network.state[...] = [stack.state[best] for stack, _ in fits]
        curves = [history_of(best, history) for _, history in fits]
        return Ensemble(network, float(self.strengths[best]), curves, held_out[best])

    def linear_model(self) -> Network:
        """Choose the strength and the epochs on one fold, and then learn from every row."""
        sizes = [self.data.x.shape[1], self.outputs]
        _, history = self.fit_fold(sizes, 0)
        best = int(np.argmin(np.nanmin(history.validation_loss, axis=0)))
        network, epochs = MLP(sizes, copies=1, seed=self.seed), int(history.kept_epoch[best])
        self.train(
            network, self.data, optimizer=Adam(self.rate), penalty=L2(self.strengths[best]),
            epochs=epochs, schedule=CosineDecay(epochs),
        )  # fmt: skip
        return network


def history_of(member: int, history: History) -> History:
    loss, validation = np.array([history.loss, history.validation_loss])[..., member]
    ran = ~np.isnan(loss)
    kept = int(history.kept_epoch[member])
    return History(loss[ran].tolist(), validation[ran].tolist(), kept_epoch=kept)
