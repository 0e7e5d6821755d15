"""The verdict on a function, given what it returned on some cases and what it should have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from annlab.course.demands import CHANGED, NOT_WHOLE
from annlab.course.differences import WRONG_VALUES, difference, show, show_arguments, size_of
from annlab.course.exercise import Verdict
from annlab.course.outcomes import Outcome

Arguments = dict[str, Any]
RAISED = "Your function raised an error."
LIKE_A_MISTAKE = "The results are those of a common mistake:"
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
    # A mistake is named only if it alone gives these very results, wherever they are wrong.
    closeness = {}
    for diagnosis, others in typical:
        unlike = faults_against(others)
        if not any(unlike[i] for i in failing):
            closeness[diagnosis] = unlike.count("")
    closest = [diagnosis for diagnosis, n in closeness.items() if n == max(closeness.values())]
    summary, diagnosis = f"Not yet: {len(failing)} of {len(trials)} cases fail.", faults[smallest]
    if len(closest) == 1:
        summary, diagnosis = f"{summary} {LIKE_A_MISTAKE}", closest[0]
    is_constant = len(trials) > 1 and not any(faults_against([outcomes[0]] * len(trials)))
    return Verdict(
        False,
        summary,
        CONSTANT if is_constant and diagnosis.endswith(WRONG_VALUES) else diagnosis,
        what_happened(trials[smallest], outcomes[smallest])
        | {"expected": show(expected[smallest].value)},
    )


def differs(outcome: Outcome, other: Outcome, tolerance: float) -> str:
    if outcome.error or other.error:
        return "" if outcome.error == other.error else broken_demand(outcome) or RAISED
    return difference(outcome.value, other.value, tolerance)


def broken_demand(outcome: Outcome) -> str:
    return outcome.error if outcome.error in (CHANGED, NOT_WHOLE) else ""


def not_a_function(name: str = "") -> Verdict:
    named = f", `{name}`" if name else ""
    advice = f"Hand over the function itself{named}, with no brackets after it."
    return Verdict(False, "That is not a function.", advice)


def borrowing(outcomes: Sequence[Outcome]) -> Verdict:
    name = next(outcome.borrowed for outcome in outcomes if outcome.borrowed)
    diagnosis = f"This calls annlab's own `{name}`. Write it yourself, with NumPy."
    return Verdict(False, "Not yet.", diagnosis)


def raised(trial: Trial, outcome: Outcome) -> Verdict:
    return Verdict(
        False, "Not yet.", broken_demand(outcome) or RAISED, what_happened(trial, outcome)
    )


def what_happened(trial: Trial, outcome: Outcome) -> dict[str, str]:
    details = {
        "given": show_arguments(trial.arguments),
        "printed": outcome.printed,
        "error": "" if broken_demand(outcome) else outcome.error,
        "at": outcome.where,
        "returned": "" if outcome.error and not broken_demand(outcome) else show(outcome.value),
    }
    return {name: text for name, text in details.items() if text}
