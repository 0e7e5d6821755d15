"""Putting the record and the marks together, and writing every table, page and zip."""

from dataclasses import replace
from pathlib import Path

from annlab._support.packing import zipped
from annlab.grader.files import write
from annlab.grader.results import gradebooks, ledger, returns
from annlab.grader.results.feedback import write_pages
from annlab.grader.results.hand_marks import MARKS, apply_marks, read_marks, write_marks
from annlab.grader.results.record import Record, load_record
from annlab.grader.results.result import ABSENT, Result
from annlab.grader.results.scores import Score
from annlab.grader.submissions.downloads import Submission


def whole_class(record: Record) -> list[Result]:
    """Return a copy of each result, and one for everybody who handed in nothing."""
    results = [
        replace(
            r, submission=replace(r.submission), remarks=list(r.remarks), comments={},
            scores={id: replace(score) for id, score in r.scores.items()},
        )
        for r in record.results
    ]  # fmt: skip
    for result in results:
        if result.submission.days_late is None:
            result.submission.days_late = result.days_by_worksheet
    present = {repr(author) for result in results for author in result.authors}
    taken = {result.student for result in results}
    for student in record.roster().students:
        if repr(student) not in present:
            submission = Submission(student.name, student.canvas, student.moodle)
            while submission.student in taken:
                submission.name += f" ({next(iter(student.ids), 'again')})"
            taken.add(submission.student)
            scores = {exercise.id: Score(None) for exercise in record.exercises}
            results.append(Result(submission, scores, ABSENT, authors=[student]))
    return results


def publish(out: Path, quiet: bool = True) -> tuple[list[Result], list[str]]:
    """Return the results with the marks counted, and any warnings."""
    with ledger.locked(out):
        record = load_record(out)
        results, marks = whole_class(record), read_marks(out / MARKS, record.exercises, quiet)
        before = [dict(mark) for mark in marks]
        warnings = record.notes + apply_marks(marks, record, results)
        if marks != before or not (out / MARKS).exists():
            write_marks(out / MARKS, marks)
        tables = {
            "grades.csv": gradebooks.grades_table(record, results),
            "canvas.csv": gradebooks.canvas_table(record, results),
        }
        if record.worksheet:
            tables["moodle.csv"] = gradebooks.moodle_table(record, results, record.worksheet)
            rowless = [r for r in record.results if not gradebooks.participants(r)]
            warnings += [f"The Moodle worksheet has no row for {r.student}." for r in rowless]
        elif (out / "moodle.csv").exists() or any(r.submission.moodle for r in record.results):
            warnings.append("To write moodle.csv and Moodle's feedback, pass --moodle-worksheet.")
        warnings += ledger.write_tables(out, tables)
        pages = write_pages(out, record, results, warnings)
        zips = {
            "canvas-feedback.zip": returns.for_canvas(record, results),
            "moodle-feedback.zip": returns.for_moodle(results, pages) if record.worksheet else {},
        }
        for name, files in zips.items():
            if files or (out / name).exists():
                write(out / name, zipped(files))
    return results, warnings
