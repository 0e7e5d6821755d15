"""`train`: run the epochs, keep the record, and decide when to stop and which weights to keep."""

from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import ArrayLike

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
    data: Dataset | ArrayLike,
    y: ArrayLike | None = None,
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

    - `data` is a `Dataset`, or the inputs x followed by their targets `y`.
    - `loss` and `optimizer` default to `CrossEntropy()` and a new `Adam()`.
    - `batch_size` is 1 for stochastic descent, and None for the whole data set at once.
    - `stop` is a stopping rule, or a list of them, that may end the run before `epochs`.
    - `watch(network)` is called after each epoch, and its results are kept in `history.watched`.
    - `seed` decides the shuffling, the dropout and the augmentation.

    A second call goes on where the first left off, and an optimiser passed again keeps its memory.

    Ctrl-C, or an overflow (`DivergenceError`), leaves the last good weights, and the history in
    `network.history`. In a stack, an overflow stops one member, which `history.diverged` marks.

    >>> data = ann.datasets.moons(200, noise=0.1)
    >>> net = ann.MLP([2, 16, 2])
    >>> history = ann.train(net, data, optimizer=ann.Adam(0.03), epochs=40)
    >>> ann.accuracy(data.y, net.classify(data.x)) > 0.97
    True
    """
    require_count(epochs, "epochs")
    if isinstance(data, Dataset) and y is not None:
        raise TypeError("Name each setting after the data, as in loss=ann.CrossEntropy().")
    examples: Any = data if y is None else Dataset(data, y)  # type: ignore[arg-type]
    bar = Progress(epochs, progress)
    run = Run(
        network, examples, loss=loss or CrossEntropy(), optimizer=optimizer or Adam(),
        validation=validation, stop=stop, watch=watch, epochs=epochs, batch_size=batch_size,
        shuffle=shuffle, penalty=penalty, schedule=schedule, augment=augment, seed=seed,
        on_batch=bar,
    )  # fmt: skip
    try:
        while run.history.epochs < epochs and not run.has_stopped:
            run.advance()
            bar.note = run.latest()
    except KeyboardInterrupt as interrupt:
        run.history.interrupted = True
        vars(interrupt).update(network=network, history=run.history)
        interrupt.add_note(f"The network keeps epoch {run.history.kept_epoch}, and its .history.")
        raise
    finally:
        run.finish()
        bar.close(run.history.epochs)
    return run.history
