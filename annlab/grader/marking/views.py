"""What the marking page is sent: the class, and one answer at a time."""

import contextlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup

from annlab.grader.assignments.sections import SECTION
from annlab.grader.marking.markbook import ABOUT_TOTALS, OTHERS, Markbook
from annlab.grader.results.feedback import with_code
from annlab.grader.results.hand_marks import DAYS_LATE, has_changed
from annlab.grader.results.lateness import late_share
from annlab.grader.results.result import ABSENT, Result
from annlab.grader.results.rich_text import coloured, outputs_of, printed, typeset
from annlab.grader.submissions.cells import Cell, read_cells
from annlab.grader.submissions.downloads import ReviewError, is_notebook, may_be_work

OUR_CELLS = ("ann.check(", "homework.show(", "# @title")


def class_view(book: Markbook) -> dict[str, Any]:
    (_, marks), rubric, record = book.marks(), book.rubric(), book.record

    def entry(result: Result, id: str) -> dict[str, Any]:
        mark, score = marks.get((result.student, id), {}), result.scores.get(id)
        is_changed = score and mark.get("points") and has_changed(mark, result)
        needs_days = id == DAYS_LATE and late_share(result, record.options.late_penalty) is None
        return {
            "automatic": score.points if score else None,
            "needed": needs_days
            or bool(score and score.points is None and result.review != ABSENT),
            "points": mark.get("points", ""),
            "comment": mark.get("comment", ""),
            "doubt": "The answer has changed since it was marked."
            if is_changed
            else mark.get(OTHERS, ""),
        }

    questions = [
        {
            "id": q.id,
            "title": q.title,
            "least": book.limits[q.id][0],
            "most": book.limits[q.id][1],
            "isExercise": q in record.exercises,
            "statement": typeset(q.statement),
            "model": typeset(q.model),
            "rubric": [
                {"points": points, "comment": text} for points, text in rubric.get(q.id, [])
            ],
            "marks": {key: entry(result, q.id) for key, result in book.results.items()},
        }
        for q in record.exercises + ABOUT_TOTALS
    ]
    students = [
        {"key": key, "name": r.name, "lateness": r.lateness} for key, r in book.results.items()
    ]
    return {"title": record.title, "students": students, "questions": questions}


def cells_under(result: Result, id: str) -> list[Cell]:
    """A submission that needs review may have several notebooks, and all of them are shown."""
    paths = (
        [PurePosixPath(result.path)]
        if result.path
        else filter(may_be_work, result.submission.files)
    )
    cells = []
    for path in paths:
        with contextlib.suppress(ReviewError):
            cells += read_cells(result.submission.read(path), not is_notebook(path))[0]
    return [cell for cell in cells if cell.section == id]


def answer_parts(result: Result, id: str, is_words: bool) -> Iterator[Markup]:
    finding = Markup('<p class="finding">{}</p>')
    if result.review:
        yield finding.format(
            result.review.capitalize()
            if result.review == ABSENT
            else f"This needs review: {result.review}."
        )
    if not (score := result.scores.get(id)):
        return
    cells = [
        c for c in cells_under(result, id) if not (c.is_code and c.source.startswith(OUR_CELLS))
    ]
    if score.written and (is_words or not cells):
        yield typeset(score.written)
        yield Markup("<details><summary>As it was typed</summary>{}</details>").format(
            printed(score.text_for_sheet)
        )
        yield from (output for cell in cells for output in outputs_of(cell))
        return
    if score.code and score.code not in [cell.source for cell in cells]:
        cells.append(Cell(True, score.code))
    for cell in cells:
        if cell.is_code:
            yield from [coloured(SECTION.sub("", cell.source)), *outputs_of(cell)]
        elif not SECTION.search(cell.source):
            yield typeset(cell.source)
    yield from (
        finding.format(with_code(line)) for line in [*score.explanation(), score.note] if line
    )
    if score.case:
        rows = (
            Markup("<dt>{}</dt><dd>{}</dd>").format(
                k, typeset(v) if k == "question" else printed(v)
            )
            for k, v in score.case.items()
        )
        yield Markup('<h3>The case that failed</h3><dl class="case">{}</dl>').format(
            Markup().join(rows)
        )


def answer_view(book: Markbook, key: str, id: str) -> Markup:
    book.refresh()
    is_words = any(q.id == id and q.by_hand and not q.is_code for q in book.record.exercises)
    return Markup().join(answer_parts(book.results[key], id, is_words))
