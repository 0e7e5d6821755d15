import numpy as np

import annlab as ann
from annlab.course import Goal


def starter(x, y, new_x):
    """Train on (x, y). Return the probability of class 1 for each row of new_x."""
    net = ann.MLP([2, 24, 24, 2])
    data = ann.Dataset(x, y)
    ann.train(net, data, optimizer=ann.Adam(0.02), epochs=400, batch_size=None)
    return ann.softmax(net(new_x))[:, 1]


def solution(x, y, new_x):
    net = ann.MLP([2, 24, 24, 2])
    ann.train(
        net,
        ann.Dataset(x, y),
        optimizer=ann.Adam(0.02),
        epochs=400,
        batch_size=None,
        penalty=ann.L2(0.02),
    )
    return ann.softmax(net(new_x))[:, 1]


def overdose(x, y, new_x):
    """Your answers all lie close to fifty-fifty. The treatment is too strong, so weaken it."""
    net = ann.MLP([2, 24, 24, 2])
    settings = {"optimizer": ann.Adam(0.02), "epochs": 100, "batch_size": None}
    ann.train(net, ann.Dataset(x, y), penalty=ann.L2(1), **settings)
    return ann.softmax(net(new_x))[:, 1]


def untreated(x, y, new_x):
    """Your network is sure of many answers that are wrong. It needs stronger regularisation."""
    return starter(x, y, new_x)


def wrong_class(x, y, new_x):
    """Most of your answers favour the wrong class. Is this column 0 in place of column 1?"""
    return 1 - solution(x, y, new_x)


def problem(rng):
    data = ann.datasets.moons(2120, noise=0.4, seed=int(rng.integers(2**31)))
    turn = rng.uniform(0, 2 * np.pi)
    x = data.x @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return {"x": x[:120], "y": data.y[:120], "new_x": x[120:]}, data.y[120:]


def chance_of_the_truth(p, labels):
    p = np.asarray(p, float)
    if p.shape != labels.shape or not np.all((p >= 0) & (p <= 1)):
        raise ValueError(f"The result must be probabilities from 0 to 1, shaped {labels.shape}.")
    return np.where(labels == 1, p, 1 - p)


def cross_entropy(p, labels):
    return -np.log(np.maximum(chance_of_the_truth(p, labels), 1e-12)).mean()


def is_too_sure(p, labels):
    chances = chance_of_the_truth(p, labels)
    return np.mean(chances > 0.5) > 0.65 and np.mean(chances < 0.02) > 0.01


exercise = Goal(
    title="Treat the patient",
    statement="""
    `x` holds 120 noisy points, shaped `(120, 2)`, and `y` their classes, 0 or 1. The network below
    overfits them. Regularise it in any way that you like, and return the probability of class 1 for
    each of the 2,000 rows of `new_x`, shaped `(2000,)`. Their cross-entropy must be at most 0.55.
    """,
    name="treated",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=cross_entropy,
    measured="the cross-entropy",
    at_most=0.55,
    mistakes={
        overdose: lambda p, labels: np.abs(chance_of_the_truth(p, labels) - 0.5).max() < 0.2,
        wrong_class: lambda p, labels: np.mean(chance_of_the_truth(p, labels) > 0.5) < 0.4,
        untreated: is_too_sure,
    },
    hints=[
        "`ann.train` takes `penalty=` and `augment=`, and `ann.MLP` takes `dropout=`.",
        "To choose a dose, hold back some of `x`, and try strengths that are three times apart.",
    ],
    explanation="A penalty is only one answer. Jogging the points, or stopping early, also helps.",
)
