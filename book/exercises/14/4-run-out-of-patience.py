import numpy as np

from annlab.course import WriteFunction


def starter(losses, patience):
    """Return (the last epoch that is run, the epoch that is kept), counting from 1."""
    ...


def solution(losses, patience):
    kept = 1
    for epoch, loss in enumerate(losses, start=1):
        if loss < losses[kept - 1]:
            kept = epoch
        if epoch - kept >= patience:
            break
    return epoch, kept


def keeps_the_last(losses, patience):
    """You stop at the right time. But the weights to keep are the best ones, not the last."""
    last, _ = solution(losses, patience)
    return last, last


def sees_the_future(losses, patience):
    """You used the lowest loss of the whole list. A run that has stopped never sees later ones."""
    kept = int(np.argmin(losses)) + 1
    return min(kept + patience, len(losses)), kept


def waits_one_more(losses, patience):
    """You wait one epoch too long. Stop as soon as the wait equals the patience."""
    return solution(losses, patience + 1)


def counts_from_zero(losses, patience):
    """Both numbers are one too small. The first epoch is number 1."""
    last, kept = solution(losses, patience)
    return last - 1, kept - 1


def cases(rng):
    yield {"losses": [0.9, 0.5, 0.6, 0.7, 0.4], "patience": 2}
    yield {"losses": [0.9, 0.8, 0.7], "patience": 1}
    yield {"losses": [0.5, 0.9, 0.8, 0.5, 0.6, 0.4], "patience": 3}
    for patience in [1, 2, 4]:
        losses = np.linspace(-1, 0.8, 14) ** 2 + rng.uniform(0.1, 0.5, 14)
        yield {"losses": losses.round(2).tolist(), "patience": patience}
    yield {"losses": [0.5, 0.5, 0.4], "patience": 1}


exercise = WriteFunction(
    title="Running out of patience",
    statement="""
    `losses` lists the validation loss that each epoch would end with. Training stops as soon as
    `patience` epochs in a row have set no new low, or when the list runs out. Equalling the low
    does not count as a new one. Return the number of the last epoch that is run, and of the epoch
    whose weights are kept. Epochs count from 1.
    """,
    name="stop_early",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[keeps_the_last, sees_the_future, waits_one_more, counts_from_zero],
    hints=[
        "Walk along the list, and remember the epoch with the lowest loss so far.",
        "Leave the loop when the current epoch minus that one reaches `patience`.",
    ],
)
