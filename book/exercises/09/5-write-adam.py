import numpy as np

from annlab.course import WriteFunction


def starter(theta, gradients, rate, beta1, beta2):
    """Take a step of Adam for each row of gradients. Return the final theta."""
    ...


def solution(theta, gradients, rate, beta1, beta2):
    v = s = 0
    for t, g in enumerate(gradients, start=1):
        v = beta1 * v + g
        s = beta2 * s + g**2
        v_mean = v * (1 - beta1) / (1 - beta1**t)
        s_mean = s * (1 - beta2) / (1 - beta2**t)
        theta = theta - rate * v_mean / (np.sqrt(s_mean) + 1e-8)
    return theta


def with_totals(total, theta, gradients, rate, beta1, beta2, inside=0.0, outside=1e-8):
    v = s = 0
    for t, g in enumerate(gradients, start=1):
        v, s = beta1 * v + g, beta2 * s + g**2
        theta = theta - rate * v / total(beta1, t) / (
            np.sqrt(s / total(beta2, t) + inside) + outside
        )
    return theta


def sums_for_means(theta, gradients, rate, beta1, beta2):
    """You used the sums v and s as they are. Divide each by the total of its shares."""
    return with_totals(lambda beta, t: 1, theta, gradients, rate, beta1, beta2)


def long_run_totals(theta, gradients, rate, beta1, beta2):
    """The shares total 1 / (1 - β) only in the long run. After t steps, it is 1 - βᵗ times that."""
    return with_totals(lambda beta, t: 1 / (1 - beta), theta, gradients, rate, beta1, beta2)


def no_memory(theta, gradients, rate, beta1, beta2):
    """Every step is like a first step. Carry v and s over from each step to the next."""
    return theta - rate * np.sum(gradients / (np.abs(gradients) + 1e-8), axis=0)


def true_total(beta, t):
    return (1 - beta**t) / (1 - beta)


def epsilon_inside(theta, gradients, rate, beta1, beta2):
    """Your ε is inside the root, where it swamps a small gradient. Add it after the root."""
    return with_totals(true_total, theta, gradients, rate, beta1, beta2, inside=1e-8, outside=0)


def no_epsilon(theta, gradients, rate, beta1, beta2):
    """With no ε, a gradient of zero gives 0 / 0. Add ε to the root."""
    return with_totals(true_total, theta, gradients, rate, beta1, beta2, outside=0)


def cases(rng):
    for steps, size in [(1, 1), (2, 1), (3, 2), (8, 3)]:
        yield {
            "theta": rng.normal(size=size).round(1),
            "gradients": rng.normal(0, 3, (steps, size)).round(2),
            "rate": 0.1,
            "beta1": float(rng.choice([0.5, 0.9])),
            "beta2": float(rng.choice([0.99, 0.999])),
        }
    # Only a gradient about as small as ε shows where ε goes.
    tiny = np.array([[1e-8, 0.0], [3e-8, 1e-4]])
    yield {"theta": np.zeros(2), "gradients": tiny, "rate": 0.1, "beta1": 0.9, "beta2": 0.99}


exercise = WriteFunction(
    title="Adam from its formulas",
    statement=r"""
    Write Adam, with `rate` for $\eta$. `theta` is shaped `(parameters,)`, and `gradients` has one
    such row for each step. Both memories start at zero, and the first step has $t = 1$. Add
    $\epsilon = 10^{-8}$ after taking the square root. Return `theta` after the last step.
    """,
    name="adam",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[sums_for_means, long_run_totals, no_memory, epsilon_inside, no_epsilon],
    hints=[
        "`for t, g in enumerate(gradients, start=1)` counts the steps from 1.",
        r"Divide each memory by $(1 - \beta^t) / (1 - \beta)$, with its own $\beta$.",
        "The first step should move each parameter by `rate`, against the sign of its gradient.",
    ],
    points=3,
)
