"""The training loop itself: shuffle, cut into batches, backpropagate, step, and go round again."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.stacks import plain
from annlab.backprop import backprop
from annlab.dataset import Dataset
from annlab.losses import Loss
from annlab.network import Network
from annlab.optimizers import Optimizer
from annlab.regularizers import Penalty
from annlab.training.plan import Augmentation, Plan
from annlab.training.preparation import Prepared


def one_epoch(network: Network, x: Array, y: Array, plan: Plan, epoch: int) -> Any:
    """Show the network every example once, a batch at a time, and return the mean loss."""
    order = plan.rng.permutation(len(x)) if plan.shuffle else np.arange(len(x))
    costs, sizes = [], []
    for start in range(0, len(x), plan.batch_size):
        rows = order[start : start + plan.batch_size]
        costs.append(backprop(network, plan.loss, plan.augmented(x[rows]), y[rows]))
        sizes.append(len(rows))
        if plan.penalty:
            plan.penalty.add_gradient(network)
        t = epoch + start / len(x)
        plan.optimizer.step(network.theta, network.gradient, plan.schedule(t))
        plan.on_batch(t)
    return np.average(costs, axis=0, weights=sizes)


def epoch_after_epoch(data: Prepared, plan: Plan) -> Iterator[Any]:
    for epoch in itertools.count():
        with np.errstate(all="ignore"):  # An overflow shows in the loss, where `train` explains it.
            mean_loss = one_epoch(data.network, data.x, data.y, plan, epoch)
        data.network.journey.epochs += 1
        yield plain(mean_loss)


def run_epochs(
    network: Network,
    data: Dataset,
    *,
    loss: Loss,
    optimizer: Optimizer,
    batch_size: int | None = 32,
    shuffle: bool = True,
    penalty: Penalty | None = None,
    schedule: Callable[[float], float] | None = None,
    augment: Augmentation | None = None,
    seed: int = 0,
    on_batch: Callable[[float], None] | None = None,
) -> Iterator[Any]:
    """Train for one more epoch each time you ask, and yield its mean loss.

    >>> net, data = ann.MLP([2, 8, 2]), ann.datasets.moons(100)
    >>> epochs = ann.run_epochs(net, data, loss=ann.CrossEntropy(), optimizer=ann.SGD(0.1))
    >>> next(epochs) > next(epochs)
    True
    """
    prepared = Prepared(network, data, loss)
    plan = Plan(
        prepared, optimizer=optimizer, batch_size=batch_size, shuffle=shuffle, penalty=penalty,
        schedule=schedule, augment=augment, seed=seed, on_batch=on_batch,
    )  # fmt: skip
    return epoch_after_epoch(prepared, plan)
