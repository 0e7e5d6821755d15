"""The settings of a run, checked once and with their gaps filled, so that the loop stays short."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count, require_instance
from annlab._support.speed import keep_freed_memory
from annlab.layers.normalization import BatchNorm
from annlab.losses import Loss
from annlab.network import Network
from annlab.optimizers import Optimizer
from annlab.regularizers import Penalty
from annlab.schedules import Schedule

Augmentation = Callable[[Array, "np.random.Generator"], Array]


class Plan:
    def __init__(
        self,
        network: Network,
        x: Array,
        *,
        loss: Loss,
        optimizer: Optimizer,
        batch_size: int | None,
        shuffle: bool,
        penalty: Penalty | None,
        schedule: Callable[[float], float] | None,
        augment: Augmentation | None,
        seed: int,
        on_batch: Callable[[float], None] | None,
    ) -> None:
        self.batch_size = len(x) if batch_size is None else batch_size
        require_count(self.batch_size, "batch_size")
        require_instance(optimizer, Optimizer, "optimizer=ann.Adam(0.001)")
        for option, kind, example in [
            (penalty, Penalty, "penalty=ann.L2(0.01)"),
            (schedule, Callable, "schedule=ann.CosineDecay(10)"),
            (augment, Callable, "augment=ann.Distort(shift=2)"),
        ]:
            if option is not None:
                require_instance(option, kind, example)
        check_batch_norm(network, x, self.batch_size)
        self.loss, self.optimizer, self.shuffle = loss, optimizer.fresh(), shuffle
        self.penalty, self.augment = penalty, augment
        self.schedule = schedule or Schedule()
        self.on_batch = on_batch or (lambda t: None)
        self.rng = np.random.default_rng(seed)
        for layer, rng in zip(network.layers, self.rng.spawn(len(network.layers)), strict=True):
            layer.rng = rng
        keep_freed_memory()

    def augmented(self, x: Array) -> Array:
        return self.augment(x, self.rng).astype(x.dtype, copy=False) if self.augment else x


def check_batch_norm(network: Network, x: Array, batch_size: int) -> None:
    outputs = zip(network.layers, network.layer_outputs(x[:1]), strict=True)
    normalises_rows = any(isinstance(layer, BatchNorm) and a.ndim < 4 for layer, a in outputs)
    if normalises_rows and min(batch_size, len(x)) == 1:
        raise ValueError(
            "Batch normalisation turns a batch of one example into zeros. "
            "Use a larger batch_size, or ann.LayerNorm."
        )
