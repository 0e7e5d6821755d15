"""An exercise's part of a homework notebook: its question, and the cell for its answer."""

import ast
import inspect
import re

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.written import ByHand
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.attachments import with_images

# Headings and answers both say which exercise they belong to. Metadata is too easily lost.
SECTION = re.compile(r"(?:<!--|#) exercise: ([\w-]+)")


def answer_name(exercise: Exercise) -> str:
    """On a page every sum has an `answer`. In one notebook each needs a name of its own."""
    if isinstance(exercise, CodeExercise):
        return exercise.name
    return "answer_" + exercise.id.replace("-", "_")


def question(exercise: Exercise, number: int, seed: int | None) -> str:
    """With no seed, the numbers are the student's own, and the next cell shows them."""
    hints = [
        f"<details><summary>Hint {k}</summary>\n\n{hint}\n\n</details>"
        for k, hint in enumerate(exercise.hints, 1)
    ]
    points = f"{exercise.points:g}{' bonus' * exercise.bonus} point{'s' * (exercise.points != 1)}"
    heading = f"## {number}. {exercise.title} ({points})\n<!-- exercise: {exercise.id} -->"
    text = "Run the next cell to see this question." if seed is None else exercise.question(seed)
    parts = ", ".join(f"{name} ({part.points:g})" for name, part in exercise.parts.items())
    lines = [heading, text, f"The points are for: {parts}." * bool(parts), *hints]
    return with_images(exercise, "\n\n".join(filter(None, lines)))


def preamble(assignment: Assignment, exercise: CodeExercise) -> list[str]:
    """Return what an answer builds on, less the solution of any exercise that is also assigned."""
    parts = [
        f'# This builds on your own answer to "{id}", above.' if id in assignment.paths else source
        for id, source in exercise.earlier_parts().items()
    ]
    imports = ["import numpy as np", *["import annlab as ann"] * exercise.may_use_annlab]
    return ["\n".join(imports + helper_imports(exercise)), *parts]


def helper_imports(exercise: Exercise) -> list[str]:
    """Return the lines with which an exercise imports modules that the students get too."""
    modules = {name.split("/")[0].removesuffix(".py") for name in exercise.files}
    lines = ast.parse(exercise.path.read_bytes()).body if modules else []
    imports = [ast.unparse(line) for line in lines if isinstance(line, ast.Import | ast.ImportFrom)]
    return [line for line in imports if line.split()[1].split(".")[0] in modules]


def answer_code(assignment: Assignment, exercise: Exercise, seed: int | None = None) -> str:
    """Return an answer's cell: the starter, or, given the seed of its numbers, the solution."""
    if isinstance(exercise, CodeExercise):
        function = exercise.starter if seed is None else exercise.solution
        body = "\n\n\n".join([*preamble(assignment, exercise), exercise.own_code(function)])
    elif isinstance(exercise, ByHand):
        body = inspect.cleandoc(exercise.starter)
    else:
        body = exercise.starter_code() if seed is None else exercise.solution_code(seed)
        # A raw string takes LaTeX as it is typed.
        body = answer_name(exercise) + body.removeprefix("answer").replace('= """', '= r"""', 1)
    return f"# exercise: {exercise.id}\n{body}".strip()
