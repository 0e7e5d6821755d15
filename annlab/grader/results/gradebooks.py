"""The grades as tables: annlab's own, and those that Canvas and Moodle import."""

from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.worksheet import Worksheet
from annlab.grader.results.result import Result
from annlab.grader.sheets import sheet_text


def grades_table(assignment: Assignment, results: list[Result]) -> str:
    rows = [[r.student, *(s.points for s in r.scores.values()), r.total, r.status] for r in results]
    return sheet_text([["student", *assignment.paths, "total", "status"], *rows])


def canvas_table(assignment: Assignment, results: list[Result], column: str) -> str:
    """A submission with no score gets no row, as a blank would erase a grade given in Canvas."""
    rows: list[list[str | float | None]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
        ["Points Possible", "", "", "", "", assignment.points],
    ]
    for result in results:
        if result.total is not None:
            number = result.submission.canvas or (result.author.canvas if result.author else "")
            rows.append([result.name, number, "", "", "", result.total])
    return sheet_text(rows)


def moodle_table(
    assignment: Assignment, results: list[Result], worksheet: Worksheet
) -> tuple[str, list[str]]:
    """Return the worksheet filled in, and the students whom it has no row for."""
    shares, missing = {}, []
    for result in results:
        number = result.submission.moodle or (result.author.moodle if result.author else "")
        if number not in worksheet.rows:
            missing.append(result.student)
        elif result.total is not None:
            shares[number] = result.total / (assignment.points or 1)
    return sheet_text(worksheet.filled(shares)), missing
