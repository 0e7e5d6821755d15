from annlab.course import WriteFunction


def starter(training_error, validation_error, target):
    """Return "good", "underfitting" or "overfitting"."""
    ...


def solution(training_error, validation_error, target):
    if validation_error <= target:
        return "good"
    return "underfitting" if training_error > target else "overfitting"


def trusts_training(training_error, validation_error, target):
    """A low training error does not make a model good. Ask the validation error."""
    return "good" if training_error <= target else "underfitting"


def any_gap(training_error, validation_error, target):
    """Nearly every model does a little worse on new data. A gap alone does not settle it."""
    if validation_error > training_error:
        return "overfitting"
    return solution(training_error, validation_error, target)


def swapped(training_error, validation_error, target):
    """The names are swapped. A model that cannot fit even its training set is underfitting."""
    if validation_error <= target:
        return "good"
    return "overfitting" if training_error > target else "underfitting"


def cases(rng):
    for old, new in [(0.2, 3), (3, 3.3), (0.5, 0.8), (2, 1.9), (0, 1.5)]:
        target = int(rng.integers(2, 20)) / 100
        yield {
            "training_error": round(old * target, 3),
            "validation_error": round(new * target, 3),
            "target": target,
        }
    for old, new in [(0.05, 0.1), (0.1, 0.2)]:  # An error that equals the target meets it.
        yield {"training_error": old, "validation_error": new, "target": 0.1}


exercise = WriteFunction(
    title="Name the trouble",
    statement="""
    You need an error of at most `target` on new data, and know that this can be reached. Given a
    model's two errors, return `"good"` if it meets that need. Otherwise return `"underfitting"` or
    `"overfitting"`. If it suffers from both, name underfitting, which has to be cured first.
    """,
    name="diagnose",
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[trusts_training, any_gap, swapped],
    hints=[
        "Which of the two errors stands for new data? Check that one first.",
        "If it is too high, ask whether the model meets the target on its own training set.",
    ],
    points=1,
)
