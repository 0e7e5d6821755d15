import numpy as np

from annlab.course import Goal


def polynomial(x, y, degree):
    """Return the polynomial of this degree that best fits (x, y), as a function."""
    return np.polynomial.Chebyshev.fit(x, y, degree, domain=[-1, 1])


def starter(data_sets):
    """Return a list with a degree, from 0 to 30, for each pair (x, y)."""
    return [30 for x, y in data_sets]


def solution(data_sets):
    degrees = []
    for x, y in data_sets:
        held = np.arange(len(x)) % 3 == 0
        curves = [polynomial(x[~held], y[~held], degree) for degree in range(31)]
        errors = [np.mean((curve(x[held]) - y[held]) ** 2) for curve in curves]
        degrees.append(int(np.argmin(errors)))
    return degrees


def straight_lines(data_sets):
    """Some of your curves are too stiff for their pattern. Let held-out data choose each degree."""
    return [1] * len(data_sets)


def lowest_training_error(data_sets):
    """Your curves overfit. The training error always favours the largest, so hold data back."""
    return [30] * len(data_sets)


def problem(rng):
    data_sets, truths = [], []
    for degree in rng.permutation([1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 28]):
        truths.append(np.polynomial.Chebyshev([*rng.normal(0, 0.3, degree), 1]))
        x = rng.permutation(np.cos(np.linspace(0, np.pi, 180)))
        data_sets.append((x, truths[-1](x) + rng.normal(0, 0.3, len(x))))
    return {"data_sets": data_sets}, (data_sets, truths)


def distance_from_truth(degrees, hidden):
    if len(degrees) != 12 or any(degree not in range(31) for degree in degrees):
        raise ValueError("The result must be twelve whole numbers, each from 0 to 30.")
    misses = [
        np.mean((polynomial(x, y, degree)(x) - truth(x)) ** 2)
        for degree, (x, y), truth in zip(degrees, *hidden, strict=True)
    ]
    return np.mean(misses)


def too_stiff(degrees, hidden):
    return any(d < truth.degree() for d, truth in zip(degrees, hidden[1], strict=True))


exercise = Goal(
    title="The right amount of capacity",
    statement="""
    The capacity of a polynomial is set by its *degree*, the highest power of $x$ in it.
    `data_sets` is a list of twelve pairs `(x, y)`, each of 180 noisy points in random order, and
    each from a different hidden curve. Return a list of twelve degrees, from 0 to 30. We shall fit
    each with `polynomial`, on all of its points. The mean squared distance of the fits from the
    hidden curves must be at most 0.011. No single degree will do for all twelve. You are given
    `polynomial(x, y, degree)`, which returns the fitted curve as a function of `x`.
    """,
    name="choose_degrees",
    starter=starter,
    solution=solution,
    given=[polynomial],
    may_use_annlab=False,
    problem=problem,
    measure=distance_from_truth,
    measured="the mean squared distance",
    at_most=0.011,
    mistakes={
        straight_lines: too_stiff,
        lowest_training_error: lambda degrees, hidden: not too_stiff(degrees, hidden),
    },
    hints=[
        "You have no validation set, so make one: hold back a third of each data set.",
        "`polynomial(x, y, degree)` returns a function. Call it on the inputs that you held back.",
        "Try every degree, and keep the one with the lowest error on the held-back points.",
    ],
    explanation="""
    Too low a degree costs a great deal in bias, and each needless degree costs a little in
    variance. Held-out error feels both, which is why it can choose.
    """,
)
