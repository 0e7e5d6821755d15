"""`train`: run the epochs, keep the record, and decide when to stop and which weights to keep."""

import itertools
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from annlab.arrays import plain, require_count
from annlab.dataset import Dataset
from annlab.epochs import Augmentation, run_epochs
from annlab.history import History
from annlab.losses import CrossEntropy, Loss
from annlab.network import Network
from annlab.optimizers import Adam, Optimizer
from annlab.preparation import prepare, require_instance
from annlab.progress import Progress
from annlab.regularizers import Penalty
from annlab.stopping import EarlyStopping, StoppingRule


class DivergenceError(ArithmeticError):
    """Training overflowed. `history` holds the run up to that point."""

    def __init__(self, message: str, history: History | None = None) -> None:
        super().__init__(message)
        self.history = history


def train(
    network: Network,
    data: Dataset,
    *,
    loss: Loss | None = None,
    optimizer: Optimizer | None = None,
    epochs: int = 10,
    batch_size: int | None = 32,
    validation: Dataset | None = None,
    stop: StoppingRule | Sequence[StoppingRule] | None = None,
    penalty: Penalty | None = None,
    schedule: Callable[[float], float] | None = None,
    augment: Augmentation | None = None,
    watch: Callable[[Network], Any] | None = None,
    shuffle: bool = True,
    seed: int = 0,
    progress: bool = True,
) -> History:
    """Train the network in place, and return the `History` of the run.

    - `loss` and `optimizer` default to `CrossEntropy()` and `Adam()`. The optimiser starts afresh
      at each call; to pause a run and go on, use `run_epochs`.
    - `batch_size` is 1 for stochastic descent, and None for the whole data set at once.
    - `stop` is a stopping rule, or a list of them, that may end the run before `epochs`.
    - `watch(network)` is called after each epoch, and its results are kept in `history.watched`.
    - `seed` decides the shuffling, the dropout and the augmentation.

    Ctrl-C ends the run as a stopping rule would. An overflow raises `DivergenceError`, and leaves
    the last good weights. In a stack it stops that member alone, and `history.diverged` marks it.

    >>> data = ann.datasets.moons(200, noise=0.1)
    >>> net = ann.MLP([2, 16, 2])
    >>> history = ann.train(net, data, optimizer=ann.Adam(0.03), epochs=40)
    >>> ann.accuracy(data.y, net.classify(data.x)) > 0.97
    True
    """
    require_count(epochs, "epochs")
    loss, optimizer = loss or CrossEntropy(), optimizer or Adam()
    rules: Any = stop if isinstance(stop, list | tuple) else [] if stop is None else [stop]
    require_instance(network, Network, "ann.MLP([2, 8, 2])")
    for option, kind, example in [
        (penalty, Penalty, "penalty=ann.L2(0.01)"),
        (schedule, Callable, "schedule=ann.CosineDecay(10)"),
        (augment, Callable, "augment=ann.Distort(shift=2)"),
        (watch, Callable, "watch=lambda net: net(x)"),
        *((rule, Callable, "stop=ann.EarlyStopping(5)") for rule in rules),
    ]:
        if option is not None:
            require_instance(option, kind, example)
    keep_best = any(isinstance(rule, EarlyStopping) for rule in rules)
    if keep_best and validation is None:
        raise ValueError("Early stopping watches the validation loss. Pass validation= as well.")
    if validation is not None:
        prepare(network, data, loss)  # This comes first, as it settles the names of the classes.
        try:
            x, y = prepare(network, validation, loss)
        except ValueError as error:
            raise ValueError(f"In the validation data: {error}") from None
    bar = Progress(epochs, progress)
    losses = run_epochs(
        network, data, loss=loss, optimizer=optimizer, batch_size=batch_size, shuffle=shuffle,
        penalty=penalty, schedule=schedule, augment=augment, seed=seed, on_batch=bar,
    )  # fmt: skip
    run = Run(network, keep_best)
    try:
        for training_loss in itertools.islice(losses, epochs):
            with np.errstate(all="ignore"):
                score = None if validation is None else loss.evaluate(network(x), y)[0]
                run.record(training_loss, score)
            if np.all(run.history.diverged):
                raise divergence(run.history, optimizer)
            if watch:
                run.history.watched.append(watch(network))
            bar.note = run.latest()
            if run.should_stop(rules):
                break
    except KeyboardInterrupt:
        run.history.interrupted = True
        print(f"Interrupted. Keeping epoch {run.history.kept_epoch}.", file=sys.stderr)
    finally:
        network.state[...] = run.kept
        bar.close(run.history.epochs)
    return run.history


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
