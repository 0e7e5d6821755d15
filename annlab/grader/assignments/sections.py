"""An exercise's part of a homework notebook: its question, and the cell for its answer."""

import re

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.grader.assignments.assignment import Assignment

# Headings and answers both say which exercise they belong to. Metadata is too easily lost.
SECTION = re.compile(r"(?:<!--|#) exercise: ([\w-]+)")


def answer_name(exercise: Exercise) -> str:
    """On a page every sum has an `answer`. In one notebook each needs a name of its own."""
    if isinstance(exercise, CodeExercise):
        return exercise.name
    return "answer_" + exercise.id.replace("-", "_")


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
