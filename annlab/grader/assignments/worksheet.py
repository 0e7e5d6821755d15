"""Moodle's grading worksheet. Its headers are translated, so columns are known by their shape."""

import re
from dataclasses import dataclass
from pathlib import Path

from annlab.grader.sheets import Rows, number_in, read_sheet

PARTICIPANT = re.compile(r"[^\d]*[^\W\d][^\d]*?(\d+)")  # "Participant 12", "Teilnehmer/in12"


@dataclass
class Worksheet:
    header: list[str]
    rows: dict[str, list[str]]  # By participant number.
    grade: int  # This column comes just before the maximum grade.

    def filled(self, shares: dict[str, float]) -> Rows:
        """Return the sheet with each participant's share of its maximum as their grade."""
        rows = {number: list(row) for number, row in self.rows.items()}
        for number in shares.keys() & rows.keys():
            maximum = rows[number][self.grade + 1]
            grade = f"{shares[number] * (number_in(maximum) or 0):.2f}"
            rows[number][self.grade] = grade.replace(".", ",") if "," in maximum else grade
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
