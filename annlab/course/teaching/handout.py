"""The notebook that a student fills in, and the same notebook with its solutions."""

import json
import re
from typing import Any

from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.teaching.assignment import Assignment
from annlab.course.teaching.examples import examples_of
from annlab.course.teaching.roster import Student
from annlab.course.written import Explain

Cell = dict[str, Any]
# Headings and answers both say which exercise they belong to. Metadata is too easily lost.
SECTION = re.compile(r"(?:<!--|#) exercise: ([\w-]+)")
IMPORTS = "import numpy as np\n\nimport annlab as ann"
INSTRUCTIONS = (
    "Run the cells from the top. Put a number or your code in place of each `...`, and words "
    "between the triple quotes. Keep the name that each answer is given. You may add cells. The "
    "checks are for you: grading tries your functions on other cases too. Save this file, and "
    "hand it in."
)


def markdown(text: str, **metadata: Any) -> Cell:
    return {"cell_type": "markdown", "metadata": metadata, "source": text.strip()}


def code(text: str, **metadata: Any) -> Cell:
    return markdown(text, **metadata) | {
        "cell_type": "code",
        "execution_count": None,
        "outputs": [],
    }


def notebook_text(cells: list[Cell], **metadata: Any) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [
            cell | {"id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
            for number, cell in enumerate(cells)
        ],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}} | metadata,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def literal(text: str) -> str:
    """Keep Markdown, HTML and maths from acting on a name or a title."""
    return re.sub(r"[\\`*_\[\]<>&$~#|]", lambda m: f"&#{ord(m[0])};", " ".join(text.split()))


def answer_name(exercise: Exercise) -> str:
    """On a page every sum has an `answer`. In one notebook each needs a name of its own."""
    if isinstance(exercise, CodeExercise):
        return exercise.name
    return "answer_" + exercise.id.replace("-", "_")


def is_from_the_book(assignment: Assignment, exercise: Exercise) -> bool:
    same_id = [path for path in catalog.files() if catalog.id_of(path) == exercise.id]
    return any(path.read_bytes() == assignment.paths[exercise.id].read_bytes() for path in same_id)


def question(exercise: Exercise, number: int, seed: int) -> str:
    hints = [
        f"<details><summary>Hint {k}</summary>\n\n{hint}\n\n</details>"
        for k, hint in enumerate(exercise.hints, 1)
    ]
    points = f"{exercise.points} point{'s' * (exercise.points != 1)}"
    heading = f"## {number}. {exercise.title} ({points})\n<!-- exercise: {exercise.id} -->"
    return "\n\n".join([heading, exercise.question(seed), *hints])


def preamble(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    """Return what an answer builds on, less the solution of any exercise that is also assigned."""
    parts = [
        f'# This builds on your own answer to "{id}", above.' if id in assignment.paths else source
        for id, source in exercise.earlier_parts().items()
    ]
    return ["import numpy as np" + "\nimport annlab as ann" * exercise.may_use_annlab, *parts]


def answer_code(assignment: Assignment, exercise: Exercise, seed: int | None = None) -> str:
    """Return an answer's cell: the starter, or, given the seed of its numbers, the solution."""
    if isinstance(exercise, CodeExercise):
        function = exercise.starter if seed is None else exercise.solution
        body = "\n\n\n".join([*preamble(assignment, exercise), exercise.own_code(function)])
    else:
        body = exercise.starter_code() if seed is None else exercise.solution_code(seed)
        # A raw string takes LaTeX as it is typed.
        body = answer_name(exercise) + body.removeprefix("answer").replace('= """', '= r"""', 1)
    return f"# exercise: {exercise.id}\n{body}".strip()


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
    owner = f"This copy, with its numbers, is for {literal(student.name)}. " * bool(student.name)
    cells = [
        markdown(f"# {literal(assignment.title)}\n<!-- {stamp} -->\n\n{owner}{INSTRUCTIONS}"),
        code(f"# {stamp}\n{IMPORTS}"),
    ]
    for number, exercise in enumerate(assignment.exercises, 1):
        seed = assignment.numbers_seed(exercise, student)
        cells.append(markdown(question(exercise, number, seed)))
        cells.append(code(answer_code(assignment, exercise, seed if solved else None)))
        if not isinstance(exercise, Explain):  # Its check would show the model answer.
            check = check_code(assignment, exercise, seed)
            # A check of more than a line carries its examples, encoded, and is not for reading.
            cells.append(code(check, jupyter={"source_hidden": "\n" in check}))
    return notebook_text(cells, annlab={"stamp": stamp})
