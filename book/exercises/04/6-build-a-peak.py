import numpy as np

from annlab.course import Goal


def starter(low, best, high):
    """Return (biases, weights): two lists, with one entry for each ReLU."""
    return [1, 0, -1], [1, -2, 1]


def solution(low, best, high):
    up, down = 1 / (best - low), 1 / (high - best)
    return [-low, -best, -high], [up, -up - down, down]


def wrong_sign(low, best, high):
    """Your corners are mirrored. relu(x + b) bends at x = −b."""
    return [low, best, high], solution(low, best, high)[1]


def never_levels(low, best, high):
    """Your curve does not level off. Once all the ReLUs are on, their weights must add up to 0."""
    up, down = 1 / (best - low), 1 / (high - best)
    return [-low, -best, -high], [up, -down, 0]


def problem(rng):
    corners = np.cumsum(rng.uniform([0.5, 0.3, 1.5], [1.5, 0.8, 3])).round(2)
    return dict(zip(["low", "best", "high"], corners.tolist(), strict=True)), corners


def largest_miss(result, corners):
    if np.shape(result) != (2, 3):
        raise ValueError("The result must be two lists of three numbers each.")
    biases, weights = np.array(result, float)
    x = np.linspace(-2, 8, 1001)
    curve = np.maximum(x[:, None] + biases, 0) @ weights
    return np.abs(curve - np.interp(x, corners, [0, 1, 0])).max()


exercise = Goal(
    title="A peak to order",
    statement=r"""
    A fussy diner gives soup 0 if its salt $x$ is below `low` or above `high`, and 1 if it is
    exactly `best`. In between, the mark follows straight lines, and `best` need not be halfway.
    Build that curve from three ReLUs, where $f(z) = \max(0, z)$:

    $$\hat y = w_1 f(x + b_1) + w_2 f(x + b_2) + w_3 f(x + b_3).$$

    Return the pair `([b1, b2, b3], [w1, w2, w3])`. You may miss by at most 0.01 anywhere.
    """,
    name="peak",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=largest_miss,
    measured="the largest miss",
    at_most=0.01,
    mistakes={
        wrong_sign: lambda result, corners: np.allclose(sorted(result[0]), corners),
        never_levels: lambda result, corners: abs(sum(result[1])) > 1e-3,
    },
    may_use_annlab=False,
    hints=[
        "Each ReLU makes one corner, at the place where $x + b = 0$.",
        "As you pass a corner, the slope of the whole curve changes by that ReLU's weight.",
        "The slopes must be 0, then `1 / (best - low)`, then `-1 / (high - best)`, and then 0.",
    ],
    explanation="Each bias places a corner, and each weight is the change of slope at that corner.",
    problems=40,
)
