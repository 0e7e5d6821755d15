"""The settings of a run, checked once and with their gaps filled, so that the loop stays short."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count, require_instance
from annlab._support.speed import keep_freed_memory
from annlab.layer import all_layers
from annlab.optimizers import Optimizer
from annlab.regularizers import Penalty
from annlab.schedules import Schedule
from annlab.training.preparation import Prepared
from annlab.training.rehearsal import rehearse

Augmentation = Callable[[Array, "np.random.Generator"], Array]


class Plan:
    def __init__(
        self,
        data: Prepared,
        *,
        optimizer: Optimizer,
        epochs: int = 1,
        batch_size: int | None = 32,
        shuffle: bool = True,
        penalty: Penalty | None = None,
        schedule: Callable[[float], float] | None = None,
        augment: Augmentation | None = None,
        seed: int = 0,
        on_batch: Callable[[float], None] | None = None,
    ) -> None:
        self.batch_size = len(data.x) if batch_size is None else batch_size
        require_count(self.batch_size, "batch_size")
        require_instance(optimizer, Optimizer, "optimizer=ann.Adam(0.001)")
        for option, kind, example in [
            (penalty, Penalty, "penalty=ann.L2(0.01)"),
            (schedule, Callable, "schedule=ann.CosineDecay(10)"),
            (augment, Callable, "augment=ann.Distort(shift=2)"),
        ]:
            if option is not None:
                require_instance(option, kind, example)
        network, layers = data.network, list(all_layers(data.network.layers))
        if network.parameters() and not network.theta.size:
            raise ValueError("Every parameter is frozen. Call unfreeze() on a layer to train it.")
        rehearse(data, self.batch_size)
        optimizer.remembered.mark(network.theta, optimizer)

        self.loss, self.optimizer, self.shuffle = data.loss, optimizer, shuffle
        self.penalty, self.augment = penalty, augment
        self.on_batch = on_batch or (lambda t: None)
        self.rng, *streams = network.journey.streams_for(seed, len(layers))
        for layer, rng in zip(layers, streams, strict=True):
            if "_keeps_rng" not in vars(layer):
                vars(layer)["rng"] = rng
        factor = schedule or Schedule()
        passed = network.journey.place_in(factor, epochs)
        self.schedule: Callable[[float], float] = lambda t: factor(passed + t)
        data.adopt()
        keep_freed_memory()

    def augmented(self, x: Array) -> Array:
        return self.augment(x, self.rng).astype(x.dtype, copy=False) if self.augment else x
