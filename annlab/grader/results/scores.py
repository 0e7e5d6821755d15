"""Turning a notebook's answers into points, outside the sandbox."""

import re
from dataclasses import dataclass

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.written import UNRECOGNISED, Explain
from annlab.grader.assignments.sections import SECTION, answer_name, question
from annlab.grader.sandbox.answers import NO_ANSWER, Answer, Collector, Plan
from annlab.grader.sandbox.bubblewrap import Sandbox
from annlab.grader.sandbox.judge import Judge
from annlab.grader.submissions.downloads import ReviewError
from annlab.grader.submissions.work import WRONG_NOTEBOOK, Work

LONGEST_WRITTEN = 10_000
WRONG_NUMBER = "That is not the right number."


@dataclass
class Score:
    points: float | None  # None until a person has marked it.
    mistake: str = ""
    note: str = ""
    written: str = ""


def written_answer(plan: Plan, work: Work, exercise: Exercise, answer: Answer) -> str:
    """Return the answer's text, and whatever else was typed under the question."""
    has_text = isinstance(answer.value, str)
    others = [
        SECTION.sub("", cell.source)
        for cell in work.cells
        if cell.section == exercise.id
        and cell.source.strip() != plan.starters[exercise.id]
        and not (has_text if cell.is_code else SECTION.search(cell.source))
    ]
    text = "\n\n".join([answer.value] * has_text + others).strip()
    return (text or added_lines(plan, work, exercise))[:LONGEST_WRITTEN]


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


def score(plan: Plan, work: Work, exercise: Exercise, answer: Answer, judge: Judge) -> Score:
    if isinstance(exercise, Explain):
        written = written_answer(plan, work, exercise, answer)
        return Score(None, written=written) if written else Score(0, NO_ANSWER)
    if answer.fault:
        mistake = answer.fault
    elif isinstance(exercise, CodeExercise):
        mistake = judge.mistake(exercise.id, answer.value)
    else:
        verdict = exercise.check(answer.value, plan.assignment.numbers_seed(exercise, work.version))
        mistake = WRONG_NUMBER if verdict.diagnosis == UNRECOGNISED else verdict.diagnosis
    return Score(0, mistake, answer.note) if mistake else Score(exercise.points)


def score_work(plan: Plan, work: Work, sandbox: Sandbox, judge: Judge) -> dict[str, Score]:
    answers = Collector(plan, work, sandbox).collect()
    scores = {e.id: score(plan, work, e, answers[e.id], judge) for e in plan.assignment.exercises}
    if not work.stamped and all(score.points == 0 for score in scores.values()):
        raise ReviewError(f"it earns nothing, and may be {WRONG_NOTEBOOK}")
    return scores
