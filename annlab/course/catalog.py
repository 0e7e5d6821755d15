"""Finding exercises. Each is a file book/exercises/CHAPTER/POSITION-ID.py that sets `exercise`."""

import ast
import contextlib
import difflib
import tempfile
import weakref
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from annlab._support.locations import BOOK, current_book
from annlab.course.coding import CodeExercise, Earlier
from annlab.course.exercise import Exercise, inside_folder
from annlab.course.overflow import watched
from annlab.course.quizzes import Question, quiz_exercise, read_quiz

BEING_READ: ContextVar[Path | None] = ContextVar("being read", default=None)


def id_of(path: Path) -> str:
    if path.name == "quiz.toml" and path.parent.name.isdecimal():
        return f"quiz-{int(path.parent.name)}"
    position, _, rest = path.stem.partition("-")
    return rest if position.isdigit() else path.stem


def position(path: Path) -> tuple[str, int, str]:
    number = path.stem.partition("-")[0]
    return path.parent.name, int(number) if number.isdecimal() else 0, path.name


def files_in(folder: Path, pattern: str = "") -> list[Path]:
    return sorted(folder.glob(f"{pattern}[!._]*.py"), key=position)


def files(chapter: int | None = None, book: Path | None = None) -> list[Path]:
    folder = (book or current_book()) / "exercises"
    return files_in(folder, "[0-9][0-9]/" if chapter is None else f"{chapter:02}/")


def files_by_id(book: Path | None = None) -> dict[str, Path]:
    """An edition that has dropped a chapter can still build on that chapter's exercises."""
    return {id_of(path): path for path in [*files(book=BOOK), *files(book=book)]}


def read(path: Path) -> Exercise:
    if path.suffix == ".toml":
        return quiz_exercise(path, id_of(path))
    path, module = path.absolute(), ModuleType("exercise")
    module.__file__, before = str(path), BEING_READ.set(path)
    home: Any = (
        contextlib.nullcontext([]) if path.is_relative_to(BOOK) else inside_folder(path.parent)
    )
    source = path.read_bytes()
    try:
        with home as helpers:
            program = ast.parse(source, path)
            if b"forbid_overflow=True" in source:
                program = watched(program, vars(module))
            exec(compile(program, path, "exec"), vars(module))
    finally:
        BEING_READ.reset(before)
    exercise = getattr(module, "exercise", None)
    if not isinstance(exercise, Exercise):
        raise ValueError(f"{path} must end with `exercise = WriteFunction(...)`, or another kind.")
    exercise.id, exercise.path = id_of(path), path
    exercise.private_files = sorted({*exercise.private_files, *helpers} - {*exercise.files})
    exercise.chapter = int(path.parent.name) if path.parent.name.isdigit() else 0
    return exercise


load = cache(read)


def read_packed(sources: dict[str, bytes], id: str) -> Exercise:
    """Return an exercise, given its source, its files, and the exercises that it builds on."""
    folder = tempfile.TemporaryDirectory()
    for name, source in sources.items():
        path = Path(folder.name, name if "." in name else f"{name}.py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source)
    exercise = read(Path(folder.name, id if "." in id else f"{id}.py"))
    weakref.finalize(exercise, folder.cleanup)
    return exercise


def exercises(chapter: int | None = None, book: Path | None = None) -> list[Exercise]:
    return [load(path) for path in files(chapter, book)]


def find(id: str) -> Exercise:
    paths = files_by_id()
    if id not in paths:
        near = difflib.get_close_matches(str(id), paths)
        advice = f"Did you mean {' or '.join(near)}?" if near else "`annlab exercises` lists them."
        raise ValueError(f"There is no exercise called {id!r}. {advice}")
    return load(paths[id])


def earlier(id: str) -> Earlier:
    """Return an earlier exercise's function, to call and to list under `given`.

    It is looked for beside the exercise that asks, and then in the book.
    """
    asking = BEING_READ.get()
    beside = (
        [p for p in files_in(asking.parent) if id_of(p) == id and p != asking] if asking else []
    )
    exercise = read(beside[0]) if beside else find(id)
    if not isinstance(exercise, CodeExercise):
        raise ValueError(f"{id} has no function as its solution, so nothing can build on it.")
    return Earlier(exercise)


def quiz_file(chapter: int, book: Path | None = None) -> Path:
    return (book or current_book()) / "exercises" / f"{chapter:02}" / "quiz.toml"


def quiz(chapter: int, book: Path | None = None) -> list[Question]:
    if not (path := quiz_file(chapter, book)).exists():
        raise ValueError(f"Chapter {chapter} has no quiz. Give a chapter's number, such as 4.")
    return read_quiz(path)
