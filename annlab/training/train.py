"""`train`: run the epochs, keep the record, and decide when to stop and which weights to keep."""

import itertools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from annlab._support.checks import require_count, require_instance
from annlab.dataset import Dataset
from annlab.losses import CrossEntropy, Loss
from annlab.network import Network
from annlab.optimizers import Adam, Optimizer
from annlab.regularizers import Penalty
from annlab.training.history import History
from annlab.training.loop import Augmentation, run_epochs
from annlab.training.preparation import prepare
from annlab.training.progress import Progress
from annlab.training.run import Run, divergence
from annlab.training.stopping import EarlyStopping, StoppingRule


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
