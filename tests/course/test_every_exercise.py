"""What must hold for every exercise and quiz in the book."""

import pytest

from annlab.course import Explain, Goal, WorkOut, WriteFunction, catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import diagnosis_of
from annlab.course.page_checks import execute

CHAPTERS = sorted({int(path.parent.name) for path in catalog.files()})


@pytest.fixture(params=catalog.files(), ids=lambda p: f"ch{p.parent.name}-{catalog.id_of(p)}")
def exercise(request):
    return catalog.load(request.param)


def check_program(exercise, code, seed):
    return exercise.check(execute(code)[exercise.answer_name], seed)


def test_the_solution_passes_the_starter_fails_and_each_mistake_is_named(exercise):
    assert 2 <= len(exercise.hints) <= 3
    assert len(exercise.mistakes) >= 2
    assert not check_program(exercise, exercise.starter_code(), 0)
    if isinstance(exercise, Explain):
        shown = check_program(exercise, exercise.solution_code(), 0).diagnosis
        assert all(why in shown for why in exercise.mistakes.values())
        return
    diagnoses = [diagnosis_of(mistake) for mistake in exercise.mistakes]
    assert all(diagnoses) and len(set(diagnoses)) == len(diagnoses)
    for seed in range(3 if isinstance(exercise, Goal) else 10):
        verdict = check_program(exercise, exercise.solution_code(seed), seed)
        assert verdict, str(verdict)
    for seed in range(1 if isinstance(exercise, Goal) else 3):
        for mistake, diagnosis in zip(exercise.mistakes, diagnoses, strict=True):
            answer = mistake(**exercise.draw(seed)) if isinstance(exercise, WorkOut) else mistake
            verdict = exercise.check(answer, seed)
            assert not verdict
            assert verdict.diagnosis == diagnosis, str(verdict)


def test_an_answer_that_ignores_the_question_fails(exercise):
    constants = [0, 1, float("nan")]
    if isinstance(exercise, WriteFunction):
        constants.append(exercise.attempt(exercise.solution, exercise.trials(0))[0].value)
    for constant in constants:
        if isinstance(exercise, CodeExercise):
            assert not exercise.check(lambda *_, constant=constant: constant, 0)
        else:
            assert not all(exercise.check(constant, seed) for seed in range(10))


def test_ids_are_unique():
    ids = [catalog.id_of(path) for path in catalog.files()]
    ids += [question.id for chapter in CHAPTERS for question in catalog.quiz(chapter)]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("chapter", CHAPTERS, ids="ch{:02}".format)
def test_a_chapter_has_a_quiz_and_five_self_checking_exercises_of_mixed_kinds(chapter):
    kinds = [e.kind for e in catalog.exercises(chapter) if e.kind != "explain"]
    assert len(kinds) >= 5 and len(set(kinds)) >= 3
    questions = catalog.quiz(chapter)
    assert len(questions) == 4
    assert all(len(q.options) >= 3 and all(o.why for o in q.options) for q in questions)
