import numpy as np

from annlab.course import WriteFunction


def starter(x, centres):
    """Return the cost of these centres, and the centres after one more round."""
    ...


def solution(x, centres):
    squared = np.sum((x[:, None] - centres) ** 2, axis=2)
    cluster = squared.argmin(axis=1)
    moved = centres.copy()
    for j in np.unique(cluster):
        moved[j] = x[cluster == j].mean(axis=0)
    return squared.min(axis=1).mean(), moved


def plain_distance(x, centres):
    """Your cost is the mean distance. Square each distance before you take the mean."""
    distances = np.linalg.norm(x[:, None] - centres, axis=2)
    return distances.min(axis=1).mean(), solution(x, centres)[1]


def total_cost(x, centres):
    """Your cost is a sum over the examples. Divide by their number."""
    cost, moved = solution(x, centres)
    return cost * len(x), moved


def no_axis(x, centres):
    """Each centre has one value for all its features. Take the mean with axis=0."""
    cluster = np.sum((x[:, None] - centres) ** 2, axis=2).argmin(axis=1)
    moved = centres.copy()
    for j in np.unique(cluster):
        moved[j] = x[cluster == j].mean()
    return solution(x, centres)[0], moved


def cases(rng):
    yield {"x": np.array([[1.0], [2], [6], [8], [10]]), "centres": np.array([[1.0], [2]])}
    for n, features, k in [(6, 2, 2), (10, 3, 3)]:
        yield {"x": rng.normal(size=(n, features)), "centres": rng.normal(size=(k, features))}
    yield {"x": rng.normal(size=(4, 2)), "centres": np.array([[0.0, 0], [50, 50]])}


exercise = WriteFunction(
    title="A round of k-means",
    statement="""
    `x` is shaped `(n, features)`, and `centres` is `(k, features)`. Return a pair. The first is the
    cost *before* any move: the mean squared distance from an example to its nearest centre. The
    second is a new array of the moved centres. A centre with no examples stays where it is.
    """,
    name="one_round",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[plain_distance, total_cost, no_axis],
    hints=[
        "`x[:, None] - centres` holds every difference, shaped `(n, k, features)`.",
        "From the table of squared distances, `min` gives the cost and `argmin` the clusters.",
    ],
    keep_arguments=True,
)
