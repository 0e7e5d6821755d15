"""Judging what a function returned, in words that give no private case away.

This runs no student's code, but it has a process with limits too, as a result can be costly to
measure: an answer may ask for a polynomial of degree a billion.
"""

import builtins
import contextlib
import threading
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from annlab.course.coding import CodeExercise
from annlab.course.function_verdicts import RAISED, Trial
from annlab.course.outcomes import Outcome
from annlab.course.teaching.plain_json import decode
from annlab.grader.assignments.assignment import Assignment, read_exercise
from annlab.grader.sandbox.bubblewrap import Limits, Sandbox
from annlab.grader.sandbox.channel import Channel, StoppedError
from annlab.grader.sandbox.worker import NOT_PLAIN, Worker, main

BORROWED = "This calls annlab's own functions. Write it yourself, with NumPy."
UNREADABLE = "The result should be made of numbers, text, arrays or annlab's own layers."
TOO_COSTLY = "The result takes too much time or memory to score."


class Finding(NamedTuple):
    mistake: str  # For the student. It is empty if the answer is right.
    case: dict[str, str] = {}  # For the marker alone.  # noqa: RUF012


def finding_on(exercise: CodeExercise, trials: list[Trial], results: Any) -> Finding:
    """Only a verdict's diagnosis is sure to quote no case."""
    outcomes = [Outcome(decode(value), error=str(error)) for value, error, _ in results]
    errors = [outcome.error.partition(":")[0] for outcome in outcomes if outcome.error]
    if any(borrowed for _, _, borrowed in results):
        return Finding(BORROWED)
    if NOT_PLAIN in errors or len(outcomes) != len(trials):
        return Finding(UNREADABLE)
    if verdict := exercise.judge(trials, outcomes):
        return Finding("")
    mistake = verdict.diagnosis or "The result does not reach the goal."
    if verdict.diagnosis == RAISED and errors and errors[0] in vars(builtins):
        mistake = f"Your function raised an error, of the kind `{errors[0]}`."
    case = {"verdict": verdict.summary} | verdict.details
    return Finding(mistake, {name: text[:2000] for name, text in case.items()})


@cache
def prepared(path: str, id: str, part: str, seed: int) -> tuple[CodeExercise, list[Trial]]:
    exercise = read_exercise(Path(path), id)
    assert isinstance(exercise, CodeExercise)
    with exercise.at_home():
        return exercise.pieces()[part], exercise.pieces()[part].trials(seed)


class JudgeWorker(Worker):
    def judge(self, path: str, id: str, part: str, seed: int, results: Any) -> dict[str, Any]:
        try:
            exercise, trials = prepared(path, id, part, seed)
            with contextlib.suppress(Exception), exercise.at_home():
                return {"finding": finding_on(exercise, trials, results)}
            # If the solution cannot be judged either, the student is not at fault.
            exercise.check(exercise.solution, seed)
            return {"finding": Finding(UNREADABLE)}
        except Exception as error:
            return {"broken": str(error)}


class Judge:
    """The grader's side. One process serves the whole class, and is replaced if it dies."""

    def __init__(self, assignment: Assignment, limits: Limits) -> None:
        self.assignment = assignment
        # It runs the solution and each typical mistake, so it needs longer than one answer does.
        self.limits = Limits(5 * limits.seconds, max(limits.megabytes, Limits.megabytes))
        self.starter = Sandbox(self.limits, None, module="annlab.grader.sandbox.judge")
        self.turn, self.stack = threading.Lock(), contextlib.ExitStack()
        self.channel: Channel | None = None

    def finding(self, exercise: CodeExercise, part: str, results: Any) -> Finding:
        id = exercise.id
        path, seed = self.assignment.paths[id].resolve(), self.assignment.seeds[id]
        with self.turn:
            if not self.channel:
                self.channel = Channel(self.stack.enter_context(self.starter.worker()), self.limits)
            try:
                reply = self.channel.ask(
                    "judge", str(path), id, part, seed, results, seconds=5 * exercise.seconds
                )
            except StoppedError:
                self.stack.close()
                self.channel = None
                return Finding(TOO_COSTLY)
        if "broken" in reply:
            raise ValueError(f"The check in {path} is broken. {reply['broken']}")
        return Finding(*reply["finding"])

    def close(self) -> None:
        self.starter.close()
        with self.turn:
            self.stack.close()


if __name__ == "__main__":
    main(JudgeWorker)
