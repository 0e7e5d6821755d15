import numpy as np

from annlab.course import WriteFunction


def starter(x, columns, order):
    """Return a copy of x with the listed columns shuffled together."""
    ...


def solution(x, columns, order):
    spoilt = x.copy()
    spoilt[:, columns] = x[order][:, columns]
    return spoilt


def whole_rows(x, columns, order):
    """This moves whole rows. Only the listed columns should move."""
    return x[order]


def first_only(x, columns, order):
    """Only the first of the listed columns has moved. They must all move together."""
    spoilt = x.copy()
    spoilt[:, columns[0]] = x[order, columns[0]]
    return spoilt


def sends_instead(x, columns, order):
    """This sends row i's values to row order[i]. Row i should take them from there."""
    spoilt = x.copy()
    spoilt[np.ix_(order, columns)] = x[:, columns]
    return spoilt


def cases(rng):
    yield {"x": np.array([[1, 10], [2, 20], [3, 30]]), "columns": [1], "order": np.array([2, 0, 1])}
    for n, columns in [(4, [0]), (5, [1, 2]), (7, [0, 2, 3])]:
        yield {"x": rng.integers(0, 100, (n, 4)), "columns": columns, "order": rng.permutation(n)}


exercise = WriteFunction(
    title="Spoil a column",
    statement="""
    Write the step at the heart of permutation importance. `x` is a table (n, inputs), `columns` is
    a list of column numbers, and `order` holds the row numbers in a shuffled order. Return a new
    table in which row `i` takes its values in those columns from row `order[i]`, and keeps the
    rest.
    """,
    name="shuffle_columns",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[whole_rows, first_only, sends_instead],
    hints=[
        "Start from `x.copy()`. The original is still needed for the next column's turn.",
        "`x[order]` reorders every column. Copy just the ones that you want from it.",
    ],
    keep_arguments=True,
)
