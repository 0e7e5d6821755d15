"""Exercises whose answer is a function.

Checking has three stages, so that a grader can run the middle one somewhere safe: `trials` draws
the cases, `attempt` runs the answer on them, and `judge` looks at what came back.
"""

from __future__ import annotations

import inspect
import linecache
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from annlab.course.demands import Form, form_of
from annlab.course.exercise import Exercise, Function, Verdict, diagnosis_of
from annlab.course.function_verdicts import (
    Arguments,
    Trial,
    borrowing,
    compare,
    not_a_function,
    raised,
    what_happened,
)
from annlab.course.outcomes import Outcome, driven, run


@dataclass
class Earlier:
    """The answer to an earlier exercise, used as a part of this one."""

    exercise: CodeExercise

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.exercise.solution(*arguments, **keywords)


def source_of(function: Function, name: str) -> str:
    source = class_source(function) if isinstance(function, type) else inspect.getsource(function)
    source = textwrap.dedent(source).strip()
    return re.sub(rf"\b(def|class) {function.__name__}\b", rf"\1 {name}", source, count=1)


def class_source(kind: type) -> str:
    """`inspect` finds a class by way of its module, and an exercise's file is not imported."""
    methods = [inspect.unwrap(m) for m in vars(kind).values() if inspect.isfunction(m)]
    if not methods:
        raise ValueError(f"Give the class {kind.__name__} at least one method.")
    lines = linecache.getlines(methods[0].__code__.co_filename)
    start = next(i for i, line in enumerate(lines) if re.match(rf"class {kind.__name__}\b", line))
    return "".join(inspect.getblock(lines[start:]))


