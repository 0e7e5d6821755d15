import numpy as np

from annlab.course import FindBug


def starter(theta, gradients, rate, beta):
    """Take a step of RMSProp for each row of gradients. Return the final theta."""
    s = 0
    for g in gradients:
        s = beta * s + (1 - beta) * np.mean(g**2)
        theta = theta - rate * g / (np.sqrt(s) + 1e-8)
    return theta


def solution(theta, gradients, rate, beta):
    s = 0
    for g in gradients:
        s = beta * s + (1 - beta) * g**2
        theta = theta - rate * g / (np.sqrt(s) + 1e-8)
    return theta


def still_shared(theta, gradients, rate, beta):
    """A sum, like a mean, makes one s for all the parameters. Each needs its own."""
    s = 0
    for g in gradients:
        s = beta * s + (1 - beta) * np.sum(g**2)
        theta = theta - rate * g / (np.sqrt(s) + 1e-8)
    return theta


def no_memory(theta, gradients, rate, beta):
    """Your s starts from zero again at every step. It must carry over from the step before."""
    return theta - rate * np.sum(gradients / (np.sqrt((1 - beta) * gradients**2) + 1e-8), axis=0)


def cases(rng):
    yield {"theta": np.zeros(2), "gradients": np.array([[100, 0.01]]), "rate": 0.1, "beta": 0.75}
    for steps, size in [(2, 2), (4, 3), (6, 4)]:
        gradients = rng.normal(size=(steps, size)).round(2) * 10.0 ** np.arange(size)
        theta = rng.normal(size=size).round(1)
        yield {"theta": theta, "gradients": gradients, "rate": 0.1, "beta": 0.9}
    yield {"theta": np.zeros(2), "gradients": np.array([[1e-8, 0.0]]), "rate": 0.1, "beta": 0.75}


exercise = FindBug(
    title="The parameter that was left behind",
    statement="""
    RMSProp should move two parameters equally far in its first step, even if their gradients are
    100 and 0.01. This version hardly moves the second. Mend it. `theta` is shaped `(parameters,)`,
    and `gradients` has one such row for each step.
    """,
    name="rmsprop",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[still_shared, no_memory],
    hints=["Print `s`. What shape should it have?", "The formula for $s$ works entry by entry."],
    explanation="With one shared $s$, this was plain descent at a changing rate.",
)
