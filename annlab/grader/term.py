"""Several assignments' results, added up to a term's gradebook."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annlab.grader.assignments.roster import Student, key_of
from annlab.grader.results.hand_marks import MARKS, apply_marks, read_marks
from annlab.grader.results.record import Record, load_record
from annlab.grader.results.reports import whole_class
from annlab.grader.results.result import ABSENT, Result
from annlab.grader.sheets import sheet_text


@dataclass(eq=False)
class Person:
    student: Student
    results: dict[int, Result] = field(default_factory=dict)  # By the assignment's number.
    doubt: str = ""


class People:
    """Moodle numbers its participants afresh for each assignment, so those numbers are no use."""

    def __init__(self) -> None:
        self.everyone: list[Person] = []
        self.by_key: dict[tuple[str, str], list[Person]] = defaultdict(list)

    def add(self, student: Student, number: int, result: Result) -> None:
        ids = [("canvas", student.canvas)] * bool(student.canvas) + [
            ("id", key_of(id)) for id in student.ids
        ]
        names = [("name", name) for name in sorted(student.spellings())]
        found = [person for key in ids for person in self.by_key[key]]
        if not found:
            found = [
                p for key in names for p in self.by_key[key] if not are_two(p.student, student)
            ]
            found = (
                found
                or self.by_key["id", key_of(student.name)]
                or [p for _, id in ids for p in self.by_key["name", id]]
            )
        found = list(dict.fromkeys(found))
        if len(found) != 1 or number in found[0].results:
            self.everyone.append(person := Person(student))
            for namesake in [*found, person] if found else []:
                namesake.doubt = "more than one student goes by this name, so grade with a roster"
        else:
            [person] = found
            person.student = (
                student if len(student.ids) > len(person.student.ids) else person.student
            )
        person.results[number] = result
        for key in ids + names:
            self.by_key[key].append(person)


def are_two(a: Student, b: Student) -> bool:
    if a.canvas and b.canvas:
        return a.canvas != b.canvas
    # A login on one list and an address on another say nothing. Two addresses do.
    return any(
        x != y and ("@" in x) == ("@" in y) and x.isdecimal() == y.isdecimal()
        for x in a.ids
        for y in b.ids
    )


def marked(out: Path) -> tuple[Record, list[Result]]:
    record = load_record(out)
    results = whole_class(record)
    apply_marks(read_marks(out / MARKS, record.exercises), record, results)
    return record, results


def term_table(folders: Sequence[Path], weights: Sequence[float] = (), drop: int = 0) -> str:
    """Each assignment counts as its weight, or else as its points. Nothing handed in is a zero."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise ValueError("A folder of results is named twice. Name each once.")
    if weights and (len(weights) != len(folders) or min(weights) <= 0):
        raise ValueError(f"Give a positive weight for each of the {len(folders)} assignments.")
    if drop >= len(folders):
        raise ValueError(f"Dropping {drop} of {len(folders)} assignments would leave none.")
    records, people = [], People()
    for number, (record, results) in enumerate(map(marked, folders)):
        records.append(record)
        for result in results:
            unlisted = Student(
                result.name, [result.typed] * bool(result.typed), result.submission.canvas
            )
            for student in result.authors or [unlisted]:
                people.add(student, number, result)
    weights = weights or [record.points for record in records]
    titles = [f"{record.title} (of {record.points:g})" for record in records]
    rows: list[list[str | float | None]] = [["student", "id", *titles, "percent", "status"]]
    for person in sorted(people.everyone, key=lambda person: person.student.name.casefold()):
        totals: list[float | None] = []
        notes, is_final = [person.doubt], not person.doubt
        for number, record in enumerate(records):
            found = person.results.get(number)
            if not found or (found.review == ABSENT and found.total is None):
                totals.append(0.0)
                notes.append(f"{record.title}: {ABSENT}")
                continue
            totals.append(found.total)
            if found.unmarked:
                is_final = False
                notes.append(f"{record.title}: {found.status}")
        shares = [
            (total or 0) / record.points for total, record in zip(totals, records, strict=True)
        ]
        counted = sorted(zip(shares, (-weight for weight in weights), strict=True))[drop:]
        percent = 100 * sum(share * w for share, w in counted) / sum(w for _, w in counted)
        id = next(iter(person.student.ids), person.student.canvas)
        status = "; ".join(filter(None, notes)) or "complete"
        rows.append([person.student.name, id, *totals, percent if is_final else None, status])
    return sheet_text(rows)
