import numpy as np

from annlab.course import WriteFunction


def starter(clusters, labels):
    """Return the share of examples whose label is the commonest in their cluster."""
    ...


def solution(clusters, labels):
    matches = [np.bincount(labels[clusters == j]).max() for j in np.unique(clusters)]
    return sum(matches) / len(labels)


def as_accuracy(clusters, labels):
    """You compared cluster numbers with labels. A cluster's number is arbitrary."""
    return np.mean(clusters == labels)


def mean_of_shares(clusters, labels):
    """You averaged the clusters' shares. Add up their counts, so that large ones weigh more."""
    groups = [labels[clusters == j] for j in np.unique(clusters)]
    return np.mean([np.bincount(group).max() / len(group) for group in groups])


def wrong_way_round(clusters, labels):
    """You found each label's commonest cluster. Find each cluster's commonest label."""
    return solution(labels, clusters)


def cases(rng):
    yield {"clusters": np.array([0, 0, 0, 1, 2]), "labels": np.array([1, 1, 0, 0, 0])}
    for n, k in [(8, 2), (12, 4), (30, 5)]:
        yield {"clusters": rng.integers(k, size=n), "labels": rng.integers(3, size=n)}
    yield {"clusters": np.array([3, 3, 0]), "labels": np.array([1, 0, 2])}


exercise = WriteFunction(
    title="How pure are the clusters?",
    statement="""
    `clusters` and `labels` are 1-D arrays of whole numbers from 0, with an entry for each example.
    Name each cluster after its commonest label, and return the share of all the examples that match
    their cluster's name, from 0 to 1. Some cluster numbers may be unused.
    """,
    name="purity",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[as_accuracy, mean_of_shares, wrong_way_round],
    hints=[
        "`labels[clusters == j]` holds the labels in cluster `j`.",
        "`np.bincount` counts each label. Add up the largest count from each cluster.",
    ],
    explanation="Purity reaches 1 when every example has its own cluster, so compare at equal $k$.",
)
