"""Finding exercises. Each is a file book/exercises/CHAPTER/POSITION-ID.py that sets `exercise`."""

import difflib
from functools import cache
from pathlib import Path
from types import ModuleType

from annlab._support.locations import BOOK
from annlab.course.coding import CodeExercise, Earlier
from annlab.course.exercise import Exercise
from annlab.course.quizzes import Question, read_quiz

FOLDER = BOOK / "exercises"


def id_of(path: Path) -> str:
    position, _, rest = path.stem.partition("-")
    return rest if position.isdigit() else path.stem


def files(chapter: int | None = None) -> list[Path]:
    return sorted(FOLDER.glob("*/*.py" if chapter is None else f"{chapter:02}/*.py"))


@cache
def load(path: Path) -> Exercise:
    module = ModuleType("exercise")
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    exercise = getattr(module, "exercise", None)
    if not isinstance(exercise, Exercise):
        raise ValueError(f"{path} must end with `exercise = WriteFunction(...)`, or another kind.")
    exercise.id = id_of(path)
    exercise.chapter = int(path.parent.name) if path.parent.name.isdigit() else 0
    return exercise


def exercises(chapter: int | None = None) -> list[Exercise]:
    return [load(path) for path in files(chapter)]


def find(id: str) -> Exercise:
    paths = {id_of(path): path for path in files()}
    if id not in paths:
        near = difflib.get_close_matches(str(id), paths)
        advice = f"Did you mean {' or '.join(near)}?" if near else "`annlab exercises` lists them."
        raise ValueError(f"There is no exercise called {id!r}. {advice}")
    return load(paths[id])


def earlier(id: str) -> Earlier:
    """Return an earlier exercise's function, to call and to list under `given`."""
    exercise = find(id)
    if not isinstance(exercise, CodeExercise):
        raise ValueError(f"The answer to {id} is not a function, so nothing can build on it.")
    return Earlier(exercise)


def quiz(chapter: int) -> list[Question]:
    path = FOLDER / f"{chapter:02}" / "quiz.toml"
    if not path.exists():
        raise ValueError(f"Chapter {chapter} has no quiz. Give a chapter's number, such as 4.")
    return read_quiz(path)
