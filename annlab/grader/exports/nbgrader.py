"""An assignment as an nbgrader source notebook, for a course that already runs on nbgrader."""

import ast
import inspect
import textwrap
from typing import Any

from annlab._support.ipynb import as_literal, code_cell, markdown_cell, notebook_text
from annlab.course.coding import CodeExercise, WriteFunction, source_of
from annlab.course.exercise import Exercise
from annlab.course.quizzes import Quiz
from annlab.course.written import ByHand, Explain
from annlab.grader.assignments import handout, sections
from annlab.grader.assignments.assignment import EVERYONE, Assignment


def role(id: str, solution: bool = False, points: float | None = None) -> dict[str, Any]:
    graded = {"grade": False} if points is None else {"grade": True, "points": points}
    kind = {"solution": solution, "locked": not solution, "task": False}
    return {"grade_id": id, "schema_version": 3} | kind | graded


def between(marker: str, text: str) -> str:
    return f"### BEGIN {marker}\n{text}\n### END {marker}"


def solution_cell(assignment: Assignment, exercise: Exercise, seed: int) -> str:
    if not isinstance(exercise, CodeExercise):
        solution = sections.answer_code(assignment, exercise, seed).partition("\n")[2]
        return f"{sections.answer_name(exercise)} = ...\n{between('SOLUTION', solution)}"
    if isinstance(exercise.solution, type):
        code = between("SOLUTION", exercise.own_code(exercise.solution))
        return "\n\n\n".join([*sections.preamble(assignment, exercise), code])
    source = source_of(exercise.solution, exercise.name)
    function: Any = ast.parse(source).body[0]
    body = between("SOLUTION", "\n".join(map(ast.unparse, function.body)))
    if docstring := inspect.getdoc(exercise.starter):
        body = f'"""{docstring}"""\n{body}'
    helpers = exercise.own_code(exercise.solution).removesuffix(source)
    definition = f"def {exercise.name}({ast.unparse(function.args)}):\n"
    parts = sections.preamble(assignment, exercise)
    return "\n\n\n".join([*parts, helpers + definition + textwrap.indent(body, "    ")])


def hidden_tests(assignment: Assignment, exercise: Exercise, seed: int) -> list[tuple[str, float]]:
    """Return a test for each part, with its points, as nbgrader gives a cell all or nothing."""
    name, seed = sections.answer_name(exercise), assignment.seeds.get(exercise.id, seed)
    checks: list[tuple[str, float]] = [(f"check({name}, {seed})", exercise.points)]
    if isinstance(exercise, Quiz):
        checks = [(f"verdicts({name})[{k}]", 1) for k in range(len(exercise.questions))]
    elif isinstance(exercise, CodeExercise):
        pieces = exercise.pieces().items()
        checks = [(f"pieces()[{part!r}].check({name}, {seed})", p.points) for part, p in pieces]
    files, own = assignment.exercise_files([exercise]), exercise.id + exercise.path.suffix
    start = "from annlab.course.catalog import read_packed\n"
    start += f"_exercise = read_packed({files!r}, {own!r})"
    return [
        (f"{start}\n_verdict = _exercise.{check}\nassert _verdict, _verdict.diagnosis", points)
        for check, points in checks
    ]


def source_notebook(assignment: Assignment) -> str:
    first = "\n\n".join([handout.first_code(assignment), handout.luggage_code(assignment, [])])
    cells = [
        markdown_cell(f"# {as_literal(assignment.title)}"),
        code_cell(first.strip(), nbgrader=role("imports")),
    ]
    for number, exercise in enumerate(assignment.exercises, 1):
        id, seed = f"q{number}", assignment.numbers_seed(exercise, EVERYONE)
        question = sections.question(exercise, number, seed)
        # nbgrader blanks the whole body, so the code to start from goes with the question.
        if isinstance(exercise, CodeExercise) and type(exercise) is not WriteFunction:
            question += f"\n\n```python\n{source_of(exercise.starter, exercise.name)}\n```"
        elif isinstance(exercise, Quiz):
            question += f"\n\n```python\n{sections.answer_code(assignment, exercise)}\n```"
        cells.append(markdown_cell(question, nbgrader=role(f"{id}-question")))
        if isinstance(exercise, Explain):
            marked = role(f"{id}-answer", solution=True, points=exercise.points)
            if isinstance(exercise, ByHand):
                code = f"{inspect.cleandoc(exercise.starter)}\n{between('SOLUTION', '')}"
                cells.append(code_cell(code, nbgrader=marked))
            else:
                cells.append(
                    markdown_cell(inspect.cleandoc(exercise.model_answer), nbgrader=marked)
                )
            continue
        answer = solution_cell(assignment, exercise, seed)
        cells.append(code_cell(answer, nbgrader=role(f"{id}-answer", solution=True)))
        # This fails `nbgrader validate`. It has no points, as its cases are not the graded ones.
        *imports, check = handout.check_code(assignment, exercise, seed).splitlines()
        visible = "\n".join([*imports, f"assert {check}"])
        cells.append(code_cell(visible, nbgrader=role(f"{id}-check", points=0)))
        for k, (test, points) in enumerate(hidden_tests(assignment, exercise, seed), 1):
            graded = role(f"{id}-tests-{k}", points=points)
            cells.append(code_cell(between("HIDDEN TESTS", test), nbgrader=graded))
    return notebook_text(cells)
