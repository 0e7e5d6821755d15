import numpy as np

from annlab.course import Goal


def starter(cups, seconds, new_cups):
    """Return the predicted seconds for each amount in new_cups."""
    curve = np.polynomial.Polynomial.fit(cups, seconds, 0)
    return curve(new_cups)


def solution(cups, seconds, new_cups):
    def held_back_error(degree):
        curve = np.polynomial.Polynomial.fit(cups[:30], seconds[:30], degree)
        return np.mean(np.abs(curve(cups[30:]) - seconds[30:]))

    degree = min(range(6), key=held_back_error)
    return np.polynomial.Polynomial.fit(cups, seconds, degree)(new_cups)


def old_timings(cups, seconds, new_cups):
    """These answers are for the old timings. Return one for each entry of new_cups."""
    return np.polynomial.Polynomial.fit(cups, seconds, 3)(cups)


def too_stiff(cups, seconds, new_cups):
    """Your predictions lie on a straight line, but this kettle's timings bend. Raise the degree."""
    return np.polynomial.Polynomial.fit(cups, seconds, 1)(new_cups)


def too_supple(cups, seconds, new_cups):
    """Your curve swings up and down, so it is following the noise. Lower the degree."""
    return np.polynomial.Polynomial.fit(cups, seconds, 25)(new_cups)


def problem(rng):
    cups, new_cups = rng.permutation(np.linspace(1, 7, 40)), np.linspace(0.9, 7.1, 200)
    bend = rng.uniform(9, 12)

    def boil(cups):
        return 20 + 20 * cups + bend * cups**2 + rng.normal(0, 10, len(cups))

    return {"cups": cups, "seconds": boil(cups), "new_cups": new_cups}, boil(new_cups)


def average_miss(predicted, seconds):
    return np.mean(np.abs(np.reshape(predicted, seconds.shape) - seconds))


exercise = Goal(
    title="A feeble kettle",
    statement="""
    A travel kettle loses so much heat that its timings do not follow a straight line. `cups` and
    `seconds` hold 40 of them, in no special order. Return an array of predictions, one for each of
    the 200 entries of `new_cups`, with an average miss of at most 12 seconds. The starter fits a
    curve of degree 0. Find a better degree or, for a challenge, have your function choose one by
    holding some timings back.
    """,
    name="predict_boils",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=average_miss,
    measured="the average miss in seconds",
    at_most=12,
    mistakes={
        old_timings: lambda predicted, _: np.size(predicted) == 40,
        too_stiff: lambda predicted, _: np.allclose(np.diff(predicted, 2), 0),
        too_supple: lambda predicted, _: 3 < np.sum(np.diff(predicted) < 0) < 150,
    },
    hints=[
        "The last argument of `fit` is the degree. How many bends does the curve need?",
        "To choose by machine, fit each degree to the first 30 timings and score it on the rest.",
    ],
    explanation="""
    A degree of 2 is enough. The solution chooses the degree on ten held-back timings, and then
    fits a curve of that degree to all forty.
    """,
    problems=8,
)
