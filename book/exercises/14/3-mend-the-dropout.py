import numpy as np

from annlab.course import FindBug


def starter(a, chance, rate, training):
    """Apply dropout to the activations a."""
    kept = chance >= rate
    return a * kept / rate


def solution(a, chance, rate, training):
    if not training:
        return a
    kept = chance >= rate
    return a * kept / (1 - rate)


def drops_in_prediction(a, chance, rate, training):
    """The scaling is right, but units are still being dropped in prediction."""
    return a * (chance >= rate) / (1 - rate)


def divides_by_the_rate(a, chance, rate, training):
    """Prediction is right. In training, divide by the share that is kept, not the share dropped."""
    return a * (chance >= rate) / rate if training else a


def scales_twice(a, chance, rate, training):
    """Training has already made up for the lost units, so prediction needs no scaling."""
    return solution(a, chance, rate, training) * (1 if training else 1 - rate)


def cases(rng):
    for shape in [(1, 4), (3, 5)]:
        for training in [True, False]:
            a, chance = rng.uniform(0.5, 3, shape).round(1), rng.random(shape).round(3)
            chance[0, :2] = 0.05, 0.95
            rate = float(rng.choice([0.1, 0.2, 0.4, 0.75]))
            yield {"a": a, "chance": chance, "rate": rate, "training": training}
    yield {"a": np.ones((1, 2)), "chance": np.array([[0.2, 0.1]]), "rate": 0.2, "training": True}


exercise = FindBug(
    title="Two faults in a dropout layer",
    statement="""
    `chance` holds a random number from 0 to 1 for each activation in `a`, and a unit is dropped if
    its number is below `rate`. `training` is false when the network is predicting. This function
    should work as the chapter's dropout does. Its author tried it only in training, and only at a
    rate of 0.5, and so missed two faults. Mend both.
    """,
    name="dropout",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[drops_in_prediction, divides_by_the_rate, scales_twice],
    hints=[
        "One of the arguments is never used.",
        "At a rate of 0.2, what must the survivors be multiplied by to keep the average the same?",
    ],
    explanation="At 0.5 the shares kept and dropped are equal, which makes it a poor test case.",
)
