import numpy as np

from annlab.course import WriteFunction


def starter(z, gamma, beta):
    """Return the batch normalisation of z, as it is worked out during training."""
    ...


def solution(z, gamma, beta):
    z_hat = (z - z.mean(axis=0)) / np.sqrt(z.var(axis=0) + 1e-5)
    return gamma * z_hat + beta


def along_rows(z, gamma, beta):
    """That is layer normalisation. Average down each column, with axis=0."""
    return gamma * solution(z.T, 1, 0).T + beta


def no_root(z, gamma, beta):
    """You divided by the variance. Divide by its square root."""
    return gamma * (z - z.mean(axis=0)) / (z.var(axis=0) + 1e-5) + beta


def shifts_first(z, gamma, beta):
    """You added beta before multiplying by gamma. Scale first, and then shift."""
    return gamma * solution(z, 1, beta)


def epsilon_outside(z, gamma, beta):
    """Your ε is added after the root. Here it belongs inside, with the variance."""
    return gamma * (z - z.mean(axis=0)) / (z.std(axis=0) + 1e-5) + beta


def cases(rng):
    yield {"z": np.array([[10.0], [30.0]]), "gamma": np.array([2.0]), "beta": np.array([1.0])}
    yield {"z": np.array([[5.0, 1.0], [5.0, 3.0]]), "gamma": np.ones(2), "beta": np.ones(2)}
    for n, units in [(3, 3), (5, 2)]:
        gamma, beta = rng.uniform(0.5, 2, (2, units)).round(1)
        yield {"z": rng.normal(3, 4, (n, units)).round(1), "gamma": gamma, "beta": beta}
    # Only a variance about as small as ε shows where ε goes.
    yield {"z": np.array([[0.0], [0.004]]), "gamma": np.ones(1), "beta": np.zeros(1)}


exercise = WriteFunction(
    title="Batch normalisation",
    statement=r"""
    `z` holds a batch's weighted sums, shaped `(n, units)`. `gamma` and `beta` are shaped
    `(units,)`. Return $\gamma \hat z + \beta$, using this batch's own means and variances, and
    $\epsilon = 10^{-5}$ inside the root. The variance is the mean square of the centred values,
    which is what `np.var` gives.
    """,
    name="batch_norm",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[along_rows, no_root, shifts_first, epsilon_outside],
    hints=[
        "Each unit gets one mean and one variance, taken over the examples.",
        "`z.mean(axis=0)` is shaped `(units,)`, and broadcasts against `z`.",
    ],
)
