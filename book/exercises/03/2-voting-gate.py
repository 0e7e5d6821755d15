from itertools import product

import numpy as np

from annlab.course import Goal


def starter(n, k):
    """Return (w, b) for a unit that fires when at least k of its n inputs are 1."""
    return np.zeros(n), 0.0


def solution(n, k):
    return np.ones(n), 0.5 - k


def exactly_zero(n, k):
    """With exactly k inputs on, your sum is 0, and the unit fires only above 0. Raise the bias."""
    return np.ones(n), -k


def threshold_as_bias(n, k):
    """Your unit fires with no inputs on. The bias is minus the threshold."""
    return np.ones(n), k - 0.5


def problem(rng):
    n = int(rng.integers(4, 9))
    k = int(rng.integers(2, n))
    return {"n": n, "k": k}, (n, k)


def share_right(unit, vote):
    (w, b), (n, k) = unit, vote
    x = np.array(list(product([0, 1], repeat=n)))
    return np.mean((x @ np.reshape(w, n) + b > 0) == (x.sum(axis=1) >= k))


exercise = Goal(
    title="A show of hands",
    statement="""
    A committee of `n` people passes a motion if at least `k` vote for it. Each vote is an input of
    0 or 1. Design a threshold unit that gives the result, with no training: return a tuple
    `(w, b)`, of an array of `n` weights and a bias. The unit fires when $z > 0$, and it must be
    right for every possible set of votes.
    """,
    name="voting_gate",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=share_right,
    measured="the share of the votes called correctly",
    at_least=1,
    mistakes={
        exactly_zero: lambda unit, vote: unit[1] < 0 and sum(unit[0][: vote[1]]) + unit[1] == 0,
        threshold_as_bias: lambda unit, vote: unit[1] > 0,
    },
    hints=[
        "OR is the case n = 2, k = 1, and AND is the case n = 2, k = 2.",
        "Let the weights count the votes. Put the threshold between k − 1 and k.",
    ],
    may_use_annlab=False,
    points=2,
    problems=40,
)
