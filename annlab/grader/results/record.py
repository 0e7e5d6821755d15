"""All that grading found. The tables and pages are made from this and the marks."""

import inspect
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from annlab.course.coding import CodeExercise, source_of
from annlab.course.exercise import Exercise
from annlab.course.written import PLACEHOLDER, ByHand, Explain, WorkOut
from annlab.grader.assignments.attachments import with_images
from annlab.grader.assignments.roster import Roster, Student
from annlab.grader.assignments.worksheet import Worksheet
from annlab.grader.files import digest, read_json, write, write_json
from annlab.grader.results.result import Result
from annlab.grader.results.scores import Score
from annlab.grader.submissions.downloads import ReviewError, Submission, may_be_work, open_file

RECORD, KEPT = ".annlab-class.json", ".submissions"


@dataclass
class Options:
    """What a later run remembers."""

    time_limit: float = 10
    memory_limit: int = 2048
    canvas_column: str = ""
    canvas_points: float = 0
    late_penalty: str = "0"
    due: str = ""


@dataclass
class Question:
    """An exercise as plain data, so that marking runs none of its code."""

    id: str
    title: str
    points: float
    bonus: bool = False
    by_hand: bool = False
    statement: str = ""
    model: str = ""
    rubric: list[tuple[float, str]] = field(default_factory=list)
    is_code: bool = False


@dataclass
class Likeness:
    exercise: str
    students: list[str]
    reason: str
    beside: str = ""  # The public solution, if that is what they are like.


@dataclass
class Record:
    title: str = ""
    exercises: list[Question] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    listed: list[Student] = field(default_factory=list)
    worksheet: Worksheet | None = None
    canvas_columns: dict[str, float] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    likenesses: list[Likeness] = field(default_factory=list)
    layout: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.exercises if not exercise.bonus)

    def roster(self) -> Roster:
        listed = Roster(self.listed)
        return listed.joined_with(self.worksheet.students()) if self.worksheet else listed

    def save(self, out: Path) -> None:
        results = [replace(r, submission=replace(r.submission, files={})) for r in self.results]
        write_json(out / RECORD, asdict(replace(self, results=results)))


def question_of(exercise: Exercise) -> Question:
    model, rubric, statement = "", [], exercise.statement
    if isinstance(exercise, Explain):
        model = inspect.cleandoc(exercise.model_answer)
        rubric = [(-part.points, f"Missing: {name}.") for name, part in exercise.parts.items()]
        rubric += [(0, " ".join(reply.split())) for reply in exercise.mistakes.values()]
    elif isinstance(exercise, CodeExercise):
        model = f"```python\n{source_of(exercise.solution, exercise.name)}\n```"
    elif isinstance(exercise, WorkOut):
        statement = PLACEHOLDER.sub("□", statement)
    else:
        model = exercise.solution_text()
    return Question(
        exercise.id, exercise.title, exercise.points, exercise.bonus, isinstance(exercise, Explain),
        with_images(exercise, statement), model, rubric,
        isinstance(exercise, CodeExercise | ByHand),
    )  # fmt: skip


def keep(submission: Submission, source: str, out: Path) -> Result:
    """Copy a submission into the results, so that later runs can grade it again."""
    files = submission.companions()
    for path in filter(may_be_work, submission.files):
        try:
            files[path] = submission.read(path)
        except ReviewError as error:
            submission.doubt = submission.doubt or str(error)
    result = Result(submission, source=source)
    for path, content in files.items():
        result.kept[str(path)] = digest(content)[:32]
        write(out / KEPT / result.kept[str(path)], content)
    return opened(result, out)


def opened(result: Result, out: Path) -> Result:
    result.submission.files = {
        PurePosixPath(path): partial(open_file, out / KEPT / Path(name).name)
        for path, name in sorted(result.kept.items())
    }
    return result


def load_record(out: Path) -> Record:
    if not (out / RECORD).exists():
        raise ValueError(
            f"{out} has no results from this version of annlab. Run `annlab grade` into it "
            "first. Any marks that it holds will be kept."
        )
    saved = read_json(out / RECORD)

    def result_from(data: dict[str, Any]) -> Result:
        data["submission"] = Submission(**data["submission"])
        data["scores"] = {id: Score(**score) for id, score in data["scores"].items()}
        data["authors"] = [Student(**student) for student in data["authors"]]
        data["copy_for"] = data["copy_for"] and Student(**data["copy_for"])
        return opened(Result(**data), out)

    saved["exercises"] = [Question(**question) for question in saved["exercises"]]
    saved["results"] = list(map(result_from, saved["results"]))
    saved["listed"] = [Student(**student) for student in saved["listed"]]
    saved["worksheet"] = saved["worksheet"] and Worksheet(**saved["worksheet"])
    saved["options"] = Options(**saved["options"])
    saved["likenesses"] = [Likeness(**likeness) for likeness in saved["likenesses"]]
    return Record(**saved)
