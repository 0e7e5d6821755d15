import numpy as np

from annlab.course import FindBug


def cost_of(w):
    return np.sum(w) ** 3 + np.sum(w**2)


def starter(w, h):
    """Return the centred difference of cost_of for each entry of w."""
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        up, down = w, w
        up[j] += h
        down[j] -= h
        slopes[j] = (cost_of(up) - cost_of(down)) / h
    return slopes


def solution(w, h):
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        up, down = w.copy(), w.copy()
        up[j] += h
        down[j] -= h
        slopes[j] = (cost_of(up) - cost_of(down)) / (2 * h)
    return slopes


def one_array(w, h):
    """Every slope is zero. Are up and down two names for one array, so that the nudges cancel?"""
    return np.zeros(len(w))


def twice_too_large(w, h):
    """Every slope is twice what it should be. How far apart are the two nudged points?"""
    return 2 * solution(w, h)


def nudges_pile_up(w, h):
    """Each nudge is still there when you make the next. Copy w afresh for every entry."""
    slopes, up, down = np.zeros(len(w)), w.copy(), w.copy()
    for j in range(len(w)):
        up[j] += h
        down[j] -= h
        slopes[j] = (cost_of(up) - cost_of(down)) / (2 * h)
    return slopes


def cases(rng):
    yield {"w": np.array([1.0]), "h": 0.01}
    for n in [2, 3, 5]:
        yield {"w": rng.uniform(0.5, 2, n).round(1), "h": 0.001}


exercise = FindBug(
    title="An unreliable witness",
    statement="""
    This function should measure the gradient of `cost_of` by centred differences, nudging one entry
    of `w` at a time by `h` each way. For `w = [1.0]` it should give about `[5.0]`. It has two
    faults, and the first hides the second. Mend both.
    """,
    name="measure_gradient",
    given=[cost_of],
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[one_array, twice_too_large, nudges_pile_up],
    hints=[
        "Print `up` and `down` just before they are used. `up = w` does not make a new array.",
        "Use `w.copy()`. Then compare the last line of the loop with the chapter's formula.",
    ],
    explanation="Each nudge needs its own copy of `w`, and the two points lie $2h$ apart.",
)
