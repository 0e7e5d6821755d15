import numpy as np

from annlab.course import WriteFunction


def starter(y, p, threshold):
    """Return (precision, recall), when each p above the threshold is called positive."""
    ...


def solution(y, p, threshold):
    called = p > threshold
    hits = np.sum(called & (y == 1))
    return hits / max(called.sum(), 1), hits / max(y.sum(), 1)


def swapped(y, p, threshold):
    """They are the wrong way round. Precision divides by the number that were called positive."""
    return solution(y, p, threshold)[::-1]


def always_a_half(y, p, threshold):
    """You compare with 0.5. Use the threshold that you are given."""
    return solution(y, p, 0.5)


def includes_ties(y, p, threshold):
    """A probability that equals the threshold is not above it. Use > and not >=."""
    return solution(y, p, threshold - 1e-9)


def cases(rng):
    y, p = np.array([1, 1, 1, 0]), np.array([0.9, 0.3, 0.1, 0.6])
    for threshold in [0.5, 0.3, 0.95]:
        yield {"y": y, "p": p, "threshold": threshold}
    yield {"y": 0 * y, "p": p, "threshold": 0.2}
    for n in [8, 15, 30]:
        threshold = round(rng.uniform(0.1, 0.8), 2)
        yield {"y": rng.integers(2, size=n), "p": rng.random(n).round(2), "threshold": threshold}
    yield {"y": np.array([1, 0]), "p": np.array([0.9, 0.1]), "threshold": 0.5}


exercise = WriteFunction(
    title="Precision and recall",
    statement="""
    `y` holds labels, 0 or 1, and `p` the predicted probabilities of a 1. Both are shaped `(n,)`.
    An example is called positive if its probability is strictly above `threshold`. Return
    `(precision, recall)`, each between 0 and 1. Where you would divide by zero, the score is 0.
    """,
    name="precision_recall",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[swapped, always_a_half, includes_ties],
    hints=[
        "`p > threshold` is an array of True and False. `&` combines two such arrays.",
        "Both scores have the true positives on top. They differ in what they divide by.",
    ],
)
