import numpy as np

from annlab.course import Goal


def starter(sharp, gentle):
    """Return (rate, beta) for momentum in a ravine with these two curvatures."""
    return 1 / sharp, 0.0


def solution(sharp, gentle):
    return 2 / sharp, 0.9


def no_momentum(sharp, gentle):
    """With so little momentum, no rate that is safe for the walls can cover the floor in time."""
    return 1.9 / sharp, 0.0


def too_heavy(sharp, gentle):
    """With so much momentum, the walk is still swinging to and fro when its steps run out."""
    return 1 / sharp, 0.99


def too_bold(sharp, gentle):
    """The walk diverges. The sharp curvature sets the limit on the rate, even with momentum."""
    return 1 / gentle, 0.9


def too_timid(sharp, gentle):
    """The rate is so small that the walk only crawls along the floor. Raise it."""
    return 0.01 / sharp, 0.9


def problem(rng):
    gentle = 10 ** rng.uniform(-4, 2)
    sharp = gentle * rng.uniform(200, 400)
    return {"sharp": sharp, "gentle": gentle}, np.array([sharp, gentle])


def distance_left(settings, curvatures):
    rate, beta = map(float, settings)
    w, v = np.ones(2), np.zeros(2)
    with np.errstate(all="ignore"):
        for _ in range(150):
            v = beta * v + curvatures * w
            w = w - rate * v
        return np.linalg.norm(w)


def crawls(settings, curvatures):
    rate, beta = settings
    never_swings = 4 * rate * curvatures[1] < (1 - beta) ** 2
    is_tiny = rate * curvatures[0] < 0.1
    return rate > 0 and beta < 1 and (is_tiny or (never_swings and beta >= 0.6))


exercise = Goal(
    title="Run the ravine",
    statement=r"""
    A ravine has the cost $C = (\text{sharp} \times w_1^2 + \text{gentle} \times w_2^2) / 2$, where
    `sharp` is 200 to 400 times `gentle`, and both may be tiny or huge. Return the pair
    `(rate, beta)`. We shall take 150 steps with ordinary momentum from $(1, 1)$, and the walk must
    end within 0.01 of $(0, 0)$. Reason it out, or have your function try some settings.
    """,
    name="choose_settings",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=distance_left,
    measured="the distance left",
    at_most=0.01,
    mistakes={
        too_bold: lambda settings, curvatures: settings[0] * curvatures[0] > 2 + 2 * settings[1],
        too_timid: crawls,
        no_momentum: lambda settings, curvatures: settings[1] < 0.6,
        too_heavy: lambda settings, curvatures: settings[0] > 0 and settings[1] > 0.95,
    },
    hints=[
        "Make the rate a multiple of `1 / sharp`, so that the scale of the ravine drops out.",
        r"Plain descent diverges above `2 / sharp`. Momentum raises that limit $1 + \beta$ times.",
    ],
    explanation=r"""
    Along the floor, $\beta = 0.9$ makes the steps up to ten times longer. Across it, the swings
    shrink by a factor of $\sqrt{\beta}$ at each step, which is why $\beta$ must not be too near 1.
    """,
    problems=40,
)
