"""Choosing exercises, and writing the folders for the students and for the instructor."""

import re
import secrets
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from annlab.course import catalog
from annlab.course.coding import CodeExercise, Goal
from annlab.course.contents import numbered_exercises
from annlab.course.exercise import Exercise, Verdict, inside_folder
from annlab.course.function_verdicts import Trial
from annlab.course.teaching.plain_json import carried, encode
from annlab.grader.assignments.assignment import (
    EVERYONE,
    Assignment,
    load_assignment,
    read_exercise,
)
from annlab.grader.assignments.class_lists import read_roster
from annlab.grader.assignments.handout import handout, is_from_the_book
from annlab.grader.assignments.roster import Student
from annlab.grader.exports import gradescope, nbgrader
from annlab.grader.files import file_names, write
from annlab.grader.sheets import sheet_text

RESERVED = {"student", "total", "status", "members", "adjustment", "extension"}


def without_helpers(paths: list[Path]) -> list[Path]:
    """Leave out the modules that an exercise among these imports, or brings with it."""
    setters = [p for p in paths if re.search(rb"(?m)^exercise\b", p.read_bytes())]
    exercises = [read_exercise(path, catalog.id_of(path)) for path in setters]
    helpers = {name for e in exercises for name in [*e.files, *e.private_files]}
    return [path for path in paths if path.name not in helpers]


def files_for(choice: str) -> list[Path]:
    """Return the exercises that a number (7, or 7.2), an id, a file or a folder stands for."""
    path, book = Path(choice), catalog.files_by_id()
    if choice in book:
        return [book[choice]]
    if quiz := re.fullmatch(r"quiz-?(\d+)", choice):
        catalog.quiz(int(quiz[1]))  # This fails if there is none.
        return [catalog.quiz_file(int(quiz[1]))]
    if number := re.fullmatch(r"(?:ch)?0*(\d+)(\.\d+)?", choice):
        wanted, listed = f"{number[1]}{number[2] or ''}", numbered_exercises().items()
        if found := [path for n, path in listed if wanted in (n, n.partition(".")[0])]:
            return found
        lack = (
            f"There is no exercise {wanted}" if number[2] else f"Chapter {wanted} has no exercises"
        )
        raise ValueError(f"{lack} in this book. `annlab exercises` lists them.")
    if path.is_dir():
        if found := without_helpers(catalog.files_in(path)) + sorted(path.glob("[!._]*.toml")):
            return found
        raise ValueError(f"The folder {path} holds no exercises. Each is a .py file.")
    if path.suffix not in (".py", ".toml"):
        catalog.find(choice)  # This fails, and suggests the nearest ids.
    return [path]


def choose(choices: Iterable[str]) -> dict[str, Path]:
    """Return each exercise's file by its id, after those of any that it builds on."""
    chosen: dict[str, Path] = {}
    for path in (path for choice in choices for path in files_for(choice)):
        id = catalog.id_of(path)
        if not re.fullmatch(r"\w[\w-]*", id, re.ASCII) or id in RESERVED:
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
        with exercise.at_home():
            verdict = min(
                (rehearsed(piece, seed) for piece in exercise.pieces().values()), key=bool
            )
        if verdict:
            return seed
    raise ValueError(f"The solution of {exercise.id} does not pass its own check.\n{verdict}")


def rehearsed(piece: CodeExercise, seed: int) -> Verdict:
    """Judge the solution as grading would, with only plain data going in and coming out."""
    try:
        outcomes = piece.attempt(
            piece.solution, [Trial(carried(t.arguments)) for t in piece.trials(seed)]
        )
        encode([outcome.value for outcome in outcomes])
    except TypeError as error:
        raise ValueError(
            f"{piece.id} cannot be graded, as {error}. Its arguments and results must be numbers, "
            "text, arrays or networks, or lists, tuples and dictionaries of them."
        ) from None
    # Grading draws the cases twice too, so randomness from anywhere but the seed shows here.
    return piece.judge(piece.trials(seed), outcomes)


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
    choices: Iterable[str],
    out: Path,
    roster: Path | None = None,
    title: str | None = None,
    *,
    bonus: Sequence[str] = (),
    address: str = "",
    personal: bool = True,
) -> Assignment:
    if out.exists() and any(out.iterdir()):
        raise ValueError(
            f"{out} is not empty. Name a new folder: notebooks that have been handed out can be "
            "graded only with the folder that they came from."
        )
    if address and not re.fullmatch(r"(git\+)?(https?|ssh|file)://.+|[^-].*\.whl", address):
        raise ValueError(
            f"{address!r} is not an address to install from. Give the link to annlab's wheel, "
            "which is on the front page of the published book."
        )
    students = with_files(read_roster(roster)) if roster else []
    assignment = Assignment(
        title or out.resolve().name, secrets.token_hex(16), choose([*choices, *bonus]), {},
        students, list(choose(bonus)), address, personal,
    )  # fmt: skip
    if not assignment.points:
        raise ValueError("Every exercise is a bonus. Give at least one that counts.")
    for exercise in assignment.exercises:
        if isinstance(exercise, CodeExercise):
            assignment.seeds[exercise.id] = private_seed(exercise)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as draft:
        write_folders(assignment, Path(draft))
        for folder in list(Path(draft).iterdir()):
            folder.rename(out / folder.name)
    return assignment


def try_the_copies(private: Path) -> None:
    """Grading has only the copies, so a file that an exercise forgot to list must show now."""
    try:
        saved = load_assignment(private)
        for exercise in saved.exercises:
            if isinstance(exercise, CodeExercise) and not is_from_the_book(saved, exercise):
                with inside_folder(exercise.path.parent):
                    verdict = exercise.check(exercise.solution, saved.seeds[exercise.id])
                if not verdict:
                    raise ValueError(f"The solution of {exercise.id} fails. {verdict}")
    except (OSError, ValueError) as error:
        raise ValueError(
            f"{error}\nList every file that an exercise reads, in its `files` or `private_files`."
        ) from None


def write_folders(assignment: Assignment, out: Path) -> None:
    [name], private = file_names([assignment.title]), out / "instructor"
    private.mkdir(mode=0o700)  # On a shared server, the students have accounts too.
    assignment.save(private)
    try_the_copies(private)
    write(private / "gradescope.zip", gradescope.autograder(private))
    write(private / "nbgrader" / f"{name}.ipynb", nbgrader.source_notebook(assignment))
    write(private / "solution.ipynb", handout(assignment, EVERYONE, solved=True))
    for_everyone = handout(assignment, EVERYONE)
    write(out / ("everyone" if assignment.students else "student") / f"{name}.ipynb", for_everyone)
    for student in assignment.students:
        write(out / "student" / f"{student.file}.ipynb", handout(assignment, student))
    if assignment.students:
        write(private / "spare.ipynb", for_everyone)
        write(private / "answers.csv", answer_key(assignment))
