"""marks.csv, where the instructor marks by hand, overrules a score, and adjusts a total."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from annlab.grader.assignments.roster import key_of
from annlab.grader.files import write
from annlab.grader.results.lateness import late_share
from annlab.grader.results.record import Question, Record
from annlab.grader.results.result import Result
from annlab.grader.results.scores import IMAGE
from annlab.grader.sheets import as_cell, number_in, read_sheet, sheet_text

MARKS = "marks.csv"
COLUMNS = ["student", "exercise", "points", "out of", "comment", "answer"]
ADJUSTMENT, EXTENSION, DAYS_LATE = "adjustment", "extension", "days late"
Mark = dict[str, str]


def limits_of(exercises: list[Question]) -> dict[str, tuple[float, float]]:
    whole = sum(exercise.points for exercise in exercises)
    others = {ADJUSTMENT: (-whole, whole), EXTENSION: (0.0, 366.0), DAYS_LATE: (0.0, 366.0)}
    return others | {exercise.id: (0, exercise.points) for exercise in exercises}


def fault_in(mark: Mark, limits: dict[str, tuple[float, float]]) -> str:
    id, points = mark["exercise"], number_in(mark["points"])
    if not mark["points"]:
        return ""
    if id not in limits:
        return f"a mark for {id!r}. Use one of {', '.join(limits)}."
    low, high = limits[id]
    if points is None or not low <= points <= high:
        return f"{mark['points']!r} for {id}. Give from {low:g} to {high:g}."
    if id == ADJUSTMENT and points and not mark["comment"]:
        return "an adjustment with no reason. Give one, as its comment."
    return ""


def read_marks(path: Path, exercises: list[Question], quiet: bool = False) -> list[Mark]:
    if not path.exists():
        return []
    header, *rows = read_sheet(path, quiet) or [COLUMNS]
    header = [name.lower() if name.lower() in COLUMNS else name for name in header]
    header = [name or f"column {number}" for number, name in enumerate(header, 1)]
    if not set(COLUMNS[:3]) <= set(header):
        raise ValueError(f"The first row of {path} must name student, exercise and points.")
    marks = [dict.fromkeys(COLUMNS, "") | dict(zip(header, row, strict=True)) for row in rows]
    limits, seen = limits_of(exercises), set()
    for mark in (mark for mark in marks if mark["points"]):
        pair = mark["student"], mark["exercise"]
        if fault := fault_in(mark, limits) or f"two marks for {pair[1]}. Remove one." * (
            pair in seen
        ):
            raise ValueError(f"In {path}, {mark['student']} has {fault}")
        seen.add(pair)
    return marks


def write_marks(path: Path, marks: list[Mark]) -> None:
    header = list(dict.fromkeys([*COLUMNS, *(column for mark in marks for column in mark)]))
    write(path, sheet_text([header, *([mark.get(c, "") for c in header] for mark in marks)]))


class Names:
    """Finds a result by its name in grades.csv, or by any other that nobody shares with it."""

    def __init__(self, results: list[Result]) -> None:
        self.exact = {result.student: result for result in results}
        self.others: dict[str, dict[str, Result]] = defaultdict(dict)
        for result in results:
            paths = list(map(PurePosixPath, result.kept))
            names = [result.student, *(n for a in result.authors for n in [a.name, *a.ids])]
            names += [n for p in paths for n in [p.parts[0], f"{p.parent.name}/{p.stem}", p.stem]]
            for name in names:
                self.others[key_of(name)][result.student] = result

    def find(self, name: str) -> Result | None:
        others = list(self.others.get(key_of(name), {}).values())
        return self.exact.get(name) or (others[0] if len(others) == 1 else None)


def new_mark(result: Result, id: str, most: float) -> Mark:
    known = (
        [as_cell(most), "", result.scores[id].text_for_sheet] if id in result.scores else [""] * 3
    )
    return dict(zip(COLUMNS, [result.student, id, "", *known], strict=True))


def has_changed(mark: Mark, result: Result) -> bool:
    texts = mark["answer"], result.scores[mark["exercise"]].text_for_sheet
    then, now = (re.sub(r"\s|\[image\]", "", IMAGE.sub("", text)) for text in texts)
    was_cut = 9_990 <= len(mark["answer"]) <= 10_000  # As it is in format 1.
    return bool(then) and then != (now[: len(then)] if was_cut else now)


def apply_mark(mark: Mark, result: Result, most: float) -> None:
    """Count a row that has points, or bring one that has none up to date."""
    id, points = mark["exercise"], number_in(mark["points"])
    if mark["comment"]:
        result.comments[id] = mark["comment"]
    if id not in result.scores:
        if points is not None and id == DAYS_LATE:
            result.submission.days_late, result.submission.late = points, bool(points)
        elif points is not None:
            setattr(result, id, points)
    elif points is None:
        mark.update({key: new_mark(result, id, most)[key] for key in ["out of", "answer"]})
    else:
        result.scores[id].points = points
        if has_changed(mark, result):
            result.remarks.append(f"{id} changed after marking")
        if number_in(mark["out of"]) not in (None, most):
            result.remarks.append(f"{id} was marked out of {mark['out of']}")


def apply_marks(marks: list[Mark], record: Record, results: list[Result]) -> list[str]:
    """Count the marks given, add rows for those still to give, and return any warnings."""
    names, limits, unused = Names(results), limits_of(record.exercises), []
    listed: dict[tuple[str, str], Mark] = {}
    remarks = {result.student: len(result.remarks) for result in results}
    for mark in marks:
        id, result = mark["exercise"], names.find(mark["student"])
        if not result or id not in limits:
            unused += [mark["student"]] * bool(mark["points"])
            continue
        if (other := listed.get((result.student, id))) and other["points"] and mark["points"]:
            raise ValueError(
                f"In {MARKS}, {other['student']} and {mark['student']} are one student, with two "
                f"marks for {id}. Remove one."
            )
        listed[result.student, id] = other if other and other["points"] else mark
        apply_mark(mark, result, limits[id][1])
    for result in results:
        result.late_share = late_share(result, record.options.late_penalty)
    for id, (_, most) in limits.items():
        waiting = [r for r in results if not r.review and id in r.unmarked]
        marks += [new_mark(r, id, most) for r in waiting if (r.student, id) not in listed]
    warnings = []
    if unused:
        warnings.append(
            f"The marks for {'; '.join(dict.fromkeys(unused))} were not counted, as no submission "
            f"here goes by that name. In {MARKS}, name each student as grades.csv does."
        )
    if doubtful := sum(len(result.remarks) > remarks[result.student] for result in results):
        warnings.append(
            f"Check your marks for {doubtful} of the submissions: an answer or its points have "
            "changed since you gave them. The status of each says which."
        )
    return warnings
