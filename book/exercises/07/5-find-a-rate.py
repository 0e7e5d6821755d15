import numpy as np

from annlab.course import Goal


def starter(x, y):
    """Return a learning rate for fitting y = wx to these examples."""
    return 0.01


def solution(x, y):
    curvature = 2 * np.mean(x**2)
    return 1 / curvature


def timid(x, y):
    """The walk is safe, but it crawls. Where x is small the valley is wide, and needs more."""
    return 1e-12


def bold(x, y):
    """The walk diverges. Where x is large the valley is narrow, and needs a small rate."""
    return 1e12


def problem(rng):
    unit = 10 ** (rng.choice([-1, 1]) * rng.uniform(1, 4))
    x = rng.uniform(0.5, 2, 20) * unit
    y = x * rng.normal(3, 0.2, 20)
    return {"x": x, "y": y}, 2 * np.mean(x**2)


def distance_left(rate, curvature):
    return abs(1 - float(rate) * curvature) ** 10


exercise = Goal(
    title="A rate for any units",
    statement=r"""
    The same rides could be measured in metres or in miles, and the best learning rate changes with
    the units. Write a function that looks at the arrays `x` and `y`, and returns a rate. We shall
    use it for ten steps on the mean squared error of $\hat y = wx$, from $w = 0$. At most 1% of the
    distance to the best weight may be left. Work the rate out, or have your function try some: a
    good one lies between $10^{-10}$ and $10^{10}$, and doubling each time will not jump over it.
    """,
    name="choose_rate",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=distance_left,
    measured="the share of the distance left",
    at_most=0.01,
    mistakes={
        timid: lambda rate, curvature: 0 < rate * curvature < 1,
        bold: lambda rate, curvature: rate * curvature > 2,
    },
    hints=[
        "For the taxi, the distances were 1 and 3, and the curvature was 10. Why 10?",
        "Multiply out the mean of $(wx - y)^2$. The number in front of $w^2$ is the mean of $x^2$.",
        "One step lands on the bottom when the rate is 1 divided by the curvature.",
    ],
    explanation="""
    The curvature grows with the *square* of the inputs, so a change from kilometres to metres needs
    a rate a million times smaller. That is one reason to rescale data before training.
    """,
    problems=40,
)
