from annlab.course import FindBug


def starter(losses, wait):
    """Return the number of the epoch after which training stops, counting from 1."""
    best, waited = float("inf"), 0
    for epoch, loss in enumerate(losses, start=1):
        if loss < best:
            best = loss
        else:
            waited += 1
        if waited == wait:
            return epoch
    return len(losses)


def solution(losses, wait):
    best, waited = float("inf"), 0
    for epoch, loss in enumerate(losses, start=1):
        if loss < best:
            best, waited = loss, 0
        else:
            waited += 1
        if waited == wait:
            return epoch
    return len(losses)


def against_the_last(losses, wait):
    """You compare each loss with the one before. Compare it with the lowest so far."""
    waited = 0
    for epoch in range(1, len(losses)):
        waited = 0 if losses[epoch] < losses[epoch - 1] else waited + 1
        if waited == wait:
            return epoch + 1
    return len(losses)


def one_late(losses, wait):
    """You stop one epoch late. Stop as soon as the count reaches wait."""
    return solution(losses, wait + 1)


def cases(rng):
    yield {"losses": [0.9, 1.0, 0.7, 0.8, 0.6, 0.7, 0.8, 0.9], "wait": 2}
    yield {"losses": [0.5, 0.9, 0.8, 0.7, 0.6, 0.4, 0.5, 0.6, 0.7], "wait": 3}
    for wait in [1, 2, 3, 4]:
        losses = [round(1 + 0.01 * (t - 8) ** 2 + rng.normal(0, 0.15), 3) for t in range(16)]
        yield {"losses": losses, "wait": wait}
    yield {"losses": [0.5, 0.5, 0.6, 0.4], "wait": 2}
    yield {"losses": [0.9, 0.8, 0.7], "wait": 1}


exercise = FindBug(
    title="Giving up too soon",
    statement="""
    `losses` lists the validation loss after each epoch. Training should stop once `wait` epochs in
    a row have failed to set a new low, or else at the last epoch. A tie is not a new low. On noisy
    curves this function gives up while the loss is still improving. Mend it.
    """,
    name="stopping_epoch",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[against_the_last, one_late],
    hints=[
        "Follow `waited` by hand through 0.9, 1.0, 0.7, 0.8.",
        "What should happen to the count when a new low is set?",
    ],
    explanation="Each new low starts the wait afresh. Otherwise scattered bad epochs add up.",
)
