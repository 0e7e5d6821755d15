import numpy as np

from annlab.course import WriteFunction


def starter(ink, labels, cuts):
    """Return the cut-off in `cuts` that gets the most examples right."""
    ...


def solution(ink, labels, cuts):
    scores = [np.mean(np.where(ink > cut, 0, 1) == labels) for cut in cuts]
    return cuts[np.argmax(scores)]


def position(ink, labels, cuts):
    """This is the position of the best cut-off in the list. Return the cut-off itself."""
    return np.argmax([np.mean((ink <= cut) == labels) for cut in cuts])


def best_score(ink, labels, cuts):
    """This is the best score. Return the cut-off that earned it."""
    return max(np.mean((ink <= cut) == labels) for cut in cuts)


def back_to_front(ink, labels, cuts):
    """This finds the worst cut-off. Ink above the cut-off means the digit 0, not 1."""
    return cuts[np.argmax([np.mean((ink > cut) == labels) for cut in cuts])]


def cases(rng):
    yield {"ink": np.array([45, 115]), "labels": np.array([1, 0]), "cuts": np.array([20, 80, 140])}
    for n in [6, 10, 16]:
        labels = rng.permutation(n) % 2
        ink = 10 * (rng.integers(3, 10, n) + 5 * (1 - labels)) + 5
        yield {"ink": ink, "labels": labels, "cuts": np.arange(20, 160, 10)}
    # Ink that equals a cut-off is not above it.
    yield {"ink": np.array([40, 60]), "labels": np.array([1, 0]), "cuts": np.array([40, 50, 60])}


exercise = WriteFunction(
    title="Your first training algorithm",
    statement="""
    The array `ink` holds the total ink of some pictures, and `labels` says whether each is a 0 or
    a 1. The model predicts 0 when the ink is above a cut-off, and 1 otherwise. Try each cut-off in
    the array `cuts`, and return the one that gets the most pictures right. If several tie, return
    the first of them.
    """,
    name="learn_cut",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[position, best_score, back_to_front],
    hints=[
        "For one cut-off, the predictions are `np.where(ink > cut, 0, 1)`.",
        "Make a list of scores. `np.argmax` gives the position of the first of the largest.",
    ],
)
