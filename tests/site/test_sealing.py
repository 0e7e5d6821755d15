"""An exercise without its solution gives the verdicts that it gave with it."""

import ast
import inspect

import pytest

from annlab.course import Explain, Goal, WorkOut, catalog
from annlab.course.coding import CodeExercise
from annlab.site.sealing import sealed_source


@pytest.mark.parametrize("exercise", catalog.exercises(), ids=lambda exercise: exercise.id)
def test_a_sealed_exercise_checks_alike_and_shows_nothing(exercise):
    source = sealed_source(exercise)
    sealed = catalog.read_packed({exercise.id: source}, exercise.id)
    assert (sealed.question(), sealed.kind) == (exercise.question(), exercise.kind)
    assert not exercise.explanation or repr(exercise.explanation)[1:60] not in source.decode()
    if isinstance(exercise, Explain):
        assert exercise.model_answer.strip()[:30] not in source.decode()
    elif isinstance(exercise, WorkOut):
        for band in exercise.bands()[:-1]:
            for share in (-1, 1e-8, 0.05, 0.5, 0.95, 2):
                answer = band.low + share * (
                    band.high - band.low if band.high - band.low > 1e-8 else 0.1
                )
                assert str(sealed.check(answer)) == str(exercise.check(answer))
    elif isinstance(exercise, CodeExercise):
        assert "def solution" not in source.decode()
        body = ast.parse(inspect.getsource(exercise.solution)).body[0].body
        assert ast.unparse(body) not in source.decode()
        assert sealed.check(exercise.solution, 0)
        for mistake in list(exercise.mistakes)[: 1 if isinstance(exercise, Goal) else None]:
            verdict = sealed.check(mistake, 0)
            assert not verdict and verdict.diagnosis == exercise.check(mistake, 0).diagnosis
