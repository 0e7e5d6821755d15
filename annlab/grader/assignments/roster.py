"""Who is in the class: a list of names, a Canvas gradebook or a Moodle worksheet."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from annlab.grader.assignments.worksheet import as_worksheet
from annlab.grader.sheets import Rows, read_sheet

NAMES = ["student", "name", "fullname", "studentname"]
FIRST_NAMES, LAST_NAMES = ["firstname", "givenname"], ["lastname", "surname", "familyname"]
LOGINS = ["login", "username", "sisloginid", "email", "emailaddress"]
NUMBERS = ["id", "studentid", "sid", "idnumber", "sisuserid"]
HEADERS = {*NAMES, *FIRST_NAMES, *LAST_NAMES, *LOGINS, *NUMBERS}


def simplified(text: str) -> str:
    """Drop case, accents and punctuation, which file names do not keep."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


@dataclass
class Student:
    name: str
    ids: list[str] = field(default_factory=list)  # Logins, then addresses, then numbers.
    canvas: str = ""
    moodle: str = ""
    file: str = ""

    def goes_by(self, name: str) -> bool:
        # Canvas puts the surname first, and a surname may have any number of words.
        words = self.name.replace(",", " ").split()
        names = ["".join(words[start:] + words[:start]) for start in range(len(words))]
        names += [self.name, self.file, *self.ids, *(id.split("@")[0] for id in self.ids)]
        return (simplified(name) or name) in {simplified(n) or n for n in names if n}


def read_roster(path: Path) -> list[Student]:
    table = read_sheet(path)
    if worksheet := as_worksheet(table):
        students = [
            Student(row[1], [cell for cell in row[2:5] if "@" in cell], moodle=number)
            for number, row in worksheet.rows.items()
        ]
    else:
        students = listed_students(table)
    if not students:
        raise ValueError(
            f"Found no students in {path}. It needs a row of headers with `name`, `login`, `email` "
            "or `id` among them, and then a row for each student."
        )
    for (name, *_), count in Counter((s.name, s.moodle, *s.ids) for s in students).items():
        if count > 1:
            raise ValueError(
                f"{path} lists {name} {count} times. Remove the repeats, or tell them apart with "
                "a column `id`."
            )
    return students


def listed_students(table: Rows) -> list[Student]:
    known = [len(HEADERS.intersection(map(simplified, row))) for row in table]
    if not any(known):
        return [Student(row[0]) for row in table if len(row) == 1]
    start = known.index(max(known))
    header, students = list(map(simplified, table[start])), []
    for row in table[start + 1 :]:
        if not any(header[1:]):  # One column, so a comma is part of the name.
            row = [", ".join(filter(None, row)), *header[1:]]
        cells = {key: " ".join(cell.split()) for key, cell in zip(header, row, strict=True) if cell}
        ids = [cells[key] for key in LOGINS + NUMBERS if key in cells]
        parts = " ".join(cells[key] for key in FIRST_NAMES + LAST_NAMES if key in cells)
        names = [*(cells[key] for key in NAMES if key in cells), parts, *ids]
        name = next(filter(None, names), "")
        if name and name != "Points Possible" and row != table[start]:
            from_canvas = "sisloginid" in header or header[:3] == ["student", "id", "section"]
            students.append(Student(name, ids, canvas=cells.get("id", "") if from_canvas else ""))
    return students
