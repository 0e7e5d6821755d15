"""No check accepts a slightly changed solution that behaves differently."""

import numpy as np
import pytest

from annlab.course import Goal, WriteFunction, catalog
from annlab.course.function_verdicts import differs
from annlab.course.outcomes import run
from tests.course.mutants import mutants


def of_kind(kind, wanted=lambda exercise: True):
    found = [e for e in catalog.exercises() if isinstance(e, kind) and wanted(e)]
    return pytest.mark.parametrize("exercise", found, ids=lambda e: f"ch{e.chapter:02}-{e.id}")


def altered(value, change):
    is_float = isinstance(value, float) or getattr(value, "dtype", None) == np.float64
    if isinstance(value, list):
        return [altered(part, change) for part in value]
    return change(value) if is_float else value


def other_inputs(exercise):
    """Yield cases from other seeds, and the same made tiny, or rounded so that they tie."""
    for seed in range(2, 10):
        for case in exercise.cases(np.random.default_rng([2, seed])):
            yield case
            yield {name: altered(value, lambda v: np.round(v, 1)) for name, value in case.items()}
            for name in case if seed < 4 else []:
                for change in (lambda v: v * 1e-3, lambda v: v * 1e-7, np.round):
                    yield case | {name: altered(case[name], change)}


@of_kind(WriteFunction)
def test_a_function_that_is_accepted_behaves_as_the_solution_does(exercise):
    trials, wrongly_accepted = exercise.trials(0), []
    expected = exercise.expected(trials)
    wider = [(case, run(exercise.solution, case)) for case in other_inputs(exercise)]
    for line, mutant in mutants(exercise.solution):
        pairs = zip(exercise.attempt(mutant, trials), expected, strict=True)
        if not any(differs(*pair, exercise.tolerance) for pair in pairs):
            outcomes = ((run(mutant, case, **exercise.rules), right) for case, right in wider)
            if any(differs(*pair, 1e-3) for pair in outcomes if not pair[1].error):
                wrongly_accepted.append(line)
    assert wrongly_accepted == []


@of_kind(Goal, lambda goal: goal.problems > 2)
def test_an_answer_that_reaches_a_goal_does_not_owe_it_to_luck(exercise):
    accepted = [(line, m) for line, m in mutants(exercise.solution) if exercise.check(m)]
    assert [
        line for line, m in accepted if sum(bool(exercise.check(m, s)) for s in range(6)) < 4
    ] == []
