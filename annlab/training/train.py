"""`train`: run the epochs, keep the record, and decide when to stop and which weights to keep."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from annlab._support.checks import require_count
from annlab.dataset import Dataset
from annlab.losses import CrossEntropy, Loss
from annlab.network import Network
from annlab.optimizers import Adam, Optimizer
from annlab.regularizers import Penalty
from annlab.training.history import History
from annlab.training.plan import Augmentation
from annlab.training.progress import Progress
from annlab.training.run import Run
from annlab.training.stopping import StoppingRule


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
    bar = Progress(epochs, progress)
    run = Run(
        network, data, loss=loss or CrossEntropy(), optimizer=optimizer or Adam(),
        validation=validation, stop=stop, watch=watch, batch_size=batch_size, shuffle=shuffle,
        penalty=penalty, schedule=schedule, augment=augment, seed=seed, on_batch=bar,
    )  # fmt: skip
    try:
        while run.history.epochs < epochs and not run.has_stopped:
            run.advance()
            bar.note = run.latest()
    except KeyboardInterrupt:
        run.history.interrupted = True
        print(f"Interrupted. Keeping epoch {run.history.kept_epoch}.", file=sys.stderr)
    finally:
        run.finish()
        bar.close(run.history.epochs)
    return run.history
