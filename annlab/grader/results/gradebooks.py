"""The grades as tables: annlab's own, and those that Canvas and Moodle import."""

import re
from html import escape

from annlab.grader.assignments.worksheet import Worksheet
from annlab.grader.results.feedback import feedback_lines
from annlab.grader.results.record import Record
from annlab.grader.results.result import Result
from annlab.grader.sheets import sheet_text

Row = list[str | float | None]


def grades_table(record: Record, results: list[Result]) -> str:
    extras: dict[str, Row] = {
        "members": ["; ".join(a.name for a in r.authors) * (len(r.authors) > 1) for r in results],
        "late penalty": [-r.penalty or None for r in results],
        "adjustment": [r.adjustment or None for r in results],
    }
    extras = {name: cells for name, cells in extras.items() if any(cells)}
    rows: list[Row] = [["student", *(e.id for e in record.exercises), *extras, "total", "status"]]
    for k, result in enumerate(results):
        points = [result.scores[exercise.id].points for exercise in record.exercises]
        rows.append(
            [result.student, *points, *(c[k] for c in extras.values()), result.total, result.status]
        )
    return sheet_text(rows)


def canvas_column(record: Record) -> tuple[str, float]:
    """Return the heading, and what the assignment is worth in Canvas, or 0 if that is unknown."""
    wanted = record.options.canvas_column or record.title
    named = [n for n in record.canvas_columns if wanted in (n, re.sub(r" \(\d+\)$", "", n))]
    heading = named[0] if len(named) == 1 else wanted
    return heading, record.options.canvas_points or record.canvas_columns.get(heading, 0)


def canvas_table(record: Record, results: list[Result]) -> str:
    """A submission with no score gets no row, as a blank would erase a grade given in Canvas."""
    heading, worth = canvas_column(record)
    rows: list[Row] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
        ["Points Possible", "", "", "", "", worth or record.points],
    ]
    for result in results:
        # Canvas falls back on the name, so a file's name is no good where the roster denies it.
        is_known = result.submission.canvas or result.authors or not record.listed
        if result.total is not None and is_known and not result.submission.is_anonymous:
            number = result.submission.canvas or "".join(a.canvas for a in result.authors[:1])
            # An import never changes an assignment's points. A percentage is right at any scale.
            share = result.total / (record.points or 1)
            grade = share * worth if worth else f"{round(100 * share, 4):.10g}%"
            rows.append([result.name, number, "", "", "", grade])
    return sheet_text(rows)


def participants(result: Result) -> list[str]:
    return [author.moodle for author in result.authors if author.moodle]


def moodle_table(record: Record, results: list[Result], worksheet: Worksheet) -> str:
    shares, comments = {}, {}
    for result in results:
        for number in participants(result) if result.total is not None else []:
            shares[number] = (result.total or 0) / (record.points or 1)
            comments[number] = "".join(
                f"<p>{escape(line)}</p>" for line in feedback_lines(record, result)
            )
    return sheet_text(worksheet.filled(shares, comments))
