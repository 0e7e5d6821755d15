"""Reading a roster: a list of names, a table, a Canvas gradebook or a Moodle worksheet."""

from collections import Counter
from pathlib import Path

from annlab.grader.assignments.roster import LIKE_AN_ID, Student, simplified
from annlab.grader.assignments.worksheet import as_worksheet
from annlab.grader.sheets import Rows, number_in, read_sheet


def words(text: str) -> list[str]:
    return [simplified(word) for word in text.split()]


NAMES = words(
    "student students name names fullname studentname studentnames participant participants "
    "nom noms nomcomplet nometprénom nomprénom étudiant étudiants élève nombre nombres alumno "
    "estudiante nombrecompleto nome nomecompleto aluno studente naam navn namn nimi teilnehmer "
    "vollständigername studierende imięinazwisko имя фио 姓名 氏名 名前 이름"
)
FIRST_NAMES = words("firstname givenname forename prénom vorname voornaam imię")
LAST_NAMES = words(
    "lastname surname familyname nachname apellido apellidos cognome achternaam nazwisko"
)
LOGINS = words("login username sisloginid netid email emailaddress mail courriel correo")
NUMBERS = words("id studentid studentnumber sid idnumber sisuserid matrikelnummer")
HEADERS = {*NAMES, *FIRST_NAMES, *LAST_NAMES, *LOGINS, *NUMBERS}
POINTS_ROW = "Points Possible"


def read_roster(path: Path) -> list[Student]:
    table = [row for row in read_sheet(path) if simplified("".join(row))]  # A rule is nobody.
    if worksheet := as_worksheet(table):
        students = worksheet.students()
    elif (start := header_row(table)) is None:
        students = bare_students(table)
    else:
        students = listed_students(table[start], table[start + 1 :])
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


def header_row(table: Rows) -> int | None:
    def headers_in(number: int) -> int:
        keys = list(map(simplified, table[number]))
        # Sid is a name too. A header for ids must have ids below it.
        return sum(
            key not in NUMBERS or any(LIKE_AN_ID.fullmatch(row[k]) for row in table[number + 1 :])
            for k, key in enumerate(keys)
            if key in HEADERS
        )

    counts = [headers_in(number) for number in range(min(len(table), 10))]
    if not any(counts):
        return None
    start = counts.index(max(counts))
    # Only a title stands above the headers. Rows as full as theirs are students, unless it is one.
    fullness = [sum(map(bool, row)) for row in table[: start + 1]]
    is_plain = counts[start] > 1 or simplified(table[start][0]) in ("name", "fullname", "student")
    return start if is_plain or all(count < fullness[-1] for count in fullness[:-1]) else None


def bare_students(table: Rows) -> list[Student]:
    """With no headers, the cells that are not ids are a name, which a comma has split."""
    students = []
    for row in table:
        ids = [cell for cell in row if LIKE_AN_ID.fullmatch(cell)]
        name = ", ".join(" ".join(cell.split()) for cell in row if cell and cell not in ids)
        students.append(Student(name or ids[0], ids))
    has_unknown_headers = (
        len(students) > 1 and not students[0].ids and all(s.ids for s in students[1:])
    )
    return [] if has_unknown_headers else students


def listed_students(titles: list[str], rows: Rows) -> list[Student]:
    header, students = list(map(simplified, titles)), []
    from_canvas = "sisloginid" in header or header[:3] == ["student", "id", "section"]
    for row in rows:
        if row == titles:
            continue
        if not any(header[1:]):  # One column, so a comma is part of the name.
            row = [", ".join(filter(None, row)), *header[1:]]
        cells = {key: " ".join(cell.split()) for key, cell in zip(header, row, strict=True) if cell}
        ids = [cells[key] for key in LOGINS + NUMBERS if key in cells]
        first, whole, last = (
            [cells[key] for key in keys if key in cells]
            for keys in (FIRST_NAMES, NAMES, LAST_NAMES)
        )
        # Beside "Vorname" or "Apellido", a column called "Name" or "Nombre" is the other half.
        name = " ".join(first + last if first and last and not whole else whole[:1])
        if bool(first) != bool(last):
            halves = first + whole[:1] + last
            name = name if name and (first + last)[0] in name else " ".join(halves)
        if (name := name or next(iter(ids), "")) and name != POINTS_ROW:
            students.append(Student(name, ids, canvas=cells.get("id", "") if from_canvas else ""))
    return students


def canvas_columns(path: Path) -> dict[str, float]:
    """Return what each assignment is worth, by its heading, if this is a Canvas gradebook."""
    table = read_sheet(path, quiet=True)
    row = next((row for row in table[:5] if row[0] == POINTS_ROW), [])
    return {name: n for name, cell in zip(table[0], row, strict=False) if (n := number_in(cell))}
