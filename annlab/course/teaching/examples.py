"""The visible check for an instructor's own exercise, whose file the students do not have."""

import contextlib
import json
from typing import Any

import numpy as np

from annlab.course.coding import CodeExercise, WriteFunction
from annlab.course.exercise import Exercise, Verdict
from annlab.course.function_verdicts import Trial, borrowing, compare, not_a_function, raised
from annlab.course.outcomes import Outcome, run
from annlab.course.teaching.plain_json import decode, encode
from annlab.course.written import NOT_A_NUMBER

LONGEST = 50_000  # Characters for one example, beyond which it would weigh the notebook down.
LATER = "Whether it is right is checked when it is graded."


def examples_of(exercise: Exercise) -> str:
    """Return a few of the fixed cases, with their results where there is one right result."""
    if not isinstance(exercise, CodeExercise):
        return ""
    exact = isinstance(exercise, WriteFunction)
    trials, cases = exercise.trials(0), []
    for trial in trials[: min(3, len(trials) // 2)]:
        expected = run(exercise.solution, trial.arguments).value if exact else None
        with contextlib.suppress(TypeError):
            cases.append(encode([trial.arguments, expected]))
    return json.dumps(
        {
            "cases": [case for case in cases if len(str(case)) < LONGEST],
            "tolerance": exercise.tolerance if isinstance(exercise, WriteFunction) else None,
            "rules": exercise.rules,
        }
    )


def check_examples(answer: Any, examples: str = "") -> Verdict:
    """Try a function on some examples. With none, check only that the answer is a number."""
    verdict = try_function(answer, **json.loads(examples)) if examples else try_number(answer)
    print(verdict)
    return verdict


def try_number(answer: Any) -> Verdict:
    if np.size(answer) == 1 and np.asarray(answer).dtype.kind in "iuf":
        return Verdict(True, f"That is a number. {LATER}")
    return Verdict(False, "Not yet.", NOT_A_NUMBER)


def try_function(answer: Any, cases: Any, tolerance: float | None, rules: Any) -> Verdict:
    if not callable(answer):
        return not_a_function()
    examples = decode(cases)
    trials = [Trial(arguments) for arguments, _ in examples]
    outcomes = [run(answer, trial.arguments, **rules) for trial in trials]
    if any(outcome.borrowed for outcome in outcomes):
        return borrowing(outcomes)
    if trials and tolerance is not None:
        verdict = compare(trials, outcomes, [Outcome(value) for _, value in examples], tolerance)
        return verdict and Verdict(True, "Correct on the examples. Grading uses other cases too.")
    for trial, outcome in zip(trials, outcomes, strict=True):
        if outcome.error:
            return raised(trial, outcome)
    return Verdict(True, f"That is a function{', and it runs' * bool(trials)}. {LATER}")
