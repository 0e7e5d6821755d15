import numpy as np

from annlab.course import Goal


def starter(strength):
    """Return the weights (w, u) of a neuron that remembers the latest pulse."""
    return 1.0, 0.5


def solution(strength):
    return 4 / strength, 2.0


def fades(strength):
    """The state fades between pulses. To hold itself up, it needs u to be well above 1."""
    return 4 / strength, 0.9


def stubborn(strength):
    """The state sticks, but a new pulse cannot turn it over. w times a pulse must outweigh u."""
    return 0.5 / strength, 3.0


def problem(rng):
    strength = round(10 ** rng.uniform(-2, 1), 3)
    signs = rng.permutation([1, 1, 1, -1, -1, -1])
    return {"strength": strength}, (strength, signs)


def weakest_memory(weights, pulses):
    if np.shape(weights) != (2,):
        raise ValueError("The result must be two numbers, (w, u).")
    (w, u), (strength, signs) = weights, pulses
    h, held = 0.0, []
    for sign in signs:
        for x in [sign * strength] + [0] * 50:
            h = np.tanh(w * x + u * h)
        held.append(sign * h)
    return float(np.min(held))


exercise = Goal(
    title="A switch that stays put",
    statement=r"""
    Choose by hand the weights of one neuron, $h \leftarrow \tanh(wx + uh)$, starting from $h = 0$.
    It will read six pulses, each equal to `strength` or `-strength` and each followed by fifty
    zeros. At the end of every gap, the state must have the sign of the latest pulse, and a size of
    at least 0.9. `strength` lies between 0.01 and 10.
    """,
    name="latch",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=weakest_memory,
    measured="the smallest state, times its pulse's sign",
    at_least=0.9,
    mistakes={
        fades: lambda weights, pulses: 0 <= weights[1] < 1.6,
        stubborn: lambda weights, pulses: 0 < weights[0] * pulses[0] < weights[1],
    },
    hints=[
        "Use the chapter's first figure to find a $u$ at which the state stays above 0.9.",
        "When the state is near 1, what must $wx$ be to make the sum negative?",
    ],
    explanation="""
    A plain neuron *can* remember for ever, by sitting where tanh is flat. But that flatness is just
    what kills the gradient, so such a memory is hard to learn. A gate holds a value without it.
    """,
    problems=40,
)
