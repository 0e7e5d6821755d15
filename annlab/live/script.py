"""The playground's settings as a Python script.

The playground runs this very script to set itself up, so "copy as Python" cannot drift from it.
"""

import textwrap

from annlab.live.settings import FEATURES, MOST_CLASSES, Settings

SIZE = 500
TOYS = {
    "circles": "circles({n}, noise={noise}, seed={sample})",
    "moons": "moons({n}, noise={noise}, seed={sample})",
    "blobs": "blobs({n}, classes={classes}, noise=3 * {noise}, seed={sample})",
    "spirals": "spirals({n}, classes={classes}, noise={noise} / 3, seed={sample})",
}
FORMULAS = {
    "xor": "x1 * x2",
    "plane": "(x1 + x2) / 2.6",
    "bumps": "np.sin(2.5 * x1) * np.cos(2.5 * x2)",
}
LOSSES = {"hinge": "Hinge", "squared": "MeanSquaredError", "absolute": "MeanAbsoluteError"}


def own_points(s: Settings) -> list[list[float]]:
    return [[float(v) for v in point.split(",")] for point in s["points"].split("_") if point]


def count_classes(s: Settings) -> int:
    """Return the number of classes, or 0 for regression."""
    if s["task"] == "regression":
        return 0
    if s["data"] == "own":
        return min(max([2, *(round(y) + 1 for *_, y in own_points(s))]), MOST_CLASSES)
    return int(s["classes"]) if s["data"] in ("blobs", "spirals") else 2


def data_lines(s: Settings, classes: int) -> str:
    if s["data"] in TOYS:
        lines = f"x, y = ann.datasets.{TOYS[s['data']].format(n=SIZE, **s)}"
        return lines if classes else f"{lines}\ny = 2 * y / y.max() - 1"
    if s["data"] == "own":
        rows = textwrap.fill(str(own_points(s)), 90, subsequent_indent="    ")
        y = (
            f"points[:, 2].round().clip(0, {classes - 1}).astype(int)"
            if classes
            else "points[:, 2]"
        )
        return f"points = np.array({rows})\nx, y = points[:, :2], {y}"
    formula = FORMULAS[s["data"]]
    return (
        f"rng = np.random.default_rng({s['sample']})\n"
        f"x = rng.uniform(-1.3, 1.3, ({SIZE}, 2))\n"
        f"x1, x2 = (x + rng.normal(0, {s['noise']}, x.shape)).T\n"
        f"y = {f'({formula} > 0).astype(int)' if classes else formula}"
    )


def loss_and_targets(s: Settings, classes: int) -> tuple[str, str]:
    usual = {0: "MeanSquaredError", 2: "BinaryCrossEntropy"}.get(classes, "CrossEntropy")
    if not classes:
        return "MeanAbsoluteError" if s["loss"] == "absolute" else usual, "part.y"
    if s["loss"] == "usual":
        return usual, "part.y"
    ones = "part.y" if classes == 2 else f"ann.one_hot(part.y, {classes})"
    return LOSSES[s["loss"]], f"2 * {ones} - 1"


def set_up(s: Settings) -> str:
    """Return code that defines `parts`, `features`, `training`, `validation`, `net`, `settings`."""
    classes = count_classes(s)
    loss, targets = loss_and_targets(s, classes)
    features = [FEATURES[name][1] for name in s["features"].split(",")]
    sizes = [
        len(features),
        *(int(n) for n in s["layers"].split(",") if n),
        classes if classes > 2 else 1,
    ]
    penalty = None if s["penalty"] == "none" else f"ann.{s['penalty']}({s['strength']})"
    stop = None if s["patience"] == "never" else f"ann.EarlyStopping({s['patience']})"
    return f"""\
import numpy as np

import annlab as ann

{data_lines(s, classes)}
parts = ann.split(ann.Dataset(x, y), ({s["share"]}, {1 - float(s["share"]):.1f}))


def features(x):
    x1, x2 = x.T
    return np.column_stack([{", ".join(features)}])


training, validation = (ann.Dataset(features(part.x), {targets}) for part in parts)
net = ann.MLP(
    {sizes},
    "{s["activation"]}",
    initializer="{s["init"]}",
    dropout={s["dropout"]},
    seed={s["seed"]},
)
settings = dict(
    loss=ann.{loss}(),
    optimizer=ann.{s["optimizer"]}({s["rate"]}),
    batch_size={None if s["batch"] == "all" else s["batch"]},
    penalty={penalty},
    seed={s["seed"]},
)
stop = {stop}
"""


def whole_script(s: Settings, epochs: int, has_ended: bool) -> str:
    call = f"history = ann.train(net, training, validation=validation, epochs={epochs or 100}, "
    if not epochs:
        note = f"# It is still at epoch 0. To train it:\n# {call}stop=stop, **settings)"
        return f"{set_up(s)}print(net)\n{note}\n"
    # Early stopping ends by going back to the best epoch, which a run in progress has not done.
    return f"{set_up(s)}{call}{'stop=stop, ' * has_ended}**settings)\nprint(history)\n"
