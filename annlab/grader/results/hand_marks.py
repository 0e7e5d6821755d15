"""marks.csv, where the instructor marks written answers and overrules any other score."""

import contextlib
from pathlib import Path

from annlab.grader.assignments.assignment import Assignment
from annlab.grader.files import write
from annlab.grader.results.result import Result
from annlab.grader.sheets import number_in, read_sheet, sheet_text

COLUMNS = ["student", "exercise", "points", "out of", "comment", "answer"]
Mark = dict[str, str]


def read_marks(path: Path, assignment: Assignment, quiet: bool = False) -> list[Mark]:
    if not path.exists():
        return []
    header, *rows = read_sheet(path, quiet) or [COLUMNS]
    header = [name.lower() if name.lower() in COLUMNS else name for name in header]
    header = [name or f"column {number}" for number, name in enumerate(header, 1)]
    if not set(COLUMNS[:3]) <= set(header):
        raise ValueError(f"The first row of {path} must name student, exercise and points.")
    marks = [dict.fromkeys(COLUMNS, "") | dict(zip(header, row, strict=True)) for row in rows]
    most, seen = {exercise.id: exercise.points for exercise in assignment.exercises}, set()
    for mark in (mark for mark in marks if mark["points"]):
        student, id, points = mark["student"], mark["exercise"], number_in(mark["points"])
        where = f"In {path}, {student} has"
        if id not in most:
            raise ValueError(f"{where} a mark for {id!r}. Use one of {', '.join(most)}.")
        if points is None or not 0 <= points <= most[id]:
            raise ValueError(f"{where} {mark['points']!r} for {id}. Give from 0 to {most[id]}.")
        if (student, id) in seen:
            raise ValueError(f"{where} two marks for {id}. Remove one.")
        seen.add((student, id))
    return marks


def result_for(name: str, results: dict[str, Result]) -> Result | None:
    """Find a student, allowing for a spreadsheet that has turned 0042 into 42."""
    if name not in results and name.isdecimal():
        with contextlib.suppress(ValueError):
            [name] = [student for student in results if student.lstrip("0") == name]
    return results.get(name)


def apply_mark(mark: Mark, result: Result, most: int) -> None:
    """Count a row that has points, or bring one that has none up to date."""
    id = mark["exercise"]
    score = result.scores[id]
    changed = mark["answer"].split() != score.written.split()
    if mark["comment"]:
        result.comments[id] = mark["comment"]
    if not mark["points"]:
        if changed:
            mark["answer"] = score.written
        if number_in(mark["out of"]) != most:
            mark["out of"] = str(most)
        return
    score.points = number_in(mark["points"])
    if changed and mark["answer"]:
        result.remarks.append(f"{id} changed after marking")
    if number_in(mark["out of"]) not in (None, most):
        result.remarks.append(f"{id} was marked out of {mark['out of']}")


def apply_marks(path: Path, assignment: Assignment, results: list[Result]) -> list[str]:
    """Count the marks given, add rows for those still to give, and return any warnings."""
    marks = read_marks(path, assignment)
    before, unused, listed = [dict(mark) for mark in marks], [], set()
    most = {exercise.id: exercise.points for exercise in assignment.exercises}
    by_student = {result.student: result for result in results}
    for mark in marks:
        id, result = mark["exercise"], result_for(mark["student"], by_student)
        if not result or id not in result.scores:
            unused += [mark["student"]] * bool(mark["points"])
            continue
        listed.add((result.student, id))
        apply_mark(mark, result, most[id])
    for id in most:
        for result in results:
            if (written := result.scores[id].written) and (result.student, id) not in listed:
                row = [result.student, id, "", str(most[id]), "", written]
                marks.append(dict(zip(COLUMNS, row, strict=True)))
    if marks != before or not path.exists():
        header = list(marks[0]) if marks else COLUMNS
        write(path, sheet_text([header, *([mark.get(c, "") for c in header] for mark in marks)]))
    if not unused:
        return []
    return [
        f"The marks for {'; '.join(dict.fromkeys(unused))} were not counted, as no submission here "
        f"goes by that name. In {path.name}, name each student as grades.csv does."
    ]
