import numpy as np

from annlab.course import Goal


def starter(times, price):
    """Return the number of minutes to allow for the journey."""
    return times.mean()


def solution(times, price):
    errors = times[:, None] - times
    costs = np.where(errors > 0, errors, -price * errors).mean(axis=1)
    return times[costs.argmin()]


def typical(times, price):
    """You allow too little. The mean and the median suit losses that treat both sides alike."""
    return np.median(times)


def worst_case(times, price):
    """You allow too much. Minutes spent waiting cost something too, so risk a few late days."""
    return times.max()


def problem(rng):
    times = (rng.uniform(10, 30) + rng.exponential(rng.uniform(4, 10), 200)).round(1)
    price = int(rng.integers(4, 10))
    return {"times": times, "price": price}, (times, price)


def cost(allowed, times, price):
    return np.mean(np.maximum(allowed - times, price * (times - allowed)))


def share_above_the_lowest(allowed, hidden):
    lowest = min(cost(time, *hidden) for time in hidden[0])
    return cost(float(allowed), *hidden) / lowest - 1


exercise = Goal(
    title="When should you leave?",
    statement="""
    Arriving a minute early costs you 1, but arriving a minute late costs `price`, which is several
    times more. So if you allow 30 minutes, a journey of 26 has a loss of 4, and one of 32 has a
    loss of 2 × `price`. Given a vector of past journey `times`, return the one number of minutes to
    allow. Its mean loss on those journeys must be at most 1% above the lowest possible.
    """,
    name="minutes_to_allow",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=share_above_the_lowest,
    measured="the share by which the cost exceeds the lowest",
    at_most=0.01,
    mistakes={
        typical: lambda allowed, hidden: cost(allowed + 0.01, *hidden) < cost(allowed, *hidden),
        worst_case: lambda allowed, hidden: cost(allowed - 0.01, *hidden) < cost(allowed, *hidden),
    },
    may_use_annlab=False,
    hints=[
        "Write the loss first. It is an absolute error with one side steeper than the other.",
        "There is only one parameter, so you can try many values and keep the best.",
    ],
    explanation="""
    Allowing a little longer costs 1 for each early day, and saves `price` for each late day. These
    balance when you are late on one day in `price + 1`. With a price of 1, that is the median.
    """,
    problems=8,
)
