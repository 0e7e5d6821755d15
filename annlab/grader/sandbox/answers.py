"""Running a notebook in the sandbox, and collecting what each of its answers gives.

Cells run a statement at a time. When a statement or an answer takes the worker down, a new worker
runs the notebook again without it, so a fault costs only the answer that it is in.
"""

import copy
import re
import time
from dataclasses import dataclass
from typing import Any

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise, Function
from annlab.course.teaching.plain_json import decode, encode, numbering
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.sections import answer_code, answer_name
from annlab.grader.sandbox.bubblewrap import Sandbox
from annlab.grader.sandbox.channel import CRASHED, Channel, StoppedError
from annlab.grader.submissions.downloads import ReviewError
from annlab.grader.submissions.work import Cell, Work

NO_ANSWER = "There is no answer."
BAD_SYNTAX = "Your cell has a syntax error, so none of it runs."
LONGEST_NOTE = 300


@dataclass
class Answer:
    value: Any = None  # A number, some words, or a function's results, still encoded.
    fault: str = ""  # Why there is nothing to judge.
    note: str = ""  # An error in the answer's cells. It arose before the worker saw any case.


class Plan:
    """What is the same for every submission."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, exercises = assignment, assignment.exercises
        self.starters = {e.id: answer_code(assignment, e) for e in exercises}
        # By section, then by exercise: the name of its answer, and whether that is a function.
        self.wanted: dict[str, dict[str, tuple[str, bool]]] = {}
        for section, starter in (self.starters | {"": ""}).items():
            # A name that an exercise defines for itself is not an answer to another exercise.
            taken = re.findall(r"^def (\w+)", starter, re.MULTILINE)
            self.wanted[section] = {
                e.id: (answer_name(e), isinstance(e, CodeExercise))
                for e in exercises
                if e.id == section or answer_name(e) not in taken
            }


class Collector:
    def __init__(self, plan: Plan, work: Work, sandbox: Sandbox) -> None:
        self.plan, self.sandbox = plan, sandbox
        self.exercises = plan.assignment.exercises
        self.cells = [cell for cell in work.cells if cell.is_code and cell.source.strip()]
        self.answers: dict[str, Answer] = {}
        self.fatal: dict[tuple[int, int | str], str] = {}  # By cell and step: why it is left out.
        self.deadline = time.monotonic() + sandbox.limits.patience * (len(self.exercises) + 4)

    def collect(self) -> dict[str, Answer]:
        while len(self.answers) < len(self.exercises):
            with self.sandbox.worker() as process:
                self.channel = Channel(process, self.sandbox.limits)
                self.defined_by: dict[str, str] = {}
                self.faults: dict[str, str] = {}
                self.notes: dict[str, str] = {}
                try:
                    for number, cell in enumerate(self.cells):
                        self.run_cell(number, cell)
                    for exercise in self.exercises:
                        if exercise.id not in self.answers:
                            self.take_answer(exercise)
                except StoppedError:
                    continue
        return self.answers

    def ask(self, number: int, step: int | str, method: str, *arguments: Any) -> Any:
        if time.monotonic() > self.deadline:
            raise ReviewError("the notebook as a whole takes too long to run")
        if (number, step) in self.fatal:
            self.faults.setdefault(self.cells[number].section, self.fatal[number, step])
            return None
        try:
            return self.channel.ask(method, *arguments)
        except StoppedError as error:
            self.fatal[number, step] = str(error)
            raise

    def run_cell(self, number: int, cell: Cell) -> None:
        if cell.section in self.defined_by and self.is_untouched(cell.section, cell.source):
            return  # A spare copy of the starter does not undo the answer above it.
        count = self.ask(number, "read", "read", cell.source)
        if not isinstance(count, int):
            self.faults.setdefault(cell.section, BAD_SYNTAX)
            self.notes[cell.section] = str(count or "")[:LONGEST_NOTE]
            return
        for step in range(min(count, len(cell.source))):
            if error := self.ask(number, step, "step", step):
                self.notes.setdefault(cell.section, str(error)[:LONGEST_NOTE])
        wanted = self.plan.wanted.get(cell.section, self.plan.wanted[""])
        if isinstance(defined := self.ask(number, "keep", "keep", wanted, cell.section), list):
            self.defined_by |= {id: cell.source for id in wanted if id in defined}

    def is_untouched(self, id: str, source: str) -> bool:
        return source.strip() == self.plan.starters[id]

    def take_answer(self, exercise: Exercise) -> None:
        id, name = exercise.id, answer_name(exercise)
        answer = self.answers[id] = Answer(note=self.notes.get(id, ""))
        if id not in self.defined_by:
            answer.fault = self.faults.get(id, f"Your notebook does not define `{name}`.")
        elif self.is_untouched(id, self.defined_by[id]):
            answer.fault = self.faults.get(id, NO_ANSWER)
        else:
            try:
                answer.value = self.result(exercise)
            except StoppedError as stop:
                answer.fault = str(stop)
                raise

    def result(self, exercise: Exercise) -> Any:
        functions: list[Function] = []
        request: list[Any] = ["value", exercise.id, answer_name(exercise)]
        if isinstance(exercise, CodeExercise):
            trials = self.plan.assignment.trials[exercise.id]
            parts = {
                e.id: answer_name(e) for e in self.exercises if e.id in exercise.earlier_parts()
            }
            cases = encode([copy.deepcopy(t.arguments) for t in trials], numbering(functions))
            request = ["attempt", *request[1:], parts, cases, exercise.rules]
        reply = self.channel.ask(*request, functions=functions)
        try:
            return reply if isinstance(exercise, CodeExercise) else decode(reply)
        except Exception as error:
            raise StoppedError(CRASHED) from error
