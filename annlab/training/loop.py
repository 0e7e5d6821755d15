"""The training loop itself: shuffle, cut into batches, backpropagate, step, and go round again."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count, require_instance
from annlab._support.speed import keep_freed_memory
from annlab._support.stacks import plain
from annlab.backprop import backprop
from annlab.dataset import Dataset
from annlab.losses import Loss
from annlab.network import Network
from annlab.optimizers import Optimizer
from annlab.regularizers import Penalty
from annlab.training.preparation import check_batch_norm, prepare

Augmentation = Callable[[Array, "np.random.Generator"], Array]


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
    """Train for one more epoch each time you ask, and yield its mean loss. `train` is built on it.

    >>> net, data = ann.MLP([2, 8, 2]), ann.datasets.moons(100)
    >>> epochs = ann.run_epochs(net, data, loss=ann.CrossEntropy(), optimizer=ann.SGD(0.1))
    >>> next(epochs) > next(epochs)
    True
    """
    x, y = prepare(network, data, loss)
    n = len(x)
    size = n if batch_size is None else batch_size
    require_count(size, "batch_size")
    require_instance(optimizer, Optimizer, "optimizer=ann.Adam(0.001)")
    check_batch_norm(network, x, size)
    keep_freed_memory()
    optimizer = optimizer.fresh()
    rng = np.random.default_rng(seed)
    for layer, own_rng in zip(network.layers, rng.spawn(len(network.layers)), strict=True):
        layer.rng = own_rng

    @np.errstate(all="ignore")  # An overflow shows in the loss, where `train` explains it.
    def one_epoch(epoch: int) -> Any:
        order = rng.permutation(n) if shuffle else np.arange(n)
        total: Any = np.zeros(network.stack)[()]
        for start in range(0, n, size):
            rows = order[start : start + size]
            inputs, targets = x.take(rows, axis=0), y.take(rows, axis=0)
            if augment:
                inputs = augment(inputs, rng).astype(x.dtype, copy=False)
            total += len(rows) * backprop(network, loss.evaluate, inputs, targets)
            if penalty:
                penalty.add_gradient(network)
            t = epoch + start / n
            optimizer.step(network.theta, network.gradient, float(schedule(t)) if schedule else 1)
            if on_batch:
                on_batch(t)
        return plain(total / n)

    for epoch in itertools.count():
        yield one_epoch(epoch)
