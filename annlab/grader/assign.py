"""Choosing exercises, and writing the folders for the students and for the instructor."""

import re
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from annlab.course import catalog
from annlab.course.coding import CodeExercise, Goal
from annlab.course.contents import numbered_exercises
from annlab.course.exercise import Exercise
from annlab.course.function_verdicts import Trial
from annlab.course.teaching.plain_json import carried, encode
from annlab.grader.assignments.assignment import EVERYONE, Assignment, read_exercise
from annlab.grader.assignments.handout import handout
from annlab.grader.assignments.roster import Student, read_roster
from annlab.grader.exports import gradescope, nbgrader
from annlab.grader.files import file_names, write
from annlab.grader.sheets import sheet_text


def files_for(choice: str) -> list[Path]:
    """Return the exercises that a number (7, or 7.2), an id, a file or a folder stands for."""
    path, book = Path(choice), catalog.files_by_id()
    if choice in book:
        return [book[choice]]
    if number := re.fullmatch(r"(?:ch)?0*(\d+)(\.\d+)?", choice):
        wanted, listed = f"{number[1]}{number[2] or ''}", numbered_exercises().items()
        if found := [path for n, path in listed if wanted in (n, n.partition(".")[0])]:
            return found
        lack = (
            f"There is no exercise {wanted}" if number[2] else f"Chapter {wanted} has no exercises"
        )
        raise ValueError(f"{lack} in this book. `annlab exercises` lists them.")
    if path.is_dir():
        if found := catalog.files_in(path):
            return found
        raise ValueError(f"The folder {path} holds no exercises. Each is a .py file.")
    if path.suffix != ".py":
        catalog.find(choice)  # This fails, and suggests the nearest ids.
    return [path]


def choose(choices: Iterable[str]) -> dict[str, Path]:
    """Return each exercise's file by its id, after those of any that it builds on."""
    chosen: dict[str, Path] = {}
    for path in (path for choice in choices for path in files_for(choice)):
        id = catalog.id_of(path)
        if not re.fullmatch(r"\w[\w-]*", id, re.ASCII) or id in ("student", "total", "status"):
            raise ValueError(f"{id!r} cannot be an id. Give {path} a name like my-exercise.py.")
        if chosen.setdefault(id, path).resolve() != path.resolve():
            raise ValueError(f"{chosen[id]} and {path} have the same id. Rename one.")
    order = []
    for id, path in chosen.items():
        exercise = read_exercise(path, id)
        if isinstance(exercise, Goal) and not isinstance(exercise.mistakes, Mapping):
            raise ValueError(
                f"In {path}, a goal's `mistakes` must be a dictionary from each wrong answer to a "
                "test that spots it. For none, write `mistakes={}`."
            )
        order += [*(exercise.earlier_parts() if isinstance(exercise, CodeExercise) else []), id]
    return {id: chosen[id] for id in order if id in chosen}


def private_seed(exercise: CodeExercise) -> int:
    """Draw a seed on whose cases the solution is seen to earn the points."""
    for _ in range(5):
        seed = secrets.randbits(63)
        trials = exercise.trials(seed)
        try:
            outcomes = exercise.attempt(
                exercise.solution, [Trial(carried(t.arguments)) for t in trials]
            )
            encode([outcome.value for outcome in outcomes])
        except TypeError as error:
            raise ValueError(
                f"{exercise.id} cannot be graded, as {error}. Its arguments and results must be "
                "numbers, text or arrays, or lists, tuples and dictionaries of them."
            ) from None
        # Grading draws the cases twice too, so randomness from anywhere but the seed shows here.
        if verdict := exercise.judge(exercise.trials(seed), outcomes):
            return seed
    raise ValueError(f"The solution of {exercise.id} does not pass its own check.\n{verdict}")


def with_files(students: list[Student]) -> list[Student]:
    labels = [student.ids[0].split("@")[0] if student.ids else student.name for student in students]
    for student, name in zip(students, file_names(labels), strict=True):
        student.file = name
    return students


def answer_key(assignment: Assignment) -> str:
    def answer(exercise: Exercise, student: Student) -> str:
        solution = exercise.solution_code(assignment.numbers_seed(exercise, student))
        return solution.partition("=")[2].strip()

    sums = assignment.sums
    rows = [[s.name, f"{s.file}.ipynb", *(answer(e, s) for e in sums)] for s in assignment.students]
    return sheet_text([["student", "notebook", *(exercise.id for exercise in sums)], *rows])


def assign(
    choices: Iterable[str], out: Path, roster: Path | None = None, title: str | None = None
) -> Assignment:
    if out.exists() and any(out.iterdir()):
        raise ValueError(
            f"{out} is not empty. Name a new folder: notebooks that have been handed out can be "
            "graded only with the folder that they came from."
        )
    students = with_files(read_roster(roster)) if roster else []
    title = title or out.resolve().name
    assignment = Assignment(title, secrets.token_hex(16), choose(choices), {}, students)
    for exercise in assignment.exercises:
        if isinstance(exercise, CodeExercise):
            assignment.seeds[exercise.id] = private_seed(exercise)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as draft:
        write_folders(assignment, Path(draft, "student"), Path(draft, "instructor"))
        for folder in list(Path(draft).iterdir()):
            folder.rename(out / folder.name)
    return assignment


def write_folders(assignment: Assignment, public: Path, private: Path) -> None:
    [name] = file_names([assignment.title])
    private.mkdir(mode=0o700)  # On a shared server, the students have accounts too.
    assignment.save(private)
    write(private / "gradescope.zip", gradescope.autograder(private))
    write(private / "nbgrader" / f"{name}.ipynb", nbgrader.source_notebook(assignment))
    write(private / "solution.ipynb", handout(assignment, EVERYONE, solved=True))
    for student in assignment.students or [EVERYONE]:
        write(public / f"{student.file or name}.ipynb", handout(assignment, student))
    if assignment.students:
        write(private / "spare.ipynb", handout(assignment, EVERYONE))
        write(private / "answers.csv", answer_key(assignment))
