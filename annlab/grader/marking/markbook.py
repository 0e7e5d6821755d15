"""Reading and changing marks.csv and rubric.csv, one mark at a time."""

from pathlib import Path

from annlab.grader.files import digest, write
from annlab.grader.results import ledger
from annlab.grader.results.hand_marks import (
    ADJUSTMENT,
    DAYS_LATE,
    EXTENSION,
    MARKS,
    Mark,
    Names,
    fault_in,
    limits_of,
    new_mark,
    read_marks,
    write_marks,
)
from annlab.grader.results.record import RECORD, Question, load_record
from annlab.grader.results.reports import whole_class
from annlab.grader.results.result import Result
from annlab.grader.sheets import as_cell, number_in, read_sheet, sheet_text

RUBRIC, OTHERS = "rubric.csv", "other marks"
ABOUT_TOTALS = [
    Question(ADJUSTMENT, "Adjustment", 0, statement="Points to add or take away, with the reason."),
    Question(EXTENSION, "Extension", 0, statement="The extra days that this student was allowed."),
    Question(DAYS_LATE, "Days late", 0, statement="How late it was. 0 means on time."),
]  # fmt: skip
Rubric = dict[str, list[tuple[float, str]]]


def key_for(result: Result) -> str:
    """In this order, a marker cannot tell whose answer comes next."""
    return digest(result.student)[:16]


class Markbook:
    """The files are read afresh for each change, since a spreadsheet or a regrade may have them."""

    def __init__(self, out: Path) -> None:
        self.out, self.read_at = out, -1
        self.refresh()

    def refresh(self) -> None:
        path = self.out / RECORD
        if (written := path.stat().st_mtime_ns if path.exists() else 0) != self.read_at:
            self.record, self.read_at = load_record(self.out), written
            results = whole_class(self.record)
            self.results = {key_for(r): r for r in sorted(results, key=key_for)}
            self.names, self.limits = Names(results), limits_of(self.record.exercises)

    def marks(self) -> tuple[list[Mark], dict[tuple[str, str], Mark]]:
        """Return every row, and the row that counts for each student and exercise."""
        self.refresh()
        rows = read_marks(self.out / MARKS, self.record.exercises, quiet=True)
        found = [
            (self.names.find(row["student"]), row)
            for row in sorted(rows, key=lambda row: bool(row["points"]))
        ]
        return rows, {(result.student, row["exercise"]): row for result, row in found if result}

    def give(self, key: str, id: str, points: str, comment: str) -> None:
        with ledger.locked(self.out):
            rows, by_pair = self.marks()
            if key not in self.results or id not in self.limits:
                raise ValueError("This submission is no longer in the results. Reload the page.")
            result = self.results[key]
            mark = new_mark(result, id, self.limits[id][1])
            mark |= {"points": points.strip(), "comment": comment.strip()}
            if fault := fault_in(mark, self.limits):
                raise ValueError(f"This is {fault}")
            if old := by_pair.get((result.student, id)):
                old.update(mark | {column: "" for column in [OTHERS] if column in old})
            write_marks(self.out / MARKS, rows if old else [*rows, mark])

    def rubric(self) -> Rubric:
        if not (path := self.out / RUBRIC).exists():
            return {
                e.id: [(points, text) for points, text in e.rubric] for e in self.record.exercises
            }
        rubric: Rubric = {}
        for row in read_sheet(path, quiet=True)[1:]:
            id, points, comment, *_ = [*row, "", ""]
            rubric.setdefault(id, []).append((number_in(points) or 0, comment))
        return rubric

    def revise(self, id: str, old: str, points: str, comment: str) -> None:
        """Add, change or remove a reusable comment. A change reaches each mark that has it."""
        change, comment = (
            number_in(points.strip().replace("−", "-") or "0"),
            " ".join(comment.split()),
        )
        if change is None:
            raise ValueError(f"{points!r} is not a number. To take off half a point, write -0.5.")
        with ledger.locked(self.out):
            rubric, (rows, _) = self.rubric(), self.marks()
            items = rubric.setdefault(id, [])
            texts = [text for _, text in items]
            if comment != old and comment in texts:
                raise ValueError("The rubric has that comment already.")
            place = texts.index(old) if old in texts else len(items)
            before, items[place : place + 1] = (
                items[place : place + 1],
                [(change, comment)] * bool(comment),
            )
            for mark in rows if before and comment else []:
                if mark["exercise"] == id and old in (lines := mark["comment"].splitlines()):
                    mark["comment"] = "\n".join(comment if line == old else line for line in lines)
                    if (given := number_in(mark["points"])) is not None:
                        low, high = self.limits[id]
                        mark["points"] = as_cell(min(max(given + change - before[0][0], low), high))
            write_marks(self.out / MARKS, rows)
            table = [[id, points, text] for id, items in rubric.items() for points, text in items]
            write(self.out / RUBRIC, sheet_text([["exercise", "points", "comment"], *table]))  # type: ignore[list-item]

    def merge(self, path: Path) -> tuple[int, list[str]]:
        """Add an assistant's marks. Return how many, and a line on each that was not taken."""
        with ledger.locked(self.out):
            (rows, by_pair), added, problems = self.marks(), 0, []
            for theirs in read_marks(path, self.record.exercises):
                id, result = theirs["exercise"], self.names.find(theirs["student"])
                if not (theirs["points"] or theirs["comment"]):
                    continue
                if not result:
                    problems.append(
                        f"{path} marks {theirs['student']}, who is not in these results."
                    )
                    continue
                if (ours := by_pair.get((result.student, id))) is None:
                    rows.append(
                        ours := by_pair.setdefault((result.student, id), dict.fromkeys(theirs, ""))
                    )
                points = {number_in(mark["points"]) for mark in (ours, theirs)} - {None}
                if len(points) > 1:
                    ours[OTHERS] = (
                        f"{path.name} gives {theirs['points']}. {theirs['comment']}".strip()
                    )
                    problems.append(
                        f"{result.student} has {ours['points']} for {id}, and {theirs['points']} "
                        f"in {path}. Yours stands, and the marking page shows both."
                    )
                    continue
                before = ours["points"], ours["comment"]
                lines = dict.fromkeys(
                    [*ours["comment"].splitlines(), *theirs["comment"].splitlines()]
                )
                if not ours["points"]:
                    ours.update(
                        theirs, student=result.student, marker=theirs.get("marker") or path.name
                    )
                ours["comment"] = "\n".join(lines)
                added += before != (ours["points"], ours["comment"])
            write_marks(self.out / MARKS, rows)
        return added, problems
