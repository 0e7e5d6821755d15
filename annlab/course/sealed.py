"""An exercise that can be checked, and holds no solution. `site/sealing.py` writes these."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from annlab.course.coding import Goal
from annlab.course.exercise import Exercise, Function, Verdict
from annlab.course.function_verdicts import Trial, borrowing, compare, not_a_function
from annlab.course.outcomes import Outcome, run
from annlab.course.teaching.plain_json import decode
from annlab.course.written import NOT_A_NUMBER, UNRECOGNISED, as_number

Check = Callable[[Any, int | None], Verdict]
LEFT_OUT = "This copy of the book leaves the solutions out."


def cannot_check(answer: Any, seed: int | None) -> Verdict:
    return Verdict(False, "Not checked.", f"{LEFT_OUT} It cannot check this answer without one.")


@dataclass(kw_only=True)
class Sealed(Exercise):
    was: str  # The kind of the exercise that it stands for.
    name: str
    starter: str
    forbid_overflow: bool = False
    checker: Check = cannot_check

    def __post_init__(self) -> None:
        vars(self)["kind"] = self.was

    @property
    def answer_name(self) -> str:
        return self.name

    def starter_code(self, solved_parts: bool = True) -> str:
        return self.starter

    def solution_text(self, seed: int = 0) -> str:
        return LEFT_OUT

    def check(self, answer: Any, seed: int | None = None) -> Verdict:
        return self.checker(answer, seed)


def by_recorded_results(name: str, tolerance: float, rules: dict[str, Any], record: str) -> Check:
    """Judge a function by what the solution, and each typical mistake, gave on some cases."""

    def check(answer: Any, seed: int | None) -> Verdict:
        if not callable(answer):
            return not_a_function(name)
        cases, expected, mistakes = decode(json.loads(record))
        outcomes = [run(answer, arguments, **rules) for arguments in cases]
        if any(outcome.borrowed for outcome in outcomes):
            return borrowing(outcomes)
        typical = [(diagnosis, [Outcome(*pair) for pair in pairs]) for diagnosis, pairs in mistakes]
        right = [Outcome(value) for value in expected]
        return compare([Trial(case) for case in cases], outcomes, right, tolerance, typical)

    return check


def by_goal(symptoms: dict[str, Function], **settings: Any) -> Check:
    """A goal needs no solution to be judged: only its problem, and its measure."""

    def described(diagnosis: str) -> Function:
        def mistake() -> None: ...

        mistake.__doc__ = diagnosis
        return mistake

    mistakes = {described(diagnosis): symptom for diagnosis, symptom in symptoms.items()}
    unused: Any = dict.fromkeys(["title", "statement", "hints", "starter", "solution"], "")
    return Goal(mistakes=mistakes, **unused, **settings).check


def fingerprint(salt: str, number: float, digits: int) -> str:
    return hashlib.sha256(f"{salt} {digits} {number + 0.0:.{digits}g}".encode()).hexdigest()[:12]


def by_fingerprint(salt: str, bands: list[tuple[int, str, bool, str, str]]) -> Check:
    """Each band has a number of digits, the fingerprints of its answers, and then its verdict."""

    def check(answer: Any, seed: int | None) -> Verdict:
        if seed:  # These are a student's own numbers, from a homework notebook.
            return cannot_check(answer, seed)
        if (number := as_number(answer)) is None:
            return Verdict(False, "Not yet.", NOT_A_NUMBER)
        for digits, fingerprints, passed, summary, diagnosis in bands:
            if fingerprint(salt, round(number, 9), digits) in fingerprints.split():
                return Verdict(passed, summary, diagnosis)
        return Verdict(False, "Not yet.", UNRECOGNISED)

    return check
