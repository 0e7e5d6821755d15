"""The playground's pictures: the surface, the network with a map for each unit, and the losses."""

import numpy as np

from annlab._support.arrays import Array
from annlab.activations import Activation, softmax
from annlab.figures import Axis, Dots, HeatMap, Line, Panel, Segments, Text, grid
from annlab.figures.marks import Mark
from annlab.layers.dense import Dense
from annlab.live.runner import Runner
from annlab.live.settings import FEATURES, Settings

EDGE = 1.6
X1, X2 = Axis("x₁", -EDGE, EDGE), Axis("x₂", -EDGE, EDGE)
FINE, COARSE = 36, 12
SURFACE_POINTS, MAP_POINTS = grid(X1, X2, FINE), grid(X1, X2, COARSE)
MOST_CURVE_POINTS = 120


def shading(runner: Runner, outputs: Array, discrete: bool) -> list[Mark]:
    if runner.classes > 2:
        best = outputs.argmax(axis=1).reshape(FINE, FINE)
        if discrete:
            return [HeatMap(best, color="classes", opacity=0.4)]
        p = softmax(outputs).T.reshape(-1, FINE, FINE)
        return [HeatMap(p[k], 1 / len(p), 1, color=k, opacity=0.45) for k in range(len(p))]
    values = outputs.reshape(FINE, FINE)
    values = np.sign(values) if discrete else np.tanh(values) if runner.classes else values
    return [HeatMap(values, -1, 1, opacity=0.45, smooth=not discrete)]


def points(x: Array, y: Array, classes: int, view: Settings, part: str = "") -> list[Dots]:
    hollow = part == "validation"
    if classes:
        names = dict(enumerate(view["names"].split(","))) if view["data"] == "own" else {}
        is_in_legend = not hollow or view["show"] == "validation"
        labels = [(names.get(k) or f"class {k}") * is_in_legend for k in range(classes)]
        return [
            Dots(
                *x[y.round().clip(0, classes - 1) == k].T,
                color=k,
                size=3,
                hollow=hollow,
                label=label,
            )
            for k, label in enumerate(labels)
        ]
    color = np.where(y > 0, "orange", "blue")
    return [Dots(*x.T, color=color, size=1.5 + 2.5 * np.abs(y).clip(0, 1), hollow=hollow)]


def surface(runner: Runner, view: Settings, title: str) -> Panel:
    outputs = runner.network(runner.features(SURFACE_POINTS))
    marks = [
        dots
        for name, part in zip(["training", "validation"], runner.parts, strict=True)
        if view["show"] in (name, "both")
        for dots in points(part.x, part.y, runner.classes, view, name)
    ]
    shades = shading(runner, outputs, view["surface"] == "discrete")
    return Panel(shades, marks, x=X1, y=X2, title=title, aspect=1)


def diagram(runner: Runner, title: str) -> Panel:
    """Draw each unit as a small map of its output over the plane, joined by its weights."""
    network, inputs = runner.network, runner.features(MAP_POINTS)
    outputs = network.layer_outputs(inputs)
    pairs = zip(network.layers, outputs, strict=True)
    columns = [inputs, *(a for layer, a in pairs if isinstance(layer, Activation)), outputs[-1]]
    rows = max(4, *(a.shape[1] for a in columns))
    width, half = 2.4 * rows, 0.42
    xs = np.linspace(0.13 * width + half, width - half - 0.05, len(columns))
    half = min(half, (xs[1] - xs[0]) / 3)
    ys = [rows / 2 + (a.shape[1] - 1) / 2 - np.arange(a.shape[1]) for a in columns]
    marks: list[Mark] = []
    for k, layer in enumerate(layer for layer in network.layers if isinstance(layer, Dense)):
        W = layer.W.value
        ends = xs[k] + half, ys[k][:, None], xs[k + 1] - half, ys[k + 1]
        marks.append(
            Segments(*ends, color=W > 0, width=0.3 + 1.3 * np.abs(W).clip(0, 4), opacity=0.7)
        )
    outline_x, outline_y = half * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    for x, places, a in zip(xs, ys, columns, strict=True):
        marks.append(Line(x + outline_x, places[:, None] + outline_y, color="grey", width=1))
        for y, unit in zip(places, a.T, strict=True):
            box = x - half, x + half, y - half, y + half
            marks.append(HeatMap(np.tanh(unit).reshape(COARSE, -1), -1, 1, extent=box, opacity=0.8))
    names = [FEATURES[name][0] for name in runner.settings["features"].split(",")]
    marks.append(Text(xs[0] - half, ys[0], names, anchor="end", dx=-5, size=12))
    x_axis, y_axis = Axis("", 0, width), Axis("", 0, rows)
    return Panel(marks, x=x_axis, y=y_axis, title=title, aspect=rows / width, width=2.2)


def losses(runners: list[Runner]) -> Panel:
    lines = []
    for runner, name, color in zip(runners, "AB", ["green", "purple"], strict=False):
        history = runner.history
        epochs = np.unique(
            np.linspace(1, history.epochs, min(history.epochs, MOST_CURVE_POINTS)).astype(int)
        )
        for part, values in [("training", history.loss), ("validation", history.validation_loss)]:
            label = f"{name} {part}" if len(runners) > 1 else part
            heights = [values[epoch - 1] for epoch in epochs]
            lines.append(
                Line(epochs, heights, color=color, width=2, dashed=part != "training", label=label)
            )
    longest = max(runner.history.epochs for runner in runners)
    last = next(limit for limit in [50, 200, 500, 1000, 2000, 5000] if limit >= longest)
    x, y = Axis("epoch", 0, last), Axis("loss", 0.001, 3, log=True)
    return Panel(lines, x=x, y=y, aspect=1 if len(runners) == 1 else 0.3, width=len(runners))


def status(runner: Runner) -> str:
    history = runner.history
    if not history.kept_epoch:
        return f"Epoch 0. {runner.ending}".strip()
    shown = history.kept_epoch - 1 if runner.ending else -1
    return (
        f"Epoch {history.epochs}: training loss {history.loss[shown]:.3g}, "
        f"validation loss {history.validation_loss[shown]:.3g}. {runner.ending}"
    ).strip()
