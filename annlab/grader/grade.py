"""Grading a whole class: adding a download to the results, and writing the tables and pages."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from annlab.grader.assignments.assignment import Assignment, load_assignment
from annlab.grader.assignments.class_lists import canvas_columns, read_roster
from annlab.grader.assignments.worksheet import read_worksheet
from annlab.grader.grader import Grader
from annlab.grader.results import lateness, ledger
from annlab.grader.results.format_1 import carried_results
from annlab.grader.results.gradebooks import participants
from annlab.grader.results.hand_marks import MARKS, read_marks
from annlab.grader.results.likeness import likenesses
from annlab.grader.results.merging import merged
from annlab.grader.results.record import RECORD, Record, keep, load_record, question_of
from annlab.grader.results.reports import publish
from annlab.grader.results.result import Result
from annlab.grader.sandbox.bubblewrap import Limits, Sandbox
from annlab.grader.submissions.downloads import open_files
from annlab.grader.submissions.identity import Matcher
from annlab.grader.submissions.layouts import sort_files


@dataclass
class Report:
    record: Record
    results: list[Result]
    reused: int
    warnings: list[str]


def earlier_record(out: Path, assignment: Assignment) -> Record:
    ledger.check_folder(out, assignment.stamp())
    exercises = list(map(question_of, assignment.exercises))
    if (out / RECORD).exists():
        return replace(load_record(out), exercises=exercises, notes=[])
    return Record(assignment.title, exercises, carried_results(out, exercises), assignment.students)


def read_submissions(source: Path, out: Path, record: Record, stamp: str) -> list[Result]:
    canvas_ids = {result.submission.canvas for result in record.results} - {""}
    with open_files(source, besides=out) as files:
        download = sort_files(files, record.roster(), record.title, canvas_ids)
        if not download.submissions:
            raise ValueError(f"There are no notebooks (.ipynb or .py files) in {source}.")
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        ledger.claim_folder(out, stamp)
        record.layout = f"Read {source.resolve().name} as {download.layout}"
        record.notes += [f"{name} is not a notebook, and was left out." for name in download.strays]
        return [keep(submission, str(source.resolve()), out) for submission in download.submissions]


def grade(
    folder: Path,
    source: Path,
    out: Path,
    *,
    roster: Path | None = None,
    moodle_worksheet: Path | None = None,
    days_late: float | None = None,
    only_these: bool = False,
    sandboxed: bool = True,
    jobs: int | None = None,
    **options: Any,
) -> Report:
    """The `options` are those of `Options`. Any that is None stays as it was in the last run."""
    assignment = load_assignment(folder)
    record = earlier_record(out, assignment)
    record.options = replace(record.options, **{k: v for k, v in options.items() if v is not None})
    if roster:
        record.listed, record.canvas_columns = read_roster(roster), canvas_columns(roster)
    if moodle_worksheet:
        record.worksheet = read_worksheet(moodle_worksheet)
    # A slip in the marks or the options is better found before a long run.
    read_marks(out / MARKS, record.exercises, quiet=True)
    lateness.read_policy(record.options.late_penalty)
    days = lateness.days_after(record.options.due, record.worksheet) if record.options.due else {}

    arrivals = read_submissions(source, out, record, assignment.stamp())
    earlier = [] if only_these else record.results
    matcher = Matcher(
        [r.submission for r in earlier + arrivals], record.roster(), bool(record.worksheet)
    )
    private = [folder, source, out, *filter(None, [moodle_worksheet, roster])]
    limits = Limits(record.options.time_limit, record.options.memory_limit)
    grader = Grader(
        assignment, matcher, Sandbox(limits, private if sandboxed else None), out / ".scores"
    )
    for result in arrivals:
        result.submission.days_late = days_late
    for result in earlier + arrivals if earlier else []:
        grader.identify(result)
    record.results = merged(earlier, arrivals, record.notes)
    grader.grade_all(record.results, jobs or min(os.cpu_count() or 1, 4))

    for result in record.results:
        result.days_by_worksheet = max(
            (days[n] for n in participants(result) if n in days), default=None
        )
        if record.options.due and result.days_by_worksheet is None and not result.review:
            result.remarks.append("the worksheet has no time for it")
    record.layout += ", by groups" * bool(matcher.teams) + checked_against(record)
    record.likenesses = likenesses(assignment, record.results)
    record.save(out)
    results, warnings = publish(out, quiet=False)
    return Report(record, results, len(grader.reused), warnings)


def checked_against(record: Record) -> str:
    if not (record.listed or record.worksheet):
        return "."
    matched = sum(bool(result.authors) for result in record.results)
    kind = "worksheet" if record.worksheet else "roster"
    return f", and matched {matched} of {len(record.results)} submissions to the {kind}."
