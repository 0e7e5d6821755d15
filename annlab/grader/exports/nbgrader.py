"""An assignment as an nbgrader source notebook, for a course that already runs on nbgrader."""

import ast
import inspect
import textwrap
from typing import Any

from annlab._support.ipynb import as_literal, code_cell, markdown_cell, notebook_text
from annlab.course.coding import CodeExercise, source_of
from annlab.course.exercise import Exercise
from annlab.course.written import Explain
from annlab.grader.assignments import handout, sections
from annlab.grader.assignments.assignment import EVERYONE, Assignment


def role(id: str, solution: bool = False, points: int | None = None) -> dict[str, Any]:
    graded = {"grade": False} if points is None else {"grade": True, "points": points}
    kind = {"solution": solution, "locked": not solution, "task": False}
    return {"grade_id": id, "schema_version": 3} | kind | graded


def between(marker: str, text: str) -> str:
    return f"### BEGIN {marker}\n{text}\n### END {marker}"


def solution_cell(assignment: Assignment, exercise: Exercise, seed: int) -> str:
    if not isinstance(exercise, CodeExercise):
        solution = sections.answer_code(assignment, exercise, seed).partition("\n")[2]
        return f"{sections.answer_name(exercise)} = ...\n{between('SOLUTION', solution)}"
    source = source_of(exercise.solution, exercise.name)
    function: Any = ast.parse(source).body[0]
    body = between("SOLUTION", "\n".join(map(ast.unparse, function.body)))
    if docstring := inspect.getdoc(exercise.starter):
        body = f'"""{docstring}"""\n{body}'
    helpers = exercise.own_code(exercise.solution).removesuffix(source)
    definition = f"def {exercise.name}({ast.unparse(function.args)}):\n"
    parts = sections.preamble(assignment, exercise)
    return "\n\n\n".join([*parts, helpers + definition + textwrap.indent(body, "    ")])


def hidden_test(assignment: Assignment, exercise: Exercise, seed: int) -> str:
    name, seed = sections.answer_name(exercise), assignment.seeds.get(exercise.id, seed)
    return (
        "from annlab.course.catalog import read_packed\n"
        f"_verdict = read_packed({exercise.sources()!r}, {exercise.id!r}).check({name}, {seed})\n"
        "assert _verdict, _verdict.diagnosis"
    )


def source_notebook(assignment: Assignment) -> str:
    cells = [
        markdown_cell(f"# {as_literal(assignment.title)}"),
        code_cell(handout.IMPORTS, nbgrader=role("imports")),
    ]
    for number, exercise in enumerate(assignment.exercises, 1):
        id, seed = f"q{number}", assignment.numbers_seed(exercise, EVERYONE)
        question = sections.question(exercise, number, seed)
        if isinstance(exercise, CodeExercise) and exercise.kind != "function":
            # nbgrader blanks the whole body, so the code to start from goes with the question.
            question += f"\n\n```python\n{source_of(exercise.starter, exercise.name)}\n```"
        cells.append(markdown_cell(question, nbgrader=role(f"{id}-question")))
        if isinstance(exercise, Explain):
            marked = role(f"{id}-answer", solution=True, points=exercise.points)
            cells.append(markdown_cell(inspect.cleandoc(exercise.model_answer), nbgrader=marked))
            continue
        answer = solution_cell(assignment, exercise, seed)
        visible = handout.check_code(assignment, exercise, seed)
        tests = f"{visible}\n{between('HIDDEN TESTS', hidden_test(assignment, exercise, seed))}"
        cells.append(code_cell(answer, nbgrader=role(f"{id}-answer", solution=True)))
        cells.append(code_cell(tests, nbgrader=role(f"{id}-tests", points=exercise.points)))
    return notebook_text(cells)
