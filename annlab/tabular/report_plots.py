"""The picture that goes with a report."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from annlab._support.arrays import Array
from annlab._support.palette import COLORS
from annlab.training.history import History


def two_panels(figure: Figure | None) -> tuple[Figure, Axes, Axes]:
    figure = figure or plt.figure()
    figure.set_size_inches(9, 3.8)
    figure.set_layout_engine("constrained")
    curves, mistakes = figure.subplots(1, 2)
    return figure, curves, mistakes


def plot_curves(histories: list[History], curves: Axes) -> None:
    for history in histories:
        history.plot(curves)
    for line in curves.lines:
        line.set(linewidth=1, marker="")
    curves.legend(handles=curves.lines[:2])
    curves.set_title(f"Loss of each of the {len(histories)} networks")


def plot_confusions(counts: Array, classes: list[str], ax: Axes, numbered: bool) -> None:
    ax.imshow(counts, cmap="Blues", vmin=0)
    ax.set(title="Test rows", xlabel="predicted", ylabel="actual")
    ax.grid(False)
    places = range(0, len(classes), 1 + len(classes) // 21)
    names = [classes[place][:15] for place in places]
    # Without parse_math=False, a class such as "$5 to $10" would be read as a formula.
    ax.set_xticks(places, names, parse_math=False, rotation=45, ha="right")
    ax.set_yticks(places, names, parse_math=False)
    if numbered:
        for (row, column), n in np.ndenumerate(counts):
            color = "white" if n > counts.max() / 2 else "black"
            ax.text(column, row, str(n), ha="center", va="center", color=color)


def plot_residuals(actual: Array, predicted: Array, target: str, ax: Axes) -> None:
    ax.axhline(0, color=COLORS["grey"])
    ax.scatter(predicted, actual - predicted, s=12, color=COLORS["red"])
    ax.set_xlabel(f"predicted {target}", parse_math=False)
    ax.set(title="Test rows", ylabel="actual − predicted")
