"""A run's losses, drawn with matplotlib."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from annlab._support.palette import COLORS


def plot_losses(training: list[Any], validation: list[Any], ax: Axes | None, log: bool) -> Axes:
    ax = ax or plt.subplots()[1]
    epochs = np.arange(1, len(training) + 1)
    curves = [
        (training, "blue", "-", "training (mean during the epoch)"),
        (validation, "orange", "--", "validation (at the epoch's end)"),
    ]
    for losses, color, style, label in curves:
        if losses:
            lines = ax.plot(
                epochs,
                np.array(losses),
                style,
                color=COLORS[color],
                marker="." if len(training) <= 30 else "",
                alpha=0.4 if np.ndim(losses[0]) else 1,
            )
            lines[0].set_label(label)
    ax.set(xlabel="epoch", ylabel="loss", yscale="log" if log else "linear")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if training:
        ax.legend()
    return ax
