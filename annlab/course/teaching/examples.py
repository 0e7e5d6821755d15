"""The visible check for an instructor's own exercise, whose file the students do not have."""

import json
from typing import Any

import numpy as np

from annlab.course.coding import CodeExercise, WriteFunction
from annlab.course.exercise import Exercise, Verdict
from annlab.course.function_verdicts import (
    Arguments,
    Trial,
    borrowing,
    compare,
    not_a_function,
    raised,
)
from annlab.course.outcomes import Outcome, driven, run
from annlab.course.quizzes import LETTERS, Quiz, letters_in
from annlab.course.teaching.plain_json import decode, encode
from annlab.course.written import NOT_A_NUMBER

LONGEST = 50_000  # Characters for one example, beyond which it would weigh the notebook down.
LONGEST_ALONE = 5_000_000  # It may be this long if there would otherwise be none.
LATER = "Whether it is right is checked when it is graded."


class KeptByTheGraderError(Exception):
    """The answer has called an argument that is a function, and the notebook has no copy of it."""


def examples_of(exercise: Exercise) -> str:
    """Return a few of the fixed cases, with their results where there is one right result."""
    if isinstance(exercise, Quiz):
        return json.dumps({"options": [len(question.options) for question in exercise.questions]})
    if not isinstance(exercise, CodeExercise):
        return ""
    with exercise.at_home():
        return json.dumps({"parts": {n: examples_for(p) for n, p in exercise.pieces().items()}})


def examples_for(piece: CodeExercise) -> dict[str, Any]:
    tolerance = piece.tolerance if isinstance(piece, WriteFunction) else None

    def example(arguments: Arguments) -> Any:
        outcome = run(driven(piece.solution, piece.driver), arguments)
        expected = None if tolerance is None else outcome.value
        return None if outcome.error else encode([arguments, expected], lambda function: 0)

    trials = piece.trials(0)
    found = [example(trial.arguments) for trial in trials[: min(3, len(trials) // 2)]]
    cases = [case for case in found if case and len(str(case)) < LONGEST]
    if not cases:  # They are all large, so try fewer of their rows.
        shorter = (example(first_rows(trials[0].arguments, n)) for n in (64, 512, 4096, None))
        cases = next(([case] for case in shorter if case and len(str(case)) < LONGEST_ALONE), [])
    return {"cases": cases, "tolerance": tolerance, "rules": piece.rules, "driver": piece.driver}


def first_rows(arguments: Arguments, rows: int | None) -> Arguments:
    return {
        k: v[:rows] if isinstance(v, np.ndarray) and v.ndim else v for k, v in arguments.items()
    }


def check_examples(answer: Any, examples: str = "") -> Verdict:
    """Try a function on some examples. For a number or a quiz, check only the answer's form."""
    match json.loads(examples or "null"):
        case None:
            verdicts = {"": try_number(answer)}
        case {"options": counts}:
            verdicts = {"": try_letters(answer, counts)}
        case {"parts": parts}:
            verdicts = {name: try_function(answer, **part) for name, part in parts.items()}
        case whole:
            verdicts = {"": try_function(answer, **whole)}
    for name, verdict in verdicts.items():
        print(f"{name}: {verdict}" if name else verdict)
    return min(verdicts.values(), key=bool)


def try_number(answer: Any) -> Verdict:
    if np.size(answer) == 1 and np.asarray(answer).dtype.kind in "iuf":
        return Verdict(True, f"That is a number. {LATER}")
    return Verdict(False, "Not yet.", NOT_A_NUMBER)


def try_letters(answer: Any, counts: list[int]) -> Verdict:
    for number, letter in enumerate(letters_in(answer, len(counts))):
        if letter not in (choices := list(LETTERS[: counts[number]])):
            advice = f"Question {number + 1} needs one of the letters {', '.join(choices)}."
            return Verdict(False, "Not yet.", advice)
    return Verdict(True, f"Each question has a letter. {LATER}")


def kept_by_the_grader(*arguments: Any, **keywords: Any) -> None:
    """a function"""
    raise KeptByTheGraderError


def try_function(
    answer: Any, cases: Any, tolerance: float | None, rules: Any, driver: str = ""
) -> Verdict:
    if not callable(answer):
        return not_a_function()
    examples = decode(cases, lambda number: kept_by_the_grader)
    trials = [Trial(arguments) for arguments, _ in examples]
    outcomes = [run(driven(answer, driver), trial.arguments, **rules) for trial in trials]
    if any(outcome.borrowed for outcome in outcomes):
        return borrowing(outcomes)
    if not trials or any(KeptByTheGraderError.__name__ in outcome.error for outcome in outcomes):
        return Verdict(True, f"This could not be run to its end here. {LATER}")
    if tolerance is not None:
        verdict = compare(trials, outcomes, [Outcome(value) for _, value in examples], tolerance)
        return verdict and Verdict(True, "Correct on the examples. Grading uses other cases too.")
    for trial, outcome in zip(trials, outcomes, strict=True):
        if outcome.error:
            return raised(trial, outcome)
        if outcome.value is None:
            return Verdict(False, "Not yet.", "The result is None. Does it end with a `return`?")
        try:
            encode(outcome.value)
        except TypeError as error:
            return Verdict(False, "Not yet.", f"The result cannot be graded, as {error}.")
    return Verdict(True, f"That is a function, and it runs. {LATER}")
