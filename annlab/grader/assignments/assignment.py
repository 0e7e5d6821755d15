"""An assignment: its exercises, its private seed, and a version of its numbers for each student."""

import re
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.function_verdicts import Trial
from annlab.course.sealed import Sealed
from annlab.course.written import WorkOut
from annlab.grader.assignments.roster import Student
from annlab.grader.files import digest, read_json, write, write_json

STAMP = re.compile(r"annlab-[0-9a-f]{8}-[0-9a-f]{8}")
SETTINGS = "assignment.json"
EVERYONE = Student("")  # Whose numbers a class with no roster gets.


@dataclass
class Assignment:
    title: str
    secret: str
    paths: dict[str, Path]  # Each exercise's file by its id, in the order of the notebook.
    seeds: dict[str, int]  # For the graded cases of each exercise that has them.
    students: list[Student]

    @cached_property
    def exercises(self) -> list[Exercise]:
        return [read_exercise(path, id) for id, path in self.paths.items()]

    @cached_property
    def trials(self) -> dict[str, list[Trial]]:
        coded = [exercise for exercise in self.exercises if isinstance(exercise, CodeExercise)]
        return {exercise.id: exercise.trials(self.seeds[exercise.id]) for exercise in coded}

    @cached_property
    def versions(self) -> dict[str, Student]:
        return {self.stamp(student): student for student in [EVERYONE, *self.students]}

    @property
    def sums(self) -> list[WorkOut]:
        return [exercise for exercise in self.exercises if isinstance(exercise, WorkOut)]

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises)

    def stamp(self, student: Student = EVERYONE) -> str:
        """Return the mark by which a notebook says which assignment it is, and whose numbers."""
        return f"annlab-{digest(self.secret)[:8]}-{digest(self.secret, student.file)[:8]}"

    def numbers_seed(self, exercise: Exercise, student: Student) -> int:
        """The notebook's checks show this seed. Neither the secret nor the cases follow from it."""
        return int(digest(self.secret, student.file, exercise.id)[:8], 16)

    def numbers_digest(self) -> str:
        students = self.versions.values()
        return digest(repr([e.draw(self.numbers_seed(e, s)) for e in self.sums for s in students]))

    def save(self, folder: Path) -> None:
        """Keep a copy of each exercise, so that a newer annlab grades what was handed out."""
        sources = {id: source for e in self.exercises for id, source in e.sources().items()}
        for id, source in (sources | {id: p.read_bytes() for id, p in self.paths.items()}).items():
            write(folder / "exercises" / f"{id}.py", source)
        settings = {"title": self.title, "secret": self.secret, "exercises": list(self.paths)}
        drawn = {"seeds": self.seeds, "numbers": self.numbers_digest(), "numpy": np.__version__}
        students = {"students": list(map(asdict, self.students))}
        write_json(folder / SETTINGS, settings | drawn | students)


def read_exercise(path: Path, id: str) -> Exercise:
    try:
        exercise = catalog.read(path)  # Not cached, as an instructor may mend the file.
    except Exception as error:
        raise ValueError(f"{path} is not an exercise. {type(error).__name__}: {error}") from error
    if isinstance(exercise, Sealed):
        raise ValueError(
            f"This copy of annlab lacks the solution of {id}, which grading needs. "
            "Install annlab from its source, or from a book that was built with solutions."
        )
    exercise.id = id
    return exercise


def load_assignment(folder: Path) -> Assignment:
    folder = folder if (folder / SETTINGS).exists() else folder / "instructor"
    if not (folder / SETTINGS).exists():
        raise ValueError(f"There is no {folder / SETTINGS}. Name the folder that `assign` wrote.")
    saved = read_json(folder / SETTINGS)
    paths = {id: folder / "exercises" / f"{id}.py" for id in saved["exercises"]}
    students = [Student(**student) for student in saved["students"]]
    assignment = Assignment(saved["title"], saved["secret"], paths, saved["seeds"], students)
    if assignment.numbers_digest() != saved["numbers"]:
        raise ValueError(
            "The exercises no longer draw the numbers that were handed out. Undo any change to "
            f"their numbers in {folder / 'exercises'}, or grade with NumPy {saved['numpy']}."
        )
    return assignment
