"""Results in format 1 kept no submissions, so their scores are read from their tables and pages."""

import re
from pathlib import Path

from annlab.grader.files import file_names
from annlab.grader.results.record import Question
from annlab.grader.results.result import Result
from annlab.grader.results.scores import Score
from annlab.grader.sheets import number_in, read_sheet
from annlab.grader.submissions.downloads import Submission


def table(path: Path) -> list[dict[str, str]]:
    header, *rows = (read_sheet(path, quiet=True) if path.exists() else []) or [[]]
    return [dict(zip(map(str.lower, header), row, strict=True)) for row in rows]


def mistakes_on(page: Path) -> list[str]:
    from bs4 import BeautifulSoup

    sections = BeautifulSoup(page.read_bytes(), "html.parser")("section") if page.exists() else []
    texts = [section.p.text if section.p else "" for section in sections]
    return [text * (not re.match("Correct|From your|Your instructor", text)) for text in texts]


def carried_results(out: Path, exercises: list[Question]) -> list[Result]:
    rows = [row for row in table(out / "grades.csv") if row.get("student")]
    in_canvas = {row.get("id") for row in table(out / "canvas.csv")}
    written = {
        (m.get("student"), m.get("exercise")): m.get("answer") for m in table(out / "marks.csv")
    }
    results = []
    for row, file in zip(rows, file_names([row["student"] for row in rows]), strict=True):
        status, numbered = row.get("status", ""), re.fullmatch(r"(.*) \((\d+)\)", row["student"])
        submission = Submission(
            numbered[1] if numbered else row["student"], late="; late" in status
        )
        if numbered:
            setattr(submission, "canvas" if numbered[2] in in_canvas else "moodle", numbered[2])
        result = Result(submission, is_carried=True)
        if review := re.match("needs review: ([^;]*)", status):
            result.review = review[1]
        mistakes = dict(enumerate(mistakes_on(out / "feedback" / f"{file}.html")))
        for number, exercise in enumerate(exercises):
            text = written.get((row["student"], exercise.id)) or ""
            points = number_in(row.get(exercise.id.lower(), ""))
            result.scores[exercise.id] = Score(points, mistakes.get(number, ""), written=text)
        results.append(result)
    return results
