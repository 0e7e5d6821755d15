import numpy as np

from annlab.course import WriteFunction


def starter(x, w, b):
    """Return the activation of a sigmoid neuron for each row of x."""
    ...


def solution(x, w, b):
    z = x @ w + b
    return 1 / (1 + np.exp(-z))


def sum_only(x, w, b):
    """This is the weighted sum z. Pass it through the sigmoid to get the activation."""
    return x @ w + b


def bias_outside(x, w, b):
    """The bias belongs in the weighted sum, before the sigmoid is applied."""
    return 1 / (1 + np.exp(-(x @ w))) + b


def mirrored(x, w, b):
    """Your sigmoid falls as z grows. The exponent is minus z."""
    return 1 / (1 + np.exp(x @ w + b))


def not_added(x, w, b):
    """x * w multiplies but does not add up. Use x @ w to get one sum for each row."""
    return 1 / (1 + np.exp(-(x * w + b)))


def cases(rng):
    yield {"x": np.array([[6.0, 8.0]]), "w": np.array([-1.0, 0.5]), "b": 4.0}
    for n, inputs in [(3, 2), (2, 4), (5, 3)]:
        x, w = rng.normal(size=(n, inputs)).round(1), rng.normal(size=inputs).round(1)
        yield {"x": x, "w": w, "b": round(rng.uniform(0.5, 2), 1)}
    yield {"x": np.array([[-3.0]]), "w": np.array([1.0]), "b": 0.0}


exercise = WriteFunction(
    title="A neuron of your own",
    statement=r"""
    Write a neuron whose activation function is $\sigma(z) = 1 / (1 + e^{-z})$. The table `x` has
    shape `(n, inputs)`, with one example to a row. `w` has shape `(inputs,)`, and `b` is a number.
    Return the `n` activations, as an array of shape `(n,)`. Use `np.exp` for powers of $e$, as
    2.718 is not exact enough.
    """,
    name="neuron",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[sum_only, bias_outside, mirrored, not_added],
    hints=[
        "`x @ w` gives the dot product of every row with the weights.",
        "$e^{-z}$ is `np.exp(-z)`, which works on a whole array.",
    ],
)
