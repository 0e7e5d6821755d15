"""Restarts: training several times from different starting weights, and keeping the best."""

from collections.abc import Callable
from typing import Any

from annlab._support.checks import require_count
from annlab.dataset import Dataset
from annlab.network import Network
from annlab.training.history import History
from annlab.training.run import DivergenceError
from annlab.training.train import train


def train_with_restarts(
    build: Callable[[int], Network], data: Dataset, restarts: int = 5, **settings: Any
) -> tuple[Network, History]:
    """Train `build(0)`, `build(1)` and so on, and return the best network with its history.

    The best has the lowest validation loss or, with no validation data, the lowest training loss.
    A run that diverges is passed over, unless they all do. The `settings` go to `train`.

    >>> net, history = ann.train_with_restarts(
    ...     lambda seed: ann.MLP([2, 2, 2], "tanh", seed=seed), ann.datasets.gate("xor"),
    ...     optimizer=ann.Adam(0.1), epochs=100,
    ... )
    >>> net.classify(ann.datasets.gate("xor").x)
    array([0, 1, 1, 0])
    """
    require_count(restarts, "restarts")
    if isinstance(build, Network):
        raise TypeError("build makes each network: lambda seed: ann.MLP([2, 8, 2], seed=seed).")
    runs: list[tuple[Network, History]] = []
    failures = []
    for seed in range(restarts):
        network = build(seed)
        if network.stack:
            raise ValueError("Restarts compare single networks. Leave out copies=.")
        try:
            history = train(network, data, **settings)
        except DivergenceError as failure:
            failures.append(failure)
        except KeyboardInterrupt as interrupt:
            if runs:
                vars(interrupt).update(zip(["network", "history"], best_of(runs), strict=True))
            raise
        else:
            runs.append((network, history))
    if not runs:
        raise failures[0]
    return best_of(runs)


def best_of(runs: list[tuple[Network, History]]) -> tuple[Network, History]:
    return min(runs, key=lambda run: run[1].kept_loss)
