"""The notebook that a student fills in, and the same notebook with its solutions."""

import inspect
from typing import Any

from annlab import __version__
from annlab._support.installing import install_code
from annlab._support.ipynb import as_literal, code_cell, markdown_cell, notebook_text
from annlab._support.locations import BOOK
from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.teaching.examples import examples_of
from annlab.course.teaching.homework import VARIANTS, pack
from annlab.course.written import PLACEHOLDER, ByHand, Explain, WorkOut
from annlab.grader.assignments.assignment import EVERYONE, Assignment
from annlab.grader.assignments.attachments import as_text, gathered, with_images
from annlab.grader.assignments.roster import Student
from annlab.grader.assignments.sections import answer_code, answer_name, question

IMPORTS = "import numpy as np\n\nimport annlab as ann"
INSTRUCTIONS = (
    "Run the cells from the top. Put a number or your code in place of each `...`, and words "
    "between the triple quotes. Keep the name that each answer is given. You may add cells. The "
    "checks are for you: grading tries your functions on other cases too. Save this file, and "
    "hand it in."
)
ID_CELL = 'student_id = ""  # Type your student id between the quotes, and run this cell.'
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # For JupyterLab, and for Colab.


def is_from_the_book(assignment: Assignment, exercise: Exercise) -> bool:
    """Say whether any student's annlab has this very exercise. An edition's own may be missing."""
    same_id = [path for path in catalog.files(book=BOOK) if catalog.id_of(path) == exercise.id]
    return any(path.read_bytes() == assignment.paths[exercise.id].read_bytes() for path in same_id)


def check_code(assignment: Assignment, exercise: Exercise, seed: int | str) -> str:
    name = answer_name(exercise)
    if exercise.kind != "quiz" and is_from_the_book(assignment, exercise):
        numbers = "" if isinstance(exercise, CodeExercise) else f", seed={seed}"
        return f'ann.check("{exercise.id}", {name}{numbers})'
    arguments = f"{name}, {examples!r}" if (examples := examples_of(exercise)) else name
    imports = "from annlab.course.teaching.examples import check_examples"
    return f"# @title Run this cell to try your answer.\n{imports}\n\ncheck_examples({arguments})"


def first_code(assignment: Assignment) -> str:
    source = "Ask your instructor where to get it."
    return f"{install_code(__version__, assignment.address, source)}\n\n{IMPORTS}"


def luggage_code(assignment: Assignment, sums: list[WorkOut]) -> str:
    """Return the code that brings the exercises' files, and every variant of these sums."""

    def variants(exercise: WorkOut) -> dict[str, Any]:
        names = PLACEHOLDER.findall(exercise.statement)
        seeds = [assignment.variant_seed(exercise, k) for k in range(VARIANTS)]
        shown = [{k: v for k, v in exercise.texts(s).items() if k in names} for s in seeds]
        return {
            "text": with_images(exercise, exercise.statement),
            "seed": assignment.numbers_seed(exercise, EVERYONE),
            "variants": list(zip(seeds, shown, strict=True)),
        }

    files = as_text(gathered(assignment.exercises))
    if not files and not sums:
        return ""
    content = {
        "stamp": assignment.stamp(),
        "files": files,
        "sums": {e.id: variants(e) for e in sums},
    }
    return (
        "# @title Run this cell. It unpacks what the questions need.\n"
        f"from annlab.course.teaching.homework import Homework\n\n"
        f'homework = Homework("{pack(content)}")'
    )


def handout(assignment: Assignment, student: Student, solved: bool = False) -> str:
    stamp, asks_for_id = assignment.stamp(student), student == EVERYONE and not solved
    owner = f"This copy, with its numbers, is for {as_literal(student.name)}. " * bool(student.name)
    personal = assignment.sums if asks_for_id and assignment.personal else []
    cells = [
        markdown_cell(
            f"# {as_literal(assignment.title)}\n<!-- {stamp} -->\n\n{owner}{INSTRUCTIONS}"
        ),
        code_cell(f"# @title Run this cell first.\n# {stamp}\n{first_code(assignment)}", **FOLDED),
    ]
    if luggage := luggage_code(assignment, personal):
        cells.append(code_cell(luggage, **FOLDED))
    if asks_for_id:
        warning = "\n# Your numbers follow from it, so do not change it later." * bool(personal)
        cells.append(code_cell(ID_CELL + warning))
    for number, exercise in enumerate(assignment.exercises, 1):
        seed = assignment.numbers_seed(exercise, student)
        own = f'("{exercise.id}", student_id)' if exercise in personal else ""
        cells.append(markdown_cell(question(exercise, number, None if own else seed)))
        if own:
            cells.append(code_cell(f"homework.show{own}"))
        cells.append(code_cell(answer_code(assignment, exercise, seed if solved else None)))
        if solved and isinstance(exercise, ByHand):
            cells.append(markdown_cell(inspect.cleandoc(exercise.model_answer)))
        if not isinstance(exercise, Explain):  # Its check would show the model answer.
            check = check_code(assignment, exercise, f"homework.seed{own}" if own else seed)
            # A check of more than a line carries its examples, encoded, and is not for reading.
            cells.append(code_cell(check, **FOLDED if "\n" in check else {}))
    return notebook_text(cells, annlab={"stamp": stamp})
