"""One run of training: its record, its best weights, and whether it has ended."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from annlab._support.stacks import plain
from annlab.network import Network
from annlab.optimizers import Optimizer
from annlab.training.history import History
from annlab.training.stopping import StoppingRule


class DivergenceError(ArithmeticError):
    """Training overflowed. `history` holds the run up to that point."""

    def __init__(self, message: str, history: History | None = None) -> None:
        super().__init__(message)
        self.history = history


class Run:
    """The book-keeping of a run. Each yes or no in it has an entry for each member of a stack."""

    def __init__(self, network: Network, keep_best: bool) -> None:
        self.network, self.keep_best = network, keep_best
        self.history = History()
        self.kept = network.state.copy()
        self.running: Any = np.ones(network.stack, bool)
        self.lowest = np.full(network.stack, np.inf)
        self.started = time.perf_counter()

    def record(self, loss: Any, validation_loss: Any) -> None:
        history, state = self.history, self.network.state
        score = loss if validation_loss is None else validation_loss
        finite = np.isfinite(loss + score) & np.isfinite(state).all(axis=-1)
        history.diverged = plain(history.diverged | (self.running & ~finite))
        self.running = self.running & finite
        history.loss.append(plain(np.where(self.running, loss, np.nan)))
        if validation_loss is not None:
            history.validation_loss.append(plain(np.where(self.running, score, np.nan)))
        history.seconds.append(time.perf_counter() - self.started)

        keep = self.running & (score < self.lowest) if self.keep_best else self.running
        self.lowest = np.where(keep, score, self.lowest)
        np.copyto(self.kept, state, where=keep[..., None])
        history.kept_epoch = plain(np.where(keep, history.epochs, history.kept_epoch))

    def should_stop(self, rules: Sequence[StoppingRule]) -> bool:
        for rule in rules:
            self.running = self.running & np.logical_not(rule(self.history))
        return not self.running.any()

    def latest(self) -> str:
        if self.network.stack:
            return f"{self.running.sum()} networks running"
        validation = "".join(f", validation {v:.4f}" for v in self.history.validation_loss[-1:])
        return f"loss {self.history.loss[-1]:.4f}{validation}"


def divergence(history: History, optimizer: Optimizer) -> DivergenceError:
    rate = np.asarray(optimizer.learning_rate).min()
    return DivergenceError(
        f"Training diverged in epoch {history.epochs}: the numbers overflowed at learning rate "
        f"{rate:g}. Start again with a rate ten times smaller, and standardise the data.",
        history,
    )
