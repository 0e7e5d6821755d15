"""One run of training: its record, its best weights, and whether it has ended."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from annlab._support.checks import require_instance
from annlab._support.stacks import plain
from annlab.dataset import Dataset
from annlab.losses import Loss
from annlab.network import Network
from annlab.optimizers import Optimizer
from annlab.training.history import History
from annlab.training.loop import epoch_after_epoch
from annlab.training.plan import Plan
from annlab.training.preparation import Prepared
from annlab.training.stopping import EarlyStopping, StoppingRule


class DivergenceError(ArithmeticError):
    """Training overflowed. `history` holds the run up to that point."""

    def __init__(self, message: str, history: History | None = None) -> None:
        super().__init__(message)
        self.history = history


class Run:
    """Each yes or no here has an entry for each member of a stack. `settings` go to the loop."""

    def __init__(
        self,
        network: Network,
        data: Dataset,
        *,
        loss: Loss,
        optimizer: Optimizer,
        validation: Dataset | None,
        stop: StoppingRule | Sequence[StoppingRule] | None,
        watch: Callable[[Network], Any] | None = None,
        **settings: Any,
    ) -> None:
        self.rules: Any = stop if isinstance(stop, list | tuple) else [] if stop is None else [stop]
        if watch is not None:
            require_instance(watch, Callable, "watch=lambda net: net(x)")
        for rule in self.rules:
            require_instance(rule, Callable, "stop=ann.EarlyStopping(5)")
        self.keep_best = any(isinstance(rule, EarlyStopping) for rule in self.rules)
        if self.keep_best and validation is None:
            raise ValueError(
                "Early stopping watches the validation loss. Pass validation= as well."
            )
        self.data = Prepared(network, data, loss)
        self.validation = None if validation is None else self.data.validation(validation)
        self.network, self.optimizer, self.watch = network, optimizer, watch
        self.epochs = epoch_after_epoch(self.data, Plan(self.data, optimizer=optimizer, **settings))
        self.history = network.history = History()
        self.kept = network.state.copy()
        self.running: Any = np.ones(network.stack, bool)
        self.lowest = np.full(network.stack, np.inf)
        self.started = time.perf_counter()

    @property
    def has_stopped(self) -> bool:
        return not self.running.any()

    def advance(self) -> None:
        """Train for one epoch, note how it went, and ask the stopping rules."""
        training_loss = next(self.epochs)
        with np.errstate(all="ignore"):
            self.record(training_loss, self.validation_loss())
        if np.all(self.history.diverged):
            raise divergence(self.history, self.optimizer)
        if self.watch:
            self.history.watched.append(self.watch(self.network))
        for rule in self.rules:
            self.running = self.running & np.logical_not(rule(self.history))

    def finish(self) -> None:
        """Give the network the weights that are to be kept."""
        history, overflowed = self.history, ~np.isfinite(self.network.state).all(axis=-1)
        # What the optimiser remembers of a lost run would spoil the next one.
        self.optimizer.remembered.forget(overflowed | history.diverged | (history.kept_epoch == 0))
        self.network.state = self.kept

    def validation_loss(self) -> Any:
        if self.validation is None:
            return None
        x, y = self.validation
        return self.data.loss(self.network(x), y)[0]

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
