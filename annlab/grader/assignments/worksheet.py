"""Moodle's grading worksheet. Its headers are translated, so columns are known by their shape."""

import re
from dataclasses import dataclass
from pathlib import Path

from annlab.grader.assignments.roster import LIKE_AN_ID, Student
from annlab.grader.sheets import Rows, number_in, read_sheet

PARTICIPANT = re.compile(r"[^\d]*[^\W\d][^\d]*?(\d+)")  # "Participant 12", "Teilnehmer/in12"
OUR_COMMENT = re.compile(r'<div class="annlab">.*?</div>', re.DOTALL)
TIME_OR_DASH = re.compile(r"-|[^<>]{0,50}\d[:.h]\d\d[^<>]{0,12}")


@dataclass
class Worksheet:
    header: list[str]
    rows: dict[str, list[str]]  # By participant number.
    grade: int  # This column comes just before the maximum grade.

    def column(self, number: int) -> list[str]:
        return [row[number] for row in self.rows.values()]

    @property
    def has_names(self) -> bool:
        """With blind marking, the second column is the status, which most rows share."""
        return self.grade > 2 and len(set(self.column(1))) > len(self.rows) / 2

    def students(self) -> list[Student]:
        columns = [
            k
            for k in range(2, self.grade - 1)
            if len({*filter(None, self.column(k))}) == len([*filter(None, self.column(k))])
        ]
        return [
            Student(
                row[1] if self.has_names else row[0],
                [row[k] for k in columns if LIKE_AN_ID.fullmatch(row[k])],
                moodle=number,
                details=row[: self.grade],
            )
            for number, row in self.rows.items()
        ]

    def time_columns(self) -> list[int]:
        """Return the column for the time of the submission, and then that for the grade's."""
        after = range(self.grade + 2, len(self.header))
        return [k for k in after if all(map(TIME_OR_DASH.fullmatch, self.column(k)))]

    @property
    def comment(self) -> int | None:
        """The comments, if Moodle takes any, are in the column after the last time."""
        times = self.time_columns()
        return times[-1] + 1 if times and times[-1] + 1 < len(self.header) else None

    def filled(self, shares: dict[str, float], comments: dict[str, str]) -> Rows:
        """Return the sheet with each participant's share of its maximum, and their comment."""
        rows, column = {number: list(row) for number, row in self.rows.items()}, self.comment
        for number in shares.keys() & rows.keys():
            row = rows[number]
            maximum = row[self.grade + 1]
            grade = f"{min(shares[number], 1) * (number_in(maximum) or 0):.2f}"  # It takes no more.
            row[self.grade] = grade.replace(".", ",") if "," in maximum else grade
            if column:  # Whatever was typed in Moodle stays.
                ours = f'<div class="annlab">{comments[number]}</div>'
                row[column] = OUR_COMMENT.sub("", row[column]) + ours
        return [self.header, *rows.values()]


def as_worksheet(table: Rows) -> Worksheet | None:
    numbers = [PARTICIPANT.fullmatch(row[0]) if any(row[1:]) else None for row in table]
    rows = {match[1]: row for match, row in zip(numbers, table, strict=True) if match}
    first = next((i for i, match in enumerate(numbers) if match), 0)
    if not first:
        return None
    # Working from the right passes over columns of identity that happen to hold one number.
    for column in range(len(table[0]) - 3, 2, -1):
        maxima = {number_in(row[column]) for row in rows.values()}
        grades = [row[column - 1] for row in rows.values() if row[column - 1]]
        if len(maxima) == 1 and all(maxima) and None not in map(number_in, grades):
            if len(rows) < len(list(filter(None, numbers))):
                raise ValueError("The worksheet lists a participant twice. Download it again.")
            header = min(table[:first], key=lambda row: row.count(""))
            return Worksheet(header, rows, column - 1)
    return None


def read_worksheet(path: Path) -> Worksheet:
    if worksheet := as_worksheet(read_sheet(path)):
        return worksheet
    raise ValueError(
        f"{path} is not a Moodle grading worksheet with a maximum grade in points. In the "
        "assignment's settings, choose the grade type Point and the feedback type Offline grading "
        "worksheet. Then download the worksheet, and pass it unchanged."
    )
