import numpy as np

from annlab.course import WriteFunction


def starter(order, batch_size):
    """Cut order into a list of arrays of batch_size entries. The last may be short."""
    ...


def solution(order, batch_size):
    starts = range(0, len(order), batch_size)
    return [order[start : start + batch_size] for start in starts]


def drops_the_rest(order, batch_size):
    """The examples left over at the end are lost. Keep them, as a shorter last batch."""
    return [order[i * batch_size : (i + 1) * batch_size] for i in range(len(order) // batch_size)]


def empty_batch(order, batch_size):
    """When the batch size divides the examples exactly, you add an empty batch at the end."""
    return [order[start : start + batch_size] for start in range(0, len(order) + 1, batch_size)]


def positions(order, batch_size):
    """Your batches count 0, 1, 2 and so on, which undoes the shuffle. Slice order itself."""
    return solution(np.arange(len(order)), batch_size)


def number_of_batches(order, batch_size):
    """You made batch_size batches. It is the number of examples in each batch."""
    return np.array_split(order, batch_size)


def cases(rng):
    yield {"order": np.array([2, 0, 1]), "batch_size": 2}
    for n, batch_size in [(4, 1), (6, 3), (5, 8), (11, 4), (rng.integers(12, 30), 5)]:
        yield {"order": rng.permutation(n), "batch_size": batch_size}


exercise = WriteFunction(
    title="Deal the batches",
    statement="""
    This is a part of your own network. `order` is an array of row numbers that has already been
    shuffled. Cut it, from the front, into a list of arrays with `batch_size` entries each. Keep any
    that are left over as a shorter last batch, and never return an empty one. So `[2, 0, 1]` with a
    batch size of 2 gives `[2, 0]` and `[1]`.
    """,
    name="batches",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[drops_the_rest, empty_batch, positions, number_of_batches],
    hints=[
        "`range(0, len(order), batch_size)` gives the place where each batch starts.",
        "A slice that runs past the end of an array just stops at the end.",
    ],
    explanation="For each array `rows` in the list, `x[rows]` and `y[rows]` are one mini-batch.",
    points=1,
    whole_numbers=True,
)
