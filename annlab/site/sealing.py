"""Writing an exercise's file again with what its check needs, and without its solution."""

import ast
import contextlib
import json
from typing import Any

import numpy as np

from annlab.course.coding import Goal, WriteFunction
from annlab.course.exercise import Exercise, diagnosis_of
from annlab.course.sealed import Sealed, fingerprint
from annlab.course.teaching.plain_json import encode
from annlab.course.written import Band, WorkOut


def sealed_source(exercise: Exercise) -> bytes:
    if isinstance(exercise, Sealed):
        return exercise.path.read_bytes()
    shown = {
        "title": exercise.title,
        "statement": exercise.question(),
        "hints": list(exercise.hints),
        "points": exercise.points,
        "was": exercise.kind,
        "forbid_overflow": getattr(exercise, "forbid_overflow", False),
        "name": exercise.answer_name,
        "starter": exercise.starter_code(solved_parts=False),
    }
    preamble, checker = "", "cannot_check"
    if exercise.parts or getattr(exercise, "use", None):
        pass  # A sealed check tries one plain function.
    elif isinstance(exercise, WriteFunction):
        with contextlib.suppress(TypeError):  # A case that holds a function cannot be recorded.
            checker = recorded_results(exercise)
    elif isinstance(exercise, WorkOut):
        bands = [hashed(exercise.id, band) for band in exercise.bands()[:-1]]
        checker = f"by_fingerprint({exercise.id!r}, {bands!r})"
    elif isinstance(exercise, Goal):
        with contextlib.suppress(LookupError):
            preamble, checker = goal_alone(exercise)
    made = f"exercise = sealed.Sealed(**{shown!r}, checker=sealed.{checker})"
    return f"{preamble}\nfrom annlab.course import sealed\n\n{made}\n".encode()


def recorded_results(exercise: WriteFunction) -> str:
    trials = exercise.trials(0)
    mistakes = [
        [diagnosis, [[outcome.value, outcome.error] for outcome in outcomes]]
        for diagnosis, outcomes in exercise.typical(trials)
    ]
    expected = [outcome.value for outcome in exercise.expected(trials)]
    record = json.dumps(encode([[trial.arguments for trial in trials], expected, mistakes]))
    return f"by_recorded_results{(exercise.name, exercise.tolerance, exercise.rules, record)!r}"


def hashed(salt: str, band: Band) -> tuple[Any, ...]:
    """Cover a band with the fingerprints of all the numbers in it that have just enough digits."""
    middle, width = (band.low + band.high) / 2, band.high - band.low
    if width < 1e-8:  # It is a whole number, and must be exact.
        digits, numbers = 15, [middle]
    else:
        digits = max(1, int(np.log10(abs(middle) / width + 1)) + 3)
        numbers = np.linspace(band.low, band.high, 5000).tolist()
    fingerprints = " ".join(sorted({fingerprint(salt, round(x, 9), digits) for x in numbers}))
    return digits, fingerprints, band.verdict.passed, band.verdict.summary, band.verdict.diagnosis


def goal_alone(goal: Goal) -> tuple[str, str]:
    """Return the code that a goal's problem and measure need, and the call that makes its check.

    It raises LookupError if they cannot be parted from the solution.
    """
    *statements, last = ast.parse(goal.path.read_bytes()).body
    call = getattr(last, "value", None)
    given = {keyword.arg: keyword.value for keyword in getattr(call, "keywords", [])}
    tests = given["mistakes"].values if isinstance(given["mistakes"], ast.Dict) else []
    needed = names_in(given["problem"], given["measure"], *tests)
    kept: list[ast.stmt] = []
    while more := [s for s in statements if s not in kept and names_set_by(s) & needed]:
        kept += more
        needed |= names_in(*more)
    if needed & {*names_in(given["solution"]), "earlier"}:
        raise LookupError("The check rests on a solution.")
    symptoms = [
        f"{diagnosis_of(mistake)!r}: {ast.unparse(test)}"
        for mistake, test in zip(goal.mistakes, tests, strict=False)
    ]
    plain = ["name", "measured", "may_use_annlab", "forbid_overflow", "keep_arguments", "problems"]
    settings = [f"{name}={getattr(goal, name)!r}" for name in plain]
    settings += [f"{name}=float('{getattr(goal, name)}')" for name in ("at_least", "at_most")]
    settings += [f"{name}={ast.unparse(given[name])}" for name in ("problem", "measure")]
    preamble = "\n".join(ast.unparse(s) for s in statements if s in kept)
    return preamble, f"by_goal({{{', '.join(symptoms)}}}, {', '.join(settings)})"


def names_in(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return (
        names_in(*statement.targets) if isinstance(statement, ast.Assign) else names_in(statement)
    )
