import numpy as np

from annlab.course import WriteFunction


def starter(z):
    """Return the ReLU of each number in the array z."""
    ...


def solution(z):
    return np.maximum(z, 0)


def largest_entry(z):
    """np.max finds the largest entry of one array. np.maximum compares entry by entry."""
    return np.max(z, 0)


def step(z):
    """This is the step function. Where z is positive, ReLU returns z itself, and not 1."""
    return (z > 0) * 1.0


def absolute(z):
    """This turns negative numbers into positive ones. ReLU turns them into 0."""
    return np.abs(z)


def capped(z):
    """This stops at 1. ReLU has no ceiling."""
    return np.clip(z, 0, 1)


def cases(rng):
    yield {"z": np.array([-2.0, 3.0])}
    yield {"z": np.array([0.0, 0.5, -0.5])}
    for shape in [(5,), (2, 3), (4, 1)]:
        yield {"z": rng.normal(0, 3, shape).round(2)}


exercise = WriteFunction(
    title="Your own ReLU",
    statement="""
    This is the first part of your own network, which will read handwritten digits in chapter 15.
    Write ReLU in plain NumPy, for an array `z` of any shape. Return a new array of the same shape,
    in which every negative number has become 0.
    """,
    name="relu",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[largest_entry, step, absolute, capped],
    hints=[
        "Python's `max` and `if` cannot decide for a whole array at once. NumPy can.",
        "`np.maximum(u, v)` gives the larger of `u` and `v` at each place. Either may be a number.",
    ],
    points=1,
    keep_arguments=True,
)
