"""An assignment: its exercises, its private seed, and a version of its numbers for each student."""

import re
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.function_verdicts import Trial
from annlab.course.sealed import Sealed
from annlab.course.teaching.homework import VARIANTS, variant_for
from annlab.course.written import WorkOut
from annlab.grader.assignments.attachments import gathered
from annlab.grader.assignments.roster import Student
from annlab.grader.files import digest, read_json, write, write_json

STAMP = re.compile(r"annlab-[0-9a-f]{8}-[0-9a-f]{8}")
SETTINGS = "assignment.json"
OPTIONAL = ["bonus", "address", "personal"]  # Format 1 has none of these.
EVERYONE = Student("")  # Whose numbers a notebook has until an id is typed.


@dataclass
class Assignment:
    title: str
    secret: str
    paths: dict[str, Path]  # Each exercise's file by its id, in the order of the notebook.
    seeds: dict[str, int]  # For the graded cases of each exercise that has them.
    students: list[Student]
    bonus: list[str] = field(default_factory=list)
    address: str = ""  # Where students install annlab from.
    personal: bool = False  # Do the numbers follow from the id that a student types?

    @cached_property
    def exercises(self) -> list[Exercise]:
        exercises = [read_exercise(path, id) for id, path in self.paths.items()]
        for exercise in exercises:
            exercise.bonus |= exercise.id in self.bonus
        return exercises

    @cached_property
    def trials(self) -> dict[str, dict[str, list[Trial]]]:
        """The graded cases, by exercise and then by part."""
        trials = {}
        for exercise in self.exercises:
            if isinstance(exercise, CodeExercise):
                with exercise.at_home():
                    seed, pieces = self.seeds[exercise.id], exercise.pieces()
                    trials[exercise.id] = {name: p.trials(seed) for name, p in pieces.items()}
        return trials

    @cached_property
    def versions(self) -> dict[str, Student]:
        return {self.stamp(student): student for student in [EVERYONE, *self.students]}

    @property
    def sums(self) -> list[WorkOut]:
        return [exercise for exercise in self.exercises if isinstance(exercise, WorkOut)]

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.exercises if not exercise.bonus)

    def stamp(self, student: Student = EVERYONE) -> str:
        """Return the mark by which a notebook says which assignment it is, and whose numbers."""
        return f"annlab-{digest(self.secret)[:8]}-{digest(self.secret, student.file)[:8]}"

    def numbers_seed(self, exercise: Exercise, student: Student, typed: str = "") -> int:
        """The notebook's checks show this seed. Neither the secret nor the cases follow from it."""
        if typed and self.personal and student == EVERYONE:
            return self.variant_seed(exercise, variant_for(self.stamp(), exercise.id, typed))
        return int(digest(self.secret, student.file, exercise.id)[:8], 16)

    def variant_seed(self, exercise: Exercise, variant: int) -> int:
        return int(digest(self.secret, f"#{variant}", exercise.id)[:8], 16)

    def numbers_digest(self) -> str:
        seeds = [(e, self.numbers_seed(e, s)) for e in self.sums for s in self.versions.values()]
        if self.personal:
            seeds += [(e, self.variant_seed(e, k)) for e in self.sums for k in range(VARIANTS)]
        return digest(repr([exercise.draw(seed) for exercise, seed in seeds]))

    def exercise_files(self, exercises: list[Exercise]) -> dict[str, bytes]:
        """Return all that these exercises need, by the names that it has in `exercises/`."""
        coded = [exercise for exercise in exercises if isinstance(exercise, CodeExercise)]
        sources = {f"{id}.py": source for e in coded for id, source in e.sources().items()}
        own = {e.id + e.path.suffix: e.path.read_bytes() for e in exercises}
        return gathered(exercises, everything=True) | sources | own

    def save(self, folder: Path) -> None:
        """Keep a copy of each exercise, so that a newer annlab grades what was handed out."""
        for name, content in self.exercise_files(self.exercises).items():
            write(folder / "exercises" / name, content)
        settings = {name: getattr(self, name) for name in ["title", "secret", *OPTIONAL]}
        drawn = {"seeds": self.seeds, "numbers": self.numbers_digest(), "numpy": np.__version__}
        listed = {"exercises": list(self.paths), "students": list(map(asdict, self.students))}
        write_json(folder / SETTINGS, settings | drawn | listed)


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
    paths = {id: folder.resolve() / "exercises" / f"{id}.py" for id in saved["exercises"]}
    paths = {id: path if path.exists() else path.with_suffix(".toml") for id, path in paths.items()}
    students = [Student(**student) for student in saved["students"]]
    assignment = Assignment(
        saved["title"],
        saved["secret"],
        paths,
        saved["seeds"],
        students,
        **{name: saved[name] for name in OPTIONAL if name in saved},
    )
    if assignment.numbers_digest() != saved["numbers"]:
        raise ValueError(
            "The exercises no longer draw the numbers that were handed out. Undo any change to "
            f"their numbers in {folder / 'exercises'}, or grade with NumPy {saved['numpy']}."
        )
    return assignment
