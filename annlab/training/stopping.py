"""Rules for ending a run before its last epoch. Each looks at the history, and says yes or no."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from annlab._support.checks import require_between, require_count
from annlab.training.history import History

StoppingRule = Callable[[History], Any]


@dataclass
class EarlyStopping:
    """Stop when the validation loss has set no new low for `patience` epochs.

    However the run ends, `train` then goes back to the weights that had the lowest one.

    >>> ann.EarlyStopping(patience=2)(ann.History(validation_loss=[0.9, 0.4, 0.5, 0.6]))
    np.True_
    """

    patience: int = 5

    def __post_init__(self) -> None:
        require_count(self.patience, "patience")

    def __call__(self, history: History) -> Any:
        best = np.argmin(history.validation_loss, axis=0)
        latest = len(history.validation_loss) - 1
        return latest - best >= self.patience


@dataclass
class CostThreshold:
    """Stop when the training loss falls to `threshold`."""

    threshold: float

    def __post_init__(self) -> None:
        require_between(self.threshold, "threshold", 0)

    def __call__(self, history: History) -> Any:
        return history.loss[-1] <= self.threshold


@dataclass
class TimeLimit:
    """Stop at the end of the first epoch that finishes after `seconds`."""

    seconds: float

    def __post_init__(self) -> None:
        require_between(self.seconds, "seconds", 0)

    def __call__(self, history: History) -> Any:
        return history.seconds[-1] >= self.seconds
