"""The record of a training run."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from annlab._support.stacks import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(repr=False)
class History:
    """One entry for each epoch. For a stack an entry is an array, with NaN once a member stops.

    `loss` is the mean over the epoch's batches, taken while the weights were changing, so it lags
    about half an epoch behind `validation_loss`, which is taken at the epoch's end. Neither
    includes a penalty. `seconds` counts from the start, and `watched` holds what `watch` returned.

    `kept_epoch`, counted from 1, is the epoch whose weights the network ended with.
    """

    loss: list[Any] = field(default_factory=list)
    validation_loss: list[Any] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    watched: list[Any] = field(default_factory=list)
    kept_epoch: Any = 0
    diverged: Any = False
    interrupted: bool = False

    @property
    def epochs(self) -> int:
        return len(self.loss)

    @property
    def kept_loss(self) -> Any:
        """The validation loss, or else the training loss, in the kept epoch."""
        losses = np.array(self.validation_loss or self.loss)
        losses = np.insert(losses, 0, np.inf, axis=0)  # The starting weights were never scored.
        return plain(np.take_along_axis(losses, np.array([self.kept_epoch]), axis=0)[0])

    @property
    def best_member(self) -> int:
        """The number of the stack's member with the lowest `kept_loss`, unless it diverged."""
        if np.all(self.diverged) or not self.epochs:
            raise ValueError("No network finished its training, so none is best. Train again.")
        return int(np.argmin(np.where(self.diverged, np.inf, self.kept_loss)))

    def plot(self, ax: Axes | None = None, *, log: bool = False) -> Axes:
        """Draw the losses against the epoch with matplotlib, on a logarithmic axis if `log`."""
        from annlab.training.curves import plot_losses

        return plot_losses(self.loss, self.validation_loss, ax, log)

    def __repr__(self) -> str:
        parts = [f"epochs={self.epochs}"]
        for name, values in [("loss", self.loss), ("validation_loss", self.validation_loss)]:
            if values and np.ndim(values[-1]) == 0:
                parts.append(f"{name}={values[-1]:.4g}")
        return f"History({', '.join(parts)})"
