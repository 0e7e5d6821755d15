"""One network of the playground, trained an epoch at a time."""

from typing import Any

import numpy as np

from annlab.live.script import count_classes, set_up
from annlab.live.settings import Settings
from annlab.network import Network
from annlab.training.loop import run_epochs
from annlab.training.preparation import prepare
from annlab.training.run import Run, divergence

MOST_EPOCHS = 5000


class Runner:
    def __init__(self, settings: Settings) -> None:
        made: dict[str, Any] = {}
        exec(set_up(settings), made)  # Each setting has been checked against its own short list.
        self.settings, self.classes = settings, count_classes(settings)
        self.network: Network = made["net"]
        self.parts, self.features = made["parts"], made["features"]
        training, options = made["training"], made["settings"]
        self.optimizer, self.rules = options["optimizer"], [made["stop"]] if made["stop"] else []
        self.losses = run_epochs(self.network, training, **options)
        self.loss = options["loss"]
        self.validation = prepare(self.network, made["validation"], self.loss)
        self.run = Run(self.network, keep_best=bool(self.rules))
        self.history = self.run.history
        self.ending = ""

    @np.errstate(all="ignore")  # An overflow is explained in `ending`.
    def advance(self) -> None:
        if self.ending:
            return
        training_loss, (x, y) = next(self.losses), self.validation
        self.run.record(training_loss, self.loss.evaluate(self.network(x), y)[0])
        if self.history.diverged:
            self.ending = f"{divergence(self.history, self.optimizer)} Shown: the last good epoch."
        elif self.run.should_stop(self.rules):
            self.ending = f"Stopped early, and went back to epoch {self.history.kept_epoch}."
        elif self.history.epochs == MOST_EPOCHS:
            self.ending = f"Stopped at the playground's limit of {MOST_EPOCHS:,} epochs."
        if self.ending:
            self.network.state[...] = self.run.kept
