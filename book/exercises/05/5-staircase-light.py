import itertools

import numpy as np

from annlab.course import Goal


def starter(n):
    """Return (W1, b1, W2, b2) for n switches."""
    W1, b1 = np.ones((n, n)), np.zeros(n)
    W2, b2 = np.zeros((n, 1)), np.zeros(1)
    return W1, b1, W2, b2


def solution(n):
    W1, b1 = np.ones((n, n)), -np.arange(n)
    slopes = (-1.0) ** np.arange(n)
    return W1, b1, np.diff(slopes, prepend=0)[:, None], np.zeros(1)


def slopes_for_changes(n):
    """Each output weight is the change of slope. Going from a slope of 1 to −1 takes −2."""
    return np.ones((n, n)), -np.arange(n), (-1.0) ** np.arange(n)[:, None], np.zeros(1)


def positive_biases(n):
    """With no negative bias, your units never switch off. To bend at a count of 2, use −2."""
    return np.ones((n, n)), np.arange(n), solution(n)[2], np.zeros(1)


def problem(rng):
    n = int(rng.integers(3, 9))
    return {"n": n}, np.array(list(itertools.product([0, 1], repeat=n)))


def largest_miss(result, x):
    W1, b1, W2, b2 = map(np.asarray, result)
    y_hat = np.maximum(x @ W1 + b1, 0) @ W2 + b2
    return np.abs(y_hat.reshape(len(x)) - x.sum(axis=1) % 2).max()


exercise = Goal(
    title="XOR for many switches",
    statement="""
    A staircase light has `n` switches, from 3 to 8, each 0 or 1. It is lit when an odd number of
    them are on. With no training, choose weights so that `relu(x @ W1 + b1) @ W2 + b2` is 1 when
    the light is lit and 0 when it is not, to within 0.01, for every setting `x` of the switches.

    Return `(W1, b1, W2, b2)`. The starter shows the shapes for `n` hidden units, which are enough.
    """,
    name="staircase_light",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=largest_miss,
    measured="the largest miss",
    at_most=0.01,
    mistakes={
        slopes_for_changes: lambda result, x: np.allclose(np.abs(result[2]), 1),
        positive_biases: lambda result, x: min(map(np.min, result[:2])) >= 0 and np.any(result[2]),
    },
    may_use_annlab=False,
    hints=[
        "Only the count of switches matters. With weights of 1, every hidden unit sees that count.",
        "Plot the light against the count: 0, 1, 0, 1, and so on. Join the dots.",
        "Put corners at counts of 0, 1, 2, ... The slope goes from 0 to 1, then to −1, then to 1.",
    ],
    explanation="""
    The output weights are 1, −2, 2, −2 and so on. With two switches, this is the XOR network of
    the chapter.
    """,
    problems=40,
)
