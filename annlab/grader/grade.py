"""Grading a whole class: each submission that has changed, and then the tables and pages."""

import contextlib
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from tqdm import tqdm

from annlab._support.locations import PACKAGE
from annlab.grader.assignments.assignment import Assignment, load_assignment
from annlab.grader.assignments.worksheet import read_worksheet
from annlab.grader.files import digest, read_json, write_json
from annlab.grader.results import gradebooks, ledger
from annlab.grader.results.feedback import write_pages
from annlab.grader.results.hand_marks import apply_marks, read_marks
from annlab.grader.results.result import Result
from annlab.grader.results.scores import Score, score_work
from annlab.grader.sandbox.answers import Plan
from annlab.grader.sandbox.bubblewrap import Limits, Sandbox
from annlab.grader.sandbox.judge import Judge
from annlab.grader.submissions.downloads import ReviewError, Submission, open_files, sort_files
from annlab.grader.submissions.work import Work, namesakes, read_work


@dataclass
class Report:
    results: list[Result]
    reused: int
    warnings: list[str]


class Grader:
    """Scores submissions, and stores each score under a digest of all that it depends on."""

    def __init__(self, assignment: Assignment, sandbox: Sandbox, store: Path) -> None:
        self.assignment, self.sandbox, self.store = assignment, sandbox, store
        self.plan, self.judge = Plan(assignment), Judge(assignment, sandbox.limits)
        settings = repr([sandbox.limits, bool(sandbox.prefix), assignment.seeds])
        code = [*assignment.paths.values(), *sorted(PACKAGE.rglob("*.py"))]
        self.key = digest(settings, *(path.read_bytes() for path in code))
        self.reused: list[str] = []

    def grade(self, submission: Submission) -> Result:
        authors = namesakes(self.assignment, submission)
        result = Result(submission, {}, author=authors[0] if len(authors) == 1 else None)
        try:
            work = read_work(self.assignment, submission)
            result.version, result.scores = work.version, self.scores(submission, work)
        except ReviewError as error:
            self.withhold(result, str(error))
        return result

    def withhold(self, result: Result, reason: str) -> None:
        result.review, result.scores = reason, {id: Score(None) for id in self.assignment.paths}

    def scores(self, submission: Submission, work: Work) -> dict[str, Score]:
        path = self.store / f"{digest(self.key, submission.student, repr(work))[:32]}.json"
        with contextlib.suppress(FileNotFoundError, ValueError):
            scores = {id: Score(**score) for id, score in read_json(path)["scores"].items()}
            self.reused.append(submission.student)
            return scores
        scores = score_work(self.plan, work, self.sandbox, self.judge)
        if not self.sandbox.closed:  # Otherwise the interruption may have passed for a crash.
            write_json(path, {"scores": {id: asdict(score) for id, score in scores.items()}})
        return scores

    def grade_all(self, submissions: list[Submission], jobs: int) -> list[Result]:
        with ThreadPoolExecutor(jobs) as pool:
            try:
                graded = pool.map(self.grade, submissions)
                results = list(
                    tqdm(graded, "Grading", len(submissions), unit=" notebooks", disable=None)
                )
            finally:
                self.sandbox.close()
                self.judge.close()
                pool.shutdown(cancel_futures=True)
        copies = Counter(result.version.file for result in results if result.version)
        for result in results:
            version = result.version
            if version and version.file and copies[version.file] > 1 and result.author != version:
                self.withhold(result, f"the copy made for {version.name} came in more than once")
        return results


def grade(
    folder: Path,
    source: Path,
    out: Path,
    *,
    limits: Limits | None = None,
    sandboxed: bool = True,
    jobs: int | None = None,
    canvas_column: str | None = None,
    moodle_worksheet: Path | None = None,
) -> Report:
    assignment = load_assignment(folder)
    worksheet = read_worksheet(moodle_worksheet) if moodle_worksheet else None
    ledger.check_folder(out, assignment)
    # A slip in the marks is better found before a long run.
    read_marks(out / "marks.csv", assignment, quiet=True)
    with open_files(source, besides=out) as files:
        submissions, strays = sort_files(files)
        if not submissions:
            raise ValueError(f"There are no notebooks (.ipynb files) in {source}.")
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        private = [folder, source, out, *filter(None, [moodle_worksheet])]
        sandbox = Sandbox(limits or Limits(), private if sandboxed else None)
        ledger.claim_folder(out, assignment)
        grader = Grader(assignment, sandbox, out / ".scores")
        results = grader.grade_all(submissions, jobs or min(os.cpu_count() or 1, 4))
    warnings = [f"{name} is not a notebook, and was left out." for name in strays]
    warnings += ledger.dropped_students(out, {result.student for result in results})
    warnings += apply_marks(out / "marks.csv", assignment, results)
    if doubtful := sum(bool(result.remarks) for result in results):
        warnings.append(
            f"Check your marks for {doubtful} of the submissions: an answer or its points have "
            "changed since you gave them. The status of each says which."
        )
    tables = {
        "grades.csv": gradebooks.grades_table(assignment, results),
        "canvas.csv": gradebooks.canvas_table(
            assignment, results, canvas_column or assignment.title
        ),
    }
    if worksheet:
        tables["moodle.csv"], missing = gradebooks.moodle_table(assignment, results, worksheet)
        warnings += [f"The Moodle worksheet has no row for {student}." for student in missing]
    elif (out / "moodle.csv").exists() or any(s.moodle for s in submissions):
        warnings.append("To write or update moodle.csv, pass --moodle-worksheet.")
    warnings += ledger.write_tables(out, tables)
    write_pages(out, assignment, results, warnings)
    return Report(results, len(grader.reused), warnings)
