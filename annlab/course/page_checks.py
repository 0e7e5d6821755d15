"""What the published page calls, inside Pyodide. Arguments and results are plain JSON values."""

import ast
import dataclasses
import linecache
import traceback
from typing import Any

from annlab.course import catalog
from annlab.course.exercise import Verdict
from annlab.course.overflow import watched

FILE = "your code"


def execute(code: str, forbid_overflow: bool = False) -> dict[str, Any]:
    """Run a learner's program. As in a notebook, a last line that has a value is shown."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    names: dict[str, Any] = {"__name__": "__main__"}
    program = ast.parse(code, FILE)
    program = watched(program, names) if forbid_overflow else program
    last = program.body[-1:] if program.body and isinstance(program.body[-1], ast.Expr) else []
    program.body = program.body[: len(program.body) - len(last)]
    exec(compile(program, FILE, "exec"), names)
    exec(compile(ast.Interactive(last), FILE, "single"), names)
    return names


def crashed(error: BaseException) -> Verdict:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILE]
    lines = traceback.format_list(frames) + traceback.format_exception_only(error)
    return Verdict(False, "Your code stopped with an error.", details={"error": "".join(lines)})


def run(code: str) -> dict[str, Any] | None:
    try:
        execute(code)
    except BaseException as error:
        return dataclasses.asdict(crashed(error))
    return None


def check(id: str, code: str) -> dict[str, Any]:
    exercise = catalog.find(id)
    try:
        names = execute(code, getattr(exercise, "forbid_overflow", False))
    except BaseException as error:
        return dataclasses.asdict(crashed(error))
    if exercise.answer_name not in names:
        advice = f"The check looks for `{exercise.answer_name}`. Keep that name."
        return dataclasses.asdict(Verdict(False, "Not yet.", advice))
    return dataclasses.asdict(exercise.check(names[exercise.answer_name]))
