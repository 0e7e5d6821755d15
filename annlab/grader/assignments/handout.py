"""The notebook that a student fills in, and the same notebook with its solutions."""

from annlab._support.ipynb import as_literal, code_cell, markdown_cell, notebook_text
from annlab._support.locations import BOOK
from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.teaching.examples import examples_of
from annlab.course.written import Explain
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.roster import Student
from annlab.grader.assignments.sections import answer_code, answer_name, question

IMPORTS = "import numpy as np\n\nimport annlab as ann"
INSTRUCTIONS = (
    "Run the cells from the top. Put a number or your code in place of each `...`, and words "
    "between the triple quotes. Keep the name that each answer is given. You may add cells. The "
    "checks are for you: grading tries your functions on other cases too. Save this file, and "
    "hand it in."
)


def is_from_the_book(assignment: Assignment, exercise: Exercise) -> bool:
    """Say whether any student's annlab has this very exercise. An edition's own may be missing."""
    same_id = [path for path in catalog.files(book=BOOK) if catalog.id_of(path) == exercise.id]
    return any(path.read_bytes() == assignment.paths[exercise.id].read_bytes() for path in same_id)


def check_code(assignment: Assignment, exercise: Exercise, seed: int) -> str:
    name = answer_name(exercise)
    if is_from_the_book(assignment, exercise):
        numbers = "" if isinstance(exercise, CodeExercise) else f", seed={seed}"
        return f'ann.check("{exercise.id}", {name}{numbers})'
    arguments = f"{name}, {examples!r}" if (examples := examples_of(exercise)) else name
    imports = "from annlab.course.teaching.examples import check_examples"
    return f"# Run this cell to try your answer.\n{imports}\n\ncheck_examples({arguments})"


def handout(assignment: Assignment, student: Student, solved: bool = False) -> str:
    stamp = assignment.stamp(student)
    owner = f"This copy, with its numbers, is for {as_literal(student.name)}. " * bool(student.name)
    cells = [
        markdown_cell(
            f"# {as_literal(assignment.title)}\n<!-- {stamp} -->\n\n{owner}{INSTRUCTIONS}"
        ),
        code_cell(f"# {stamp}\n{IMPORTS}"),
    ]
    for number, exercise in enumerate(assignment.exercises, 1):
        seed = assignment.numbers_seed(exercise, student)
        cells.append(markdown_cell(question(exercise, number, seed)))
        cells.append(code_cell(answer_code(assignment, exercise, seed if solved else None)))
        if not isinstance(exercise, Explain):  # Its check would show the model answer.
            check = check_code(assignment, exercise, seed)
            # A check of more than a line carries its examples, encoded, and is not for reading.
            cells.append(code_cell(check, jupyter={"source_hidden": "\n" in check}))
    return notebook_text(cells, annlab={"stamp": stamp})
