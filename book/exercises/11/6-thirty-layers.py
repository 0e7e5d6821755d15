import numpy as np

from annlab.course import Goal


def starter(inputs, leak):
    """Return the standard deviation for the starting weights."""
    return 0.05


def solution(inputs, leak):
    return np.sqrt(2 / ((1 + leak**2) * inputs))


def fades(inputs, leak):
    """The signal fades. The weights are too small to make up for what the activation removes."""
    return 0.5 / np.sqrt(inputs)


def swells(inputs, leak):
    """The signal swells. A leaky ReLU removes less than a ReLU, so it needs smaller weights."""
    return np.sqrt(2 / inputs)


def problem(rng):
    inputs, leak = int(rng.integers(20, 500)), round(rng.uniform(0.4, 0.9), 2)
    return {"inputs": inputs, "leak": leak}, inputs * (1 + leak**2) / 2


def growth(spread, gain):
    return (gain * float(spread) ** 2) ** 15


exercise = Goal(
    title="A start for another activation",
    statement="""
    A leaky ReLU passes a positive sum unchanged, and multiplies a negative one by `leak`. Thirty
    such layers each have `inputs` inputs and as many units. Redo the chapter's derivation for them,
    and return a standard deviation for their weights. Together, the thirty layers must multiply the
    signal's typical size by between 0.8 and 1.25. We work that out by averaging over all draws of
    the weights, so luck plays no part.
    """,
    name="steady_spread",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=growth,
    measured="the growth in the signal's typical size",
    at_least=0.8,
    at_most=1.25,
    mistakes={
        fades: lambda spread, gain: growth(spread, gain) < 1,
        swells: lambda spread, gain: growth(spread, gain) > 1,
    },
    may_use_annlab=False,
    hints=[
        "Half of the sums keep their squares. What happens to the squares of the other half?",
        r"For ReLU the factor was $\tfrac12$. Now it is $\tfrac12(1 + \text{leak}^2)$.",
        "Choose the variance that makes the whole layer's factor 1, and return its root.",
    ],
    explanation="A leak of 0 gives He's rule, and a leak of 1 gives a variance of 1 / inputs.",
    problems=40,
)
