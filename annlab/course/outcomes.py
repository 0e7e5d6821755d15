"""Running a learner's function on one case, and recording what came of it."""

import contextlib
import copy
import functools
import io
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from annlab.course import demands
from annlab.course.exercise import Function

MOST_PRINTED = 2000
CHECKERS = ("annlab.course", "annlab.grader")


@dataclass
class Outcome:
    value: Any = None
    error: str = ""
    where: str = ""
    printed: str = ""
    borrowed: str = ""  # The first function of annlab's that was called, if that was forbidden.


class ShortLog(io.StringIO):
    def write(self, text: str) -> int:
        super().write(kept := text[: max(MOST_PRINTED - self.tell(), 0)])
        if sys.platform == "emscripten":  # The page shows it, in case the check has to be stopped.
            sys.stderr.write(kept)
        return len(text)


def driven(answer: Function, driver: str) -> Function:
    """Return what a case calls: the answer, or the `use` in this source with the answer first."""
    if not driver:
        return answer
    names: dict[str, Any] = {"np": np, "ann": sys.modules["annlab"]}
    exec(driver, names)
    return functools.partial(names["use"], answer)


def run(
    function: Function,
    arguments: dict[str, Any],
    *,
    forbid_annlab: bool = False,
    forbid_overflow: bool = False,
    keep_arguments: bool = False,
    whole_numbers: bool = False,
    parts: dict[str, demands.Form] | None = None,
) -> Outcome:
    outcome, log = Outcome(), ShortLog()
    values = copy.deepcopy(list(arguments.values()))  # By position: a learner may rename them.
    watching = watch_for_annlab(outcome) if forbid_annlab else contextlib.nullcontext()
    try:
        with (
            contextlib.redirect_stdout(log),
            np.errstate(all="ignore", over="raise" if forbid_overflow else "ignore"),
            demands.same_luck(),
            demands.parts_giving_arrays(function, parts or {}),
            watching,
        ):
            outcome.value = function(*values)
        if keep_arguments and demands.contents(values) != demands.contents([*arguments.values()]):
            outcome.error = demands.CHANGED
        elif whole_numbers and demands.has_floats(outcome.value):
            outcome.error = demands.NOT_WHOLE
    except (Exception, SystemExit) as error:
        outcome.error = f"{type(error).__name__}: {error}"[:MOST_PRINTED]
        outcome.where = learners_line(error, function)
    outcome.printed = log.getvalue().rstrip()
    return outcome


@contextlib.contextmanager
def watch_for_annlab(outcome: Outcome) -> Iterator[None]:
    """Note any call into the library, under whatever name it was reached."""

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and not outcome.borrowed:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith("annlab.") and not module.startswith(CHECKERS):
                outcome.borrowed = frame.f_code.co_qualname

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)


def learners_line(error: BaseException, function: Function) -> str:
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    return f"line {frames[-1].lineno}: {frames[-1].line}" if frames else ""
