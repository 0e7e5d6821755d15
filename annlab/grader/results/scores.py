"""Turning a notebook's answers into points, outside the sandbox."""

import re
import sys
from dataclasses import dataclass, field
from typing import Any

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.quizzes import Quiz
from annlab.course.written import UNRECOGNISED, ByHand, Explain, WorkOut, as_number
from annlab.grader.assignments.sections import SECTION, answer_name, question
from annlab.grader.sandbox.answers import NO_ANSWER, Answer, Attempt, Collector, Plan
from annlab.grader.sandbox.bubblewrap import Sandbox
from annlab.grader.sandbox.judge import Finding, Judge
from annlab.grader.submissions.cells import Cell
from annlab.grader.submissions.downloads import ReviewError
from annlab.grader.submissions.work import WRONG_NOTEBOOK, Work

WRONG_NUMBER = "That is not the right number."
TWO_VERSIONS = "The answer in the question's cell is wrong, but a later cell has one that is right."
IMAGE = re.compile(r"!\[[^\]]*\]\((?:data|attachment):[^)]*\)|<img[^>]+src=.data:[^>]*>")
LONGEST_IN_A_SHEET = 30_000  # Excel's cells hold little more.


@dataclass
class Score:
    points: float | None  # None until a person has marked it.
    mistake: str = ""
    note: str = ""
    written: str = ""
    code: str = ""
    number: float | None = None
    parts: list[list[Any]] = field(default_factory=list)  # Name, points, most points and mistake.
    case: dict[str, str] = field(default_factory=dict)  # The one that failed, for the marker alone.

    @property
    def text_for_sheet(self) -> str:
        text = IMAGE.sub("[image]", self.written or self.code)
        rest = " [`annlab mark` shows the rest.]" * (len(text) > LONGEST_IN_A_SHEET)
        return text[:LONGEST_IN_A_SHEET] + rest

    def explanation(self) -> list[str]:
        lines = [
            f"{name}: {got:g} of {most:g}. {why}".strip() for name, got, most, why in self.parts
        ]
        return lines or [self.mistake] * bool(self.mistake)


def written_answer(plan: Plan, work: Work, exercise: Exercise, answer: Answer) -> str:
    """Return the answer's text, and whatever else was typed under the question."""
    value = answer.attempts[""].value
    has_text = isinstance(value, str) and not isinstance(exercise, ByHand)
    others = [
        as_markdown(cell, exercise)
        for cell in work.cells
        if cell.section == exercise.id
        and cell.source.strip() != plan.starters[exercise.id]
        and not (has_text if cell.is_code else SECTION.search(cell.source))
    ]
    text = "\n\n".join([value] * has_text + others).strip()
    return (text or added_lines(plan, work, exercise)).encode(errors="replace").decode()


def as_markdown(cell: Cell, exercise: Exercise) -> str:
    text = SECTION.sub("", cell.source)
    is_code = cell.is_code and isinstance(exercise, ByHand) and text.strip()
    return f"````python\n{text.strip()}\n````" if is_code else text


def added_lines(plan: Plan, work: Work, exercise: Exercise) -> str:
    """Return any words that were typed into the question's cell, or beside an empty answer."""
    handed_out = f"{question(exercise, number=0, seed=0)}\n{plan.starters[exercise.id]}"
    known = {line.strip() for line in handed_out.splitlines()}
    # A heading has points, which may have been mended since.
    form = re.compile(rf"^## \d+\. .*|^{answer_name(exercise)}\s*=\s*r?")
    cells = [cell for cell in work.cells if cell.section == exercise.id]
    lines = [line.strip() for cell in cells for line in cell.source.splitlines()]
    added = [form.sub("", line) for line in lines if line not in known]
    return "\n".join(line for line in added if re.search(r"\w", line))


def from_parts(parts: dict[str, tuple[float, Finding]]) -> Score:
    rows: list[list[Any]] = [
        [name, most * (not f.mistake), most, f.mistake] for name, (most, f) in parts.items()
    ]
    first = next((finding for _, finding in parts.values() if finding.mistake), Finding(""))
    shown = [] if "" in parts else rows
    return Score(sum(row[1] for row in rows), first.mistake, parts=shown, case=first.case)


def automatic(exercise: Exercise, attempts: dict[str, Attempt], seed: int, judge: Judge) -> Score:
    if isinstance(exercise, CodeExercise):

        def finding(part: str) -> Finding:
            value, fault = attempts[part].value, attempts[part].fault
            return Finding(fault) if fault else judge.finding(exercise, part, value)

        return from_parts({k: (p.points, finding(k)) for k, p in exercise.pieces().items()})
    attempt = attempts[""]
    if attempt.fault:
        return Score(0, attempt.fault)
    if isinstance(exercise, Quiz):
        verdicts = enumerate(exercise.verdicts(attempt.value), 1)
        return from_parts(
            {f"Question {k}": (1, Finding(v.diagnosis or "No." * (not v))) for k, v in verdicts}
        )
    verdict, number = exercise.check(attempt.value, seed), as_number(attempt.value)
    mistake = WRONG_NUMBER if verdict.diagnosis == UNRECOGNISED else verdict.diagnosis
    case = {"question": exercise.question(seed), "expected": exercise.solution_code(seed).strip()}
    score = Score(exercise.points) if verdict else Score(0, mistake or WRONG_NUMBER, case=case)
    score.number = (
        float(number) if number is not None and abs(number) < sys.float_info.max else None
    )
    return score


def score(plan: Plan, work: Work, exercise: Exercise, answer: Answer, judge: Judge) -> Score:
    if isinstance(exercise, Explain):
        written = written_answer(plan, work, exercise, answer)
        return Score(None, written=written) if written else Score(0, NO_ANSWER)
    seed = plan.assignment.numbers_seed(exercise, work.version, work.typed)
    found = automatic(exercise, answer.attempts, seed, judge)
    found.code = answer.code
    if found.mistake:
        found.note = answer.note
        later = automatic(exercise, answer.later, seed, judge) if answer.later else found
        if (later.points or 0) > (found.points or 0):
            found.points, found.note = None, TWO_VERSIONS
        elif isinstance(exercise, WorkOut) and work.shown not in ("", work.typed):
            found.points = None
            found.note = f"The id is {work.typed}, but the numbers shown are for {work.shown}."
    return found


def score_work(plan: Plan, work: Work, sandbox: Sandbox, judge: Judge) -> dict[str, Score]:
    answers = Collector(plan, work, sandbox).collect()
    scores = {e.id: score(plan, work, e, answers[e.id], judge) for e in plan.assignment.exercises}
    if not work.stamped and all(score.points == 0 for score in scores.values()):
        raise ReviewError(f"it earns nothing, and may be {WRONG_NOTEBOOK}")
    return scores
