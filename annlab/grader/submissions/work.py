"""Finding the work among a student's files: is it this assignment, and whose numbers has it?"""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from annlab.course.teaching.homework import SHOWN_FOR, plain_id
from annlab.course.written import ByHand
from annlab.grader.assignments.assignment import EVERYONE, Assignment
from annlab.grader.assignments.roster import Roster, Student
from annlab.grader.assignments.sections import answer_name
from annlab.grader.submissions.cells import Cell, read_cells
from annlab.grader.submissions.downloads import ReviewError, Submission, is_notebook, may_be_work

WRONG_NOTEBOOK = "the wrong notebook, not the one that was handed out for this assignment"
TYPED = re.compile(r"""^student_id *= *(?:(["'])(.*?)\1|(\d+))""", re.MULTILINE)
SHOWN = re.compile(rf"{SHOWN_FOR} `([^`]+)`")


@dataclass
class Work:
    cells: list[Cell]
    version: Student  # The student whose own copy it is, or EVERYONE.
    stamped: bool
    typed: str = ""
    shown: str = ""  # The id whose numbers the saved notebook shows.
    claimed: list[Student] = field(default_factory=list, repr=False)
    path: str = field(default="", repr=False, compare=False)
    companions: dict[str, bytes] = field(default_factory=dict, repr=False, compare=False)


def ids_in(cells: list[Cell]) -> tuple[str, str]:
    typed = [plain_id(a + b) for c in cells if c.is_code for _, a, b in TYPED.findall(c.source)]
    shown = [
        id for c in cells if "homework.show(" in c.source for id in SHOWN.findall(str(c.outputs))
    ]
    return next(filter(None, reversed(typed)), ""), next(iter(shown), "")


def read_one(
    assignment: Assignment, content: bytes, is_script: bool, roster: Roster, named: list[Student]
) -> Work:
    cells, stamps = read_cells(content, is_script)
    versions = [assignment.versions[stamp] for stamp in sorted(stamps & assignment.versions.keys())]
    if len(versions) > 1:
        raise ReviewError("it has cells from more than one student's copy")
    typed, shown = ids_in(cells)
    work = Work(cells, next(iter(versions), EVERYONE), bool(versions), typed or shown, shown)
    is_a_copy = work.version != EVERYONE
    work.claimed = roster.same_as(work.version) if is_a_copy else roster.find(work.typed)
    if work.claimed and named and not any(student in named for student in work.claimed):
        whose = "is the copy that was made for" if is_a_copy else "has the id of"
        raise ReviewError(f"it {whose} {work.claimed[0].name}")
    if versions:
        return work
    program = "\n".join(cell.source for cell in cells if cell.is_code)
    names = [answer_name(e) for e in assignment.exercises if not isinstance(e, ByHand)]
    defines = [re.search(rf"\b(def|class) {name}\b|\b{name} *=", program) for name in names]
    if stamps or not all(defines):
        raise ReviewError(f"it is {WRONG_NOTEBOOK}")
    if assignment.students and not work.typed:
        copies = [s for s in assignment.students if named and s.file == named[0].file]
        if len(named) != 1 or not copies:
            raise ReviewError("nothing in it or in its name says whose numbers it has")
        work.version = copies[0]
    return work


def read_work(
    assignment: Assignment, submission: Submission, roster: Roster, named: list[Student]
) -> Work:
    """Return the one file that answers this assignment. `named` are those it may be from."""
    if submission.doubt:
        raise ReviewError(submission.doubt)
    works: list[Work] = []
    reason = ""
    for path in sorted(filter(may_be_work, submission.files), key=lambda p: not is_notebook(p)):
        if works and not is_notebook(path) and is_notebook(PurePosixPath(works[0].path)):
            break  # It is a helper, or an export of the notebook.
        content = submission.read(path)
        try:
            work = read_one(assignment, content, not is_notebook(path), roster, named)
        except ReviewError as error:
            reason = reason or str(error)
            continue
        if works and work != works[0]:
            raise ReviewError("it has several different notebooks for this assignment")
        work.path = str(path)
        works.append(work)
    if not works:
        raise ReviewError(reason or "there is no notebook among its files")
    others = {p: data for p, data in submission.companions().items() if str(p) != works[0].path}
    works[0].companions = {submission.own_name(path): data for path, data in others.items()}
    return works[0]
