import numpy as np

from annlab.course import WriteFunction


def starter(p, labels, threshold):
    """Return (the share passed to a person, the error rate on the rest)."""
    ...


def solution(p, labels, threshold):
    kept = p.max(axis=1) >= threshold
    wrong = p.argmax(axis=1) != labels
    return 1 - kept.mean(), wrong[kept].mean()


def divides_by_all(p, labels, threshold):
    """You divided the mistakes by all the examples. Divide by the number that were kept."""
    kept = p.max(axis=1) >= threshold
    return 1 - kept.mean(), np.mean((p.argmax(axis=1) != labels) & kept)


def peeks_at_the_label(p, labels, threshold):
    """Confidence is the largest probability. The machine cannot look up that of the true label."""
    kept = p[np.arange(len(p)), labels] >= threshold
    return 1 - kept.mean(), (p.argmax(axis=1) != labels)[kept].mean()


def share_kept(p, labels, threshold):
    """Your first number is the share that the machine keeps. Return the share that it passes on."""
    passed, error = solution(p, labels, threshold)
    return 1 - passed, error


def cases(rng):
    p = np.array([[0.9, 0.1], [0.45, 0.55], [0.2, 0.8]])
    yield {"p": p, "labels": np.array([0, 0, 0]), "threshold": 0.7}
    for n, classes in [(6, 2), (9, 3), (30, 10)]:
        p, labels = rng.dirichlet(np.full(classes, 0.4), n), rng.integers(0, classes, n)
        p[0] = np.eye(classes)[labels[0]]
        yield {"p": p, "labels": labels, "threshold": round(rng.uniform(0.55, 0.8), 2)}
    yield {"p": np.array([[0.75, 0.25], [0, 1]]), "labels": np.array([1, 1]), "threshold": 0.75}


exercise = WriteFunction(
    title="Knowing when to ask",
    statement="""
    `p` holds a reader's probabilities, shaped `(n, classes)`, and `labels` the `n` right answers.
    The reader passes an example to a person if its confidence is below `threshold`, and answers the
    rest itself. Return two numbers from 0 to 1: the share that it passes on, and its error rate
    among those that it answers. It always answers at least one.
    """,
    name="ask_for_help",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[divides_by_all, peeks_at_the_label, share_kept],
    hints=[
        "`p.max(axis=1)` gives the confidences, and `p.argmax(axis=1)` the answers.",
        "Make two arrays of true and false, `kept` and `wrong`. What is `wrong[kept].mean()`?",
    ],
)
