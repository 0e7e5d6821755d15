"""The verdict on a function, given what it returned on some cases and what it should have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from annlab.course.differences import WRONG_VALUES, difference, show, show_arguments, size_of
from annlab.course.exercise import Verdict
from annlab.course.outcomes import Outcome

Arguments = dict[str, Any]
RAISED = "Your function raised an error."
CONSTANT = "Your function returns the same thing, whatever it is given."


@dataclass
class Trial:
    arguments: Arguments
    hidden: Any = None


def compare(
    trials: Sequence[Trial],
    outcomes: Sequence[Outcome],
    expected: Sequence[Outcome],
    tolerance: float,
    typical: Iterable[tuple[str, Sequence[Outcome]]] = (),
) -> Verdict:
    """`typical` pairs the diagnosis of each usual mistake with the outcomes that it has."""

    def faults_against(others: Sequence[Outcome]) -> list[str]:
        return [differs(*pair, tolerance) for pair in zip(outcomes, others, strict=True)]

    faults = faults_against(expected)
    failing = [i for i, fault in enumerate(faults) if fault]
    if not failing:
        return Verdict(True, f"Correct, on all {len(trials)} cases.")
    smallest = min(failing, key=lambda i: size_of(trials[i].arguments))
    candidates = []  # The mistakes that explain every failing case. The closest is named.
    for diagnosis, others in typical:
        unlike = faults_against(others)
        if not any(unlike[i] for i in failing):
            candidates.append((unlike.count(""), diagnosis))
    diagnosis = max(candidates)[1] if candidates else faults[smallest]
    is_constant = len(trials) > 1 and not any(faults_against([outcomes[0]] * len(trials)))
    return Verdict(
        False,
        f"Not yet: {len(failing)} of {len(trials)} cases fail.",
        CONSTANT if is_constant and diagnosis == WRONG_VALUES else diagnosis,
        what_happened(trials[smallest], outcomes[smallest])
        | {"expected": show(expected[smallest].value)},
    )


def differs(outcome: Outcome, other: Outcome, tolerance: float) -> str:
    if outcome.error or other.error:
        return "" if outcome.error == other.error else RAISED
    return difference(outcome.value, other.value, tolerance)


def not_a_function(name: str = "") -> Verdict:
    named = f", `{name}`" if name else ""
    advice = f"Hand over the function itself{named}, with no brackets after it."
    return Verdict(False, "That is not a function.", advice)


def borrowing(outcomes: Sequence[Outcome]) -> Verdict:
    name = next(outcome.borrowed for outcome in outcomes if outcome.borrowed)
    diagnosis = f"This calls annlab's own `{name}`. Write it yourself, with NumPy."
    return Verdict(False, "Not yet.", diagnosis)


def raised(trial: Trial, outcome: Outcome) -> Verdict:
    return Verdict(False, "Not yet.", RAISED, what_happened(trial, outcome))


def what_happened(trial: Trial, outcome: Outcome) -> dict[str, str]:
    details = {
        "given": show_arguments(trial.arguments),
        "printed": outcome.printed,
        "error": outcome.error,
        "at": outcome.where,
        "returned": "" if outcome.error else show(outcome.value),
    }
    return {name: text for name, text in details.items() if text}
