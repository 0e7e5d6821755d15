import numpy as np

from annlab.course import Goal


def starter(x):
    """Return a new table of the same shape, on which gradient descent is quick."""
    return x


def solution(x):
    x1, x2 = ((x - x.mean(axis=0)) / x.std(axis=0)).T
    turned = np.column_stack([x1 + x2, x1 - x2])
    return turned / turned.std(axis=0)


def not_centred(x):
    """Your columns do not have a mean of 0, so the weights are tied to the bias."""
    return x / x.std(axis=0)


def not_rescaled(x):
    """Your columns do not have a standard deviation of 1. Scale them as your last step."""
    x1, x2 = ((x - x.mean(axis=0)) / x.std(axis=0)).T
    return np.column_stack([x1 + x2, x1 - x2])


def still_correlated(x):
    """Each column is standardised, but they move together, so the valley is still narrow."""
    return (x - x.mean(axis=0)) / x.std(axis=0)


def problem(rng):
    age = rng.uniform(1, 12, 100)
    x = np.column_stack([age, age * rng.uniform(10_000, 14_000, 100)])
    return {"x": x}, 20 + rng.uniform(1, 2) * (age - x[:, 1] / 12_000)


def share_left(table, y):
    if np.shape(table) != (len(y), 2):
        raise ValueError(f"The table must keep its shape, {(len(y), 2)}.")
    x = np.column_stack([table, np.ones(len(y))])
    theta = np.zeros(3)
    with np.errstate(all="ignore"):
        for _ in range(10):
            theta -= 0.3 * 2 * (x @ theta - y) @ x / len(y)
        return np.nan_to_num(np.mean((x @ theta - y) ** 2) / y.var(), nan=np.inf, posinf=np.inf)


exercise = Goal(
    title="Ten steps to the bottom",
    statement="""
    `x` is shaped `(100, 2)`, and holds ages and distances that are strongly correlated. A hidden
    target is a weighted sum of the two, plus a constant. Return a prepared table of the same shape,
    using only NumPy. We shall train a neuron on it, from zero weights, for ten steps at a rate of
    0.3. Its mean squared error must end at most 0.001 times that of always guessing the mean.
    """,
    name="prepare",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=share_left,
    measured="the share of the error left",
    at_most=0.001,
    mistakes={
        not_centred: lambda table, y: np.abs(table.mean(axis=0)).max() > 0.1,
        not_rescaled: lambda table, y: np.abs(table.std(axis=0) - 1).max() > 0.1,
        still_correlated: lambda table, y: abs(np.corrcoef(table.T)[0, 1]) > 0.3,
    },
    may_use_annlab=False,
    hints=[
        "Standardise first. What is the correlation of the two columns after that?",
        "The sum and the difference of two standardised columns are uncorrelated.",
        "The difference has a very small spread. Scale both new columns again.",
    ],
    explanation="This is whitening. In a round bowl, one rate suits every direction.",
    problems=8,
)
