"""Reading a submitted notebook: is it this assignment, whose numbers has it, and what is where?"""

import json
import re
from dataclasses import dataclass

from annlab.grader.assignments.assignment import EVERYONE, STAMP, Assignment
from annlab.grader.assignments.roster import Student
from annlab.grader.assignments.sections import SECTION, answer_name
from annlab.grader.submissions.downloads import ReviewError, Submission

WRONG_NOTEBOOK = "the wrong notebook, not the one that was handed out for this assignment"


@dataclass
class Cell:
    is_code: bool
    source: str
    section: str  # The id of the exercise that it stands under.


@dataclass
class Work:
    cells: list[Cell]
    version: Student
    stamped: bool


def read_cells(content: bytes) -> tuple[list[Cell], set[str]]:
    """Return the cells and the stamps. Much that Jupyter calls invalid is good enough to grade."""
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise ReviewError("the file is not valid JSON, so it is not a notebook") from None
    cells, section = [], ""
    try:
        for cell in notebook["cells"]:
            source = "".join(cell.get("source", "")).replace("\r\n", "\n")
            section = marker[1] if (marker := SECTION.search(source)) else section
            cells.append(Cell(cell["cell_type"] == "code", source, section))
    except (KeyError, TypeError, AttributeError):
        raise ReviewError("the file is JSON, but not a notebook") from None
    # Cells pasted into another notebook take their stamp along, but leave the metadata behind.
    stamps = {stamp for cell in cells for stamp in STAMP.findall(cell.source)}
    return cells, stamps or set(STAMP.findall(str(notebook.get("metadata"))))


def namesakes(assignment: Assignment, submission: Submission) -> list[Student]:
    """Return whoever on the roster may have handed this in."""
    by_number = [
        student
        for student in assignment.students
        if (submission.canvas and submission.canvas == student.canvas)
        or (submission.moodle and submission.moodle == student.moodle)
    ]
    return by_number or [s for s in assignment.students if s.goes_by(submission.name)]


def read_notebook(assignment: Assignment, content: bytes, authors: list[Student]) -> Work:
    cells, stamps = read_cells(content)
    versions = [assignment.versions[stamp] for stamp in sorted(stamps & assignment.versions.keys())]
    if len(versions) > 1:
        raise ReviewError("it has cells from more than one student's copy")
    if versions and authors and versions[0] not in [EVERYONE, *authors]:
        raise ReviewError(f"it is the copy that was made for {versions[0].name}")
    if versions:
        return Work(cells, versions[0], stamped=True)
    program = "\n".join(cell.source for cell in cells if cell.is_code)
    names = [answer_name(exercise) for exercise in assignment.exercises]
    if stamps or not all(re.search(rf"\bdef {name}\b|\b{name} *=", program) for name in names):
        raise ReviewError(f"it is {WRONG_NOTEBOOK}")
    if assignment.students and len(authors) != 1:
        raise ReviewError("nothing in it or in its name says whose numbers it has")
    return Work(cells, authors[0] if authors else EVERYONE, stamped=False)


def read_work(assignment: Assignment, submission: Submission) -> Work:
    """Return the one notebook, among a student's files, that answers this assignment."""
    authors = namesakes(assignment, submission)
    works: list[Work] = []
    reason = "there is no notebook among its files"
    for content in submission.notebooks():
        try:
            work = read_notebook(assignment, content, authors)
        except ReviewError as error:
            reason = str(error)
            continue
        if works and work != works[0]:
            raise ReviewError("it has several different notebooks for this assignment")
        works.append(work)
    if not works:
        raise ReviewError(reason)
    return works[0]