@dataclass(kw_only=True)
class CodeExercise(Exercise):
    """The learner sees `starter` and `solution` renamed to `name`, below any `given` functions.

    `keep_arguments` and `whole_numbers` hold it to a statement that asks for a new array, or for
    indices. With `use`, each case calls `use(answer, ...)` in place of the answer. `seconds`
    replaces the grader's time limit.
    """

    name: str
    starter: Function
    solution: Function
    given: Sequence[Function] = ()
    may_use_annlab: bool = False
    forbid_overflow: bool = False
    keep_arguments: bool = False
    whole_numbers: bool = False
    use: Function | None = None
    seconds: float = 0
    points: float = 2

    @property
    def answer_name(self) -> str:
        return self.name

    def earlier_parts(self, solved: bool = True) -> dict[str, str]:
        """Return the solution, or the starter, of each exercise that this one builds on, by id."""
        parts: dict[str, str] = {}
        for part in self.given:
            if isinstance(part, Earlier):
                before = part.exercise
                parts |= before.earlier_parts(solved)
                parts[before.id] = before.own_code(before.solution if solved else before.starter)
        return parts

    def sources(self) -> dict[str, bytes]:
        parts = [part.exercise.sources() for part in self.given if isinstance(part, Earlier)]
        return {id: source for part in parts for id, source in part.items()} | super().sources()

    def own_code(self, function: Function) -> str:
        helpers = [source_of(f, f.__name__) for f in self.given if not isinstance(f, Earlier)]
        return "\n\n\n".join([*helpers, source_of(function, self.name)])

    def listing(self, function: Function, solved_parts: bool = True) -> str:
        """Return a whole program that defines `function` under the exercise's name."""
        imports = "import numpy as np" + "\nimport annlab as ann" * self.may_use_annlab
        parts = [
            f'# From the exercise "{id}". Your own answer can stand here.\n{code}'
            for id, code in self.earlier_parts(solved_parts).items()
        ]
        return "\n\n\n".join([imports, *parts, self.own_code(function)]) + "\n"

    def starter_code(self, solved_parts: bool = True) -> str:
        return self.listing(self.starter, solved_parts)

    def solution_code(self, seed: int = 0) -> str:
        return self.listing(self.solution)

    def solution_text(self, seed: int = 0) -> str:
        return f"```python\n{source_of(self.solution, self.name)}\n```\n\n{self.explanation}"

    def trials(self, seed: int) -> list[Trial]:
        """Return the fixed cases, followed by some drawn from `seed`."""
        raise NotImplementedError

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The form of what each earlier part returns, by the name of its function."""
        forms: dict[str, Form] = {}
        for before in (part.exercise for part in self.given if isinstance(part, Earlier)):
            forms |= before.forms
            if not before.use and not before.parts:
                with before.at_home():
                    result = run(before.solution, before.trials(0)[0].arguments).value
                forms |= {before.name: form} if (form := form_of(result)) else {}
        return forms

    @property
    def rules(self) -> dict[str, Any]:
        """Return the keywords for `run`."""
        wanted = ["forbid_overflow", "keep_arguments", "whole_numbers"]
        rules = {name: getattr(self, name) for name in wanted}
        return rules | {"forbid_annlab": not self.may_use_annlab, "parts": self.forms}

    @property
    def driver(self) -> str:
        return source_of(self.use, "use") if self.use else ""

    def pieces(self) -> dict[str, CodeExercise]:
        """Return each part as an exercise by itself. One with no parts is its own only piece."""
        return {
            name: replace(self, parts={}, points=part.points, **part.changes)
            for name, part in self.parts.items()
        } or {"": self}

    def attempt(self, answer: Function, trials: Iterable[Trial]) -> list[Outcome]:
        function = driven(answer, self.driver)
        return [run(function, trial.arguments, **self.rules) for trial in trials]

    def judge(self, trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Verdict:
        if any(outcome.borrowed for outcome in outcomes):
            return borrowing(outcomes)
        return self.judge_results(trials, outcomes)

    def judge_results(self, trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Verdict:
        raise NotImplementedError

    def check(self, answer: Any, seed: int | None = None) -> Verdict:
        if not callable(answer):
            return not_a_function(self.name)
        for name, piece in self.pieces().items():
            with self.at_home():
                trials = piece.trials(seed or 0)
                verdict = piece.judge(trials, piece.attempt(answer, trials))
            if not verdict:
                return replace(verdict, summary=f"{name}: " * bool(name) + verdict.summary)
        return Verdict(True, "Correct, in every part.") if self.parts else verdict


@dataclass(kw_only=True)
class WriteFunction(CodeExercise):
    """The answer must return what `solution` does, for each set of arguments that `cases` yields.

    An answer that behaves like one of the `mistakes` gets that function's docstring as diagnosis.
    """

    cases: Callable[[np.random.Generator], Iterable[Arguments]]
    mistakes: Sequence[Function]
    tolerance: float = 1e-4

    kind = "function"

    def trials(self, seed: int) -> list[Trial]:
        rngs = np.random.default_rng(0), np.random.default_rng([1, seed])
        return [Trial(arguments) for rng in rngs for arguments in self.cases(rng)]

    def expected(self, trials: Sequence[Trial]) -> list[Outcome]:
        outcomes = [run(driven(self.solution, self.driver), trial.arguments) for trial in trials]
        if broken := next((outcome for outcome in outcomes if outcome.error), None):
            raise ValueError(f"The solution of {self.id} fails at {broken.where}: {broken.error}")
        return outcomes

    def typical(self, trials: Sequence[Trial]) -> Iterator[tuple[str, list[Outcome]]]:
        """Yield each mistake's diagnosis, with what that mistake gives."""
        for mistake in self.mistakes:
            yield diagnosis_of(mistake), self.attempt(mistake, trials)

    def judge_results(self, trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Verdict:
        expected = self.expected(trials)
        return compare(trials, outcomes, expected, self.tolerance, self.typical(trials))


@dataclass(kw_only=True)
class FindBug(WriteFunction):
    """Like `WriteFunction`, but the starter is a complete function with a fault in it."""

    kind = "bug"


@dataclass(kw_only=True)
class WriteClass(WriteFunction):
    """The answer is a class, such as a layer. `use(kind, ...)` tries it, and returns results."""

    may_use_annlab: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.use and not (
            self.parts and all("use" in p.changes for p in self.parts.values())
        ):
            raise ValueError("A WriteClass needs `use`, a function that tries the class on a case.")


@dataclass(kw_only=True)
class Goal(CodeExercise):
    """The answer trains something, and its result must score well enough.

    `problem(rng)` returns the arguments and something hidden, such as the right labels.
    `measure(result, hidden)` gives the score, which is described by `measured`. `mistakes` maps
    each typical wrong answer to its symptom: a test of `(result, hidden)`. The first match counts.
    A goal that is quick to try should have many `problems`, so that luck plays no part.
    """

    problem: Callable[[np.random.Generator], tuple[Arguments, Any]]
    measure: Callable[[Any, Any], float]
    measured: str
    at_least: float = -math.inf
    at_most: float = math.inf
    mistakes: Mapping[Function, Callable[[Any, Any], Any]]
    problems: int = 2
    may_use_annlab: bool = True
    points: float = 3

    kind = "goal"

    def trials(self, seed: int) -> list[Trial]:
        rngs = np.random.default_rng([0]), np.random.default_rng([1, seed])
        return [
            Trial(*self.problem(rng)) for rng in rngs for _ in range(max(self.problems // 2, 1))
        ]

    def judge_results(self, trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> Verdict:
        limits = [("at least", self.at_least), ("at most", self.at_most)]
        goal = " and ".join(f"{words} {limit:g}" for words, limit in limits if math.isfinite(limit))
        scores = []
        for trial, outcome in zip(trials, outcomes, strict=True):
            if outcome.error:
                return raised(trial, outcome)
            score = run(self.score, {"result": outcome.value, "hidden": trial.hidden})
            if score.error:
                details = what_happened(trial, outcome) | {"problem": score.error}
                advice = "The result cannot be scored. Check what the exercise asks you to return."
                diagnosis = self.recognise(outcome.value, trial.hidden) or advice
                return Verdict(False, "Not yet.", diagnosis, details)
            if not self.at_least <= score.value <= self.at_most:
                summary = f"Not yet: {self.measured} is {score.value:.4g}. The goal is {goal}."
                details = {"printed": outcome.printed} if outcome.printed else {}
                diagnosis = self.recognise(outcome.value, trial.hidden)
                return Verdict(
                    False, summary + " A likely cause:" * bool(diagnosis), diagnosis, details
                )
            scores.append(score.value)
        spread = " to ".join(dict.fromkeys(f"{score:.4g}" for score in (min(scores), max(scores))))
        return Verdict(
            True, f"Goal reached on {len(scores)} problems: {self.measured} is {spread}."
        )

    def score(self, result: Any, hidden: Any) -> float:
        if result is None:
            raise ValueError("The result is None. Does your function end with a `return`?")
        return float(self.measure(result, hidden))

    def recognise(self, result: Any, hidden: Any) -> str:
        for mistake, symptom in self.mistakes.items():
            matches = run(symptom, {"result": result, "hidden": hidden}).value
            if result is not None and isinstance(matches, bool | np.bool_) and matches:
                return diagnosis_of(mistake)
        return ""
