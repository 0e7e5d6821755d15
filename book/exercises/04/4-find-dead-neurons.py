import numpy as np

from annlab.course import FindBug


def starter(z):
    """Count the dead ReLUs, given weighted sums z of shape (examples, neurons)."""
    off = z <= 0
    return off.any(axis=0).sum()


def solution(z):
    off = z <= 0
    return off.all(axis=0).sum()


def counts_examples(z):
    """This counts examples for which every neuron is off. A neuron is a column: use axis=0."""
    return (z <= 0).all(axis=1).sum()


def off_on_average(z):
    """A neuron can have a negative mean and still be on for one example, from which it learns."""
    return (z.mean(axis=0) <= 0).sum()


def counts_the_living(z):
    """This counts the neurons that are alive."""
    return (z > 0).any(axis=0).sum()


def cases(rng):
    yield {"z": np.array([[-3.0], [1.0]])}
    yield {"z": np.array([[-1.0, 2.0, -4.0], [-2.0, 1.0, -1.0]])}
    for examples, neurons in [(3, 4), (4, 5), (5, 7)]:
        z = rng.normal(rng.choice([-3, -0.5, 1], neurons), 1, (examples, neurons))
        yield {"z": z.round(2)}
    yield {"z": np.array([[0.0, 0.1], [-1.0, -1.0]])}


exercise = FindBug(
    title="Dead, or only resting?",
    statement="""
    The table `z` holds the weighted sums of some ReLU neurons, with a row for each example and a
    column for each neuron. A neuron is off where its sum is zero or less. This function should
    count the dead neurons, but it reports that nearly all of a healthy network is dead. Mend it.
    """,
    name="count_dead",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[counts_examples, off_on_average, counts_the_living],
    hints=[
        "A healthy ReLU is off for some examples. That is how it bends.",
        "`any` asks whether something is true at least once. Which method asks for every time?",
    ],
    explanation="A ReLU is dead only if it is off for all the examples.",
)
