"""Running a notebook in the sandbox, and collecting what each of its answers gives.

Cells run a statement at a time. When a statement or an answer takes the worker down, a new worker
runs the notebook again without it, so a fault costs only the answer that it is in.
"""

import contextlib
import copy
import re
import time
from dataclasses import dataclass, field
from typing import Any

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise, Function
from annlab.course.teaching.plain_json import decode, encode, numbering
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.attachments import as_text, gathered
from annlab.grader.assignments.sections import answer_code, answer_name
from annlab.grader.sandbox.bubblewrap import Sandbox
from annlab.grader.sandbox.channel import CRASHED, Channel, StoppedError
from annlab.grader.submissions.cells import Cell
from annlab.grader.submissions.downloads import ReviewError
from annlab.grader.submissions.work import Work

NO_ANSWER = "There is no answer."
BAD_SYNTAX = "Your cell has a syntax error, so none of it runs."
LONGEST_NOTE = 300


@dataclass
class Attempt:
    value: Any = None  # A number, some words, or a function's results, still encoded.
    fault: str = ""  # Why there is nothing to judge.


@dataclass
class Answer:
    attempts: dict[str, Attempt] = field(default_factory=dict)  # By part.
    later: dict[str, Attempt] = field(default_factory=dict)  # Of a second version, further down.
    note: str = ""  # An error in the answer's cells. It arose before the worker saw any case.
    code: str = ""


class Plan:
    """What is the same for every submission."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, exercises = assignment, assignment.exercises
        self.files = as_text(gathered(exercises))
        self.trials = assignment.trials  # Drawn here, before there are threads.
        self.starters = {e.id: answer_code(assignment, e) for e in exercises}
        # By section, then by exercise: the name of its answer, and whether that is a function.
        self.wanted: dict[str, dict[str, tuple[str, bool]]] = {}
        for section, starter in (self.starters | {"": ""}).items():
            # A name that an exercise defines for itself is not an answer to another exercise.
            taken = re.findall(r"^(?:def|class) (\w+)", starter, re.MULTILINE)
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
        self.files = as_text(work.companions) | plan.files
        self.answers = {exercise.id: Answer() for exercise in self.exercises}
        self.fatal: dict[tuple[int, int | str], str] = {}  # By cell and step: why it is left out.
        self.seconds = {e.id: e.seconds for e in self.exercises if isinstance(e, CodeExercise)}
        pieces = sum(len(exercise.parts) or 1 for exercise in self.exercises)
        allowed = (sandbox.limits.patience + 3 * max([0, *self.seconds.values()])) * (pieces + 4)
        self.deadline = time.monotonic() + allowed

    def collect(self) -> dict[str, Answer]:
        while True:
            with self.sandbox.worker() as process, contextlib.suppress(StoppedError):
                self.channel = Channel(process, self.sandbox.limits)
                self.versions: dict[str, list[int]] = {}  # The cells that define each answer.
                self.changed: dict[int, list[str]] = {}
                self.faults: dict[str, str] = {}
                self.notes: dict[str, str] = {}
                if self.files and self.cells:
                    self.ask(0, "place", "place", self.files)
                for number, cell in enumerate(self.cells):
                    self.run_cell(number, cell)
                for exercise in self.exercises:
                    self.take_answer(exercise)
                return self.answers

    def ask(self, number: int, step: int | str, method: str, *arguments: Any) -> Any:
        if time.monotonic() > self.deadline:
            raise ReviewError("the notebook as a whole takes too long to run")
        if (number, step) in self.fatal:
            self.faults.setdefault(self.cells[number].section, self.fatal[number, step])
            return None
        try:
            seconds = self.seconds.get(self.cells[number].section, 0)
            return self.channel.ask(method, *arguments, seconds=seconds)
        except StoppedError as error:
            self.fatal[number, step] = str(error)
            raise

    def run_cell(self, number: int, cell: Cell) -> None:
        if cell.section in self.versions and self.is_untouched(cell.section, cell.source):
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
        match self.ask(number, "keep", "keep", number, wanted):
            case [list(defined), list(changed)]:
                self.changed[number] = list(map(str, changed))
                for id in filter(defined.__contains__, wanted):
                    self.versions.setdefault(id, []).append(number)

    def is_untouched(self, id: str, source: str) -> bool:
        return source.strip() == self.plan.starters[id]

    def cell_of(self, id: str) -> int:
        """The question's own cell holds the answer, or else the last version does."""
        numbers = self.versions[id]
        written = [n for n in numbers if not self.is_untouched(id, self.cells[n].source)]
        marked = [n for n in written if f"# exercise: {id}\n" in self.cells[n].source]
        return (marked or written or numbers)[-1]

    def later_cell(self, id: str, first: int) -> int | None:
        """Return a later cell that defines the answer again, or something that it uses."""
        used = set(re.findall(r"\w+", self.cells[first].source))
        mending = [
            number
            for number, names in self.changed.items()
            if self.cells[number].section == id and not used.isdisjoint(names)
        ]
        last = max(self.versions[id] + mending)
        return last if last > first else None

    def take_answer(self, exercise: Exercise) -> None:
        id, answer = exercise.id, self.answers[exercise.id]
        answer.note = self.notes.get(id, "")
        parts = list(self.plan.trials.get(id, [""]))
        fault = self.faults.get(id, f"Your notebook does not define `{answer_name(exercise)}`.")
        if id in self.versions:
            first = self.cell_of(id)
            answer.code = self.cells[first].source
            fault = self.faults.get(id, NO_ANSWER) if self.is_untouched(id, answer.code) else ""
        if fault:
            answer.attempts = {part: Attempt(fault=fault) for part in parts}
            return
        for attempts, cell in [
            (answer.attempts, first),
            (answer.later, self.later_cell(id, first)),
        ]:
            for part in parts:
                if cell is not None and part not in attempts:
                    try:
                        attempts[part] = Attempt(self.result(exercise, part, cell))
                    except StoppedError as stop:
                        attempts[part] = Attempt(fault=str(stop))
                        raise

    def result(self, exercise: Exercise, part: str, cell: int) -> Any:
        name = answer_name(exercise)
        if not isinstance(exercise, CodeExercise):
            reply = self.channel.ask("value", cell, name)
            try:
                return decode(reply, networks=False)
            except Exception as error:
                raise StoppedError(CRASHED) from error
        piece, functions = exercise.pieces()[part], list[Function]()
        earlier = exercise.earlier_parts().keys() & self.versions.keys()
        built_on = {answer_name(e): self.cell_of(e.id) for e in self.exercises if e.id in earlier}
        arguments = [
            copy.deepcopy(trial.arguments) for trial in self.plan.trials[exercise.id][part]
        ]
        cases, rules = (
            encode(arguments, numbering(functions)),
            piece.rules | {"driver": piece.driver},
        )
        request = ["attempt", cell, name, built_on, cases, rules]
        return self.channel.ask(*request, functions=functions, seconds=piece.seconds)  # type: ignore[arg-type]
