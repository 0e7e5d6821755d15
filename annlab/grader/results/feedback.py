"""The page for the class, and each student's page of feedback."""

import re
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2
from markupsafe import Markup, escape

from annlab.grader.files import file_names, write
from annlab.grader.results.record import Question, Record
from annlab.grader.results.result import ABSENT, Result
from annlab.grader.results.rich_text import typeset
from annlab.grader.sheets import as_cell


def with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"points": as_cell, "code": with_code, "typeset": typeset}


def summary(exercise: Question, results: list[Result]) -> dict[str, Any]:
    scores = [result.scores[exercise.id] for result in results]
    points = [score.points for score in scores if score.points is not None]
    mistakes = Counter(s.mistake for s in scores if s.mistake and s.points != exercise.points)
    return {
        "exercise": exercise,
        "marked": len(points),
        "waiting": sum(r.total is not None and exercise.id in r.unmarked for r in results),
        "full": points.count(exercise.points),
        "mean": mean(points) if points else None,
        "mistakes": mistakes.most_common(5),
    }


def changes_to_total(result: Result) -> list[str]:
    lines = []
    if result.penalty:
        lines.append(f"Handed in {result.lateness}: {as_cell(-result.penalty)} points.")
    if result.adjustment:
        lines.append(f"Adjustment of {result.adjustment:+g}: {result.comments['adjustment']}")
    return lines


def feedback_lines(record: Record, result: Result) -> list[str]:
    """Return the feedback as plain text, with a line for each exercise."""
    waiting = ", with some still to be marked" * bool(result.unmarked)
    lines = [f"{record.title}: {as_cell(result.total)} of {as_cell(record.points)}{waiting}."]
    for number, exercise in enumerate(record.exercises, 1):
        score = result.scores[exercise.id]
        points = (
            "To be marked"
            if score.points is None
            else f"{as_cell(score.points)} of {exercise.points:g}"
        )
        reasons = [] if score.points in (None, exercise.points) else score.explanation()
        words = [
            f"{number}. {exercise.title}: {points}.",
            *reasons,
            result.comments.get(exercise.id, ""),
        ]
        lines.append(" ".join(" ".join(words).split()))
    return lines + changes_to_total(result)


def write_pages(
    out: Path, record: Record, results: list[Result], warnings: list[str]
) -> dict[str, Path]:
    """Return where each student's page is."""
    absent = [result for result in results if result.review == ABSENT and result.total is None]
    results = [result for result in results if result.review != ABSENT or result.total is not None]
    students = [result.student for result in results]
    links = {s: f"feedback/{n}.html" for s, n in zip(students, file_names(students), strict=True)}
    for result in results:
        page = TEMPLATES.get_template("feedback.html").render(
            assignment=record, result=result, changes=changes_to_total(result)
        )
        write(out / links[result.student], page)
    totals = [result.total for result in results if result.total is not None]
    page = TEMPLATES.get_template("class.html").render(
        assignment=record,
        results=results,
        by_student={result.student: result for result in results},
        titles={exercise.id: exercise.title for exercise in record.exercises},
        links=links,
        median=median(totals) if totals else None,
        summaries=[summary(exercise, results) for exercise in record.exercises],
        absent=[result.student for result in absent],
        warnings=warnings,
    )
    write(out / "class.html", page)
    return {student: out / link for student, link in links.items()}
