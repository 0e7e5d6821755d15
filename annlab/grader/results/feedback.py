"""The page for the class, and each student's page of feedback."""

import re
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import Any

import jinja2
from markupsafe import Markup, escape

from annlab.course.exercise import Exercise
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.files import file_names, write
from annlab.grader.results.result import Result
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
TEMPLATES.filters |= {"points": as_cell, "code": with_code}


def summary(exercise: Exercise, results: list[Result]) -> dict[str, Any]:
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


def write_pages(
    out: Path, assignment: Assignment, results: list[Result], warnings: list[str]
) -> None:
    students = [result.student for result in results]
    links = {s: f"feedback/{n}.html" for s, n in zip(students, file_names(students), strict=True)}
    for result in results:
        page = TEMPLATES.get_template("feedback.html").render(assignment=assignment, result=result)
        write(out / links[result.student], page)
    totals = [result.total for result in results if result.total is not None]
    accounted = {s.file for result in results if (s := result.author or result.version)}
    page = TEMPLATES.get_template("class.html").render(
        assignment=assignment,
        results=results,
        links=links,
        median=median(totals) if totals else None,
        summaries=[summary(exercise, results) for exercise in assignment.exercises],
        absent=[student.name for student in assignment.students if student.file not in accounted],
        warnings=warnings,
    )
    write(out / "class.html", page)
