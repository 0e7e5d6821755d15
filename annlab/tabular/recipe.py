"""The default way to fit a table: an ensemble of small networks, one for each fold.

Each network stops early on its own fold, so between them they learn from every row. Each is
trained at several strengths of the L2 penalty, and the strength that validates best is kept.
"""

import math
from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array
from annlab.data.splitting import k_fold
from annlab.dataset import Dataset
from annlab.losses import Loss
from annlab.mlp import MLP
from annlab.network import Network
from annlab.optimizers import Adam
from annlab.regularizers import L2
from annlab.training.history import History
from annlab.training.stopping import EarlyStopping
from annlab.training.train import train

FOLDS = 5
HIDDEN = (128,)
RATE = 0.02
# Each is divided by the number of rows, since more data needs less of a penalty.
STRENGTHS = (0.1, 1.0, 10.0)
BATCHES = 8  # An epoch has about this many, unless that would make them very large or small.
MAX_EPOCHS = 200
PATIENCE = 20


@dataclass
class Ensemble:
    """`held_out[i]` is the output for row i of the one network that did not learn from it."""

    network: Network
    strength: float
    histories: list[History]
    held_out: Array


def fit_ensemble(data: Dataset, outputs: int, loss: Loss, seed: int, progress: bool) -> Ensemble:
    sizes = [data.x.shape[1], *HIDDEN, outputs]
    strengths = np.array(STRENGTHS) / len(data)
    batch_size = int(np.clip(math.ceil(len(data) / BATCHES), 16, 256))
    held_out = np.empty((len(strengths), len(data), outputs), np.float32)
    stacks, histories = [], []
    folds = k_fold(Dataset(np.arange(len(data)), data.y), FOLDS, seed=seed)
    for fold, (learn, check) in enumerate(folds):
        stack = MLP(sizes, copies=len(strengths), seed=seed * FOLDS + fold)
        history = train(
            stack, data[learn.x], loss=loss, optimizer=Adam(RATE), penalty=L2(strengths),
            epochs=MAX_EPOCHS, batch_size=batch_size, validation=data[check.x],
            stop=EarlyStopping(PATIENCE), seed=seed, progress=progress,
        )  # fmt: skip
        held_out[:, check.x] = stack(data.x[check.x])
        stacks.append(stack)
        histories.append(history)
    best = int(np.argmin(loss(held_out, data.y)[0]))
    network = MLP(sizes, copies=FOLDS)
    network.state[...] = [stack.state[best] for stack in stacks]
    curves = [history_of(best, history) for history in histories]
    return Ensemble(network, float(strengths[best]), curves, held_out[best])


def history_of(member: int, history: History) -> History:
    loss, validation = np.array([history.loss, history.validation_loss])[..., member]
    ran = ~np.isnan(loss)
    kept = int(history.kept_epoch[member])
    return History(loss[ran].tolist(), validation[ran].tolist(), kept_epoch=kept)
