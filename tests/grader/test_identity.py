"""The right mark reaches the right student."""

import sys
import zipfile
from pathlib import PurePosixPath

import openpyxl
import pytest

from annlab.grader.assignments.class_lists import read_roster
from annlab.grader.assignments.roster import Roster, Student
from annlab.grader.submissions.identity import Matcher
from annlab.grader.submissions.layouts import sort_files
from tests.grader.classroom import command, grade, handed_to, needs_sandbox, solved, table


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\nBo\nCy\nSid\nEve\n", ["Ann", "Bo", "Cy", "Sid", "Eve"]),
        ("Sid\nBo\n", ["Sid", "Bo"]),
        ("Ann\nNome\nBo\n", ["Ann", "Nome", "Bo"]),
        ("Ann One\nTwo, Bo\nCy\n", ["Ann One", "Two, Bo", "Cy"]),
        ("One, Ann\nTwo, Bo, Jr.\n", ["One, Ann", "Two, Bo, Jr."]),
        ('"One, Ann"\n"Two, Bo"\n', ["One, Ann", "Two, Bo"]),
        ("Ann One,s1\nBo Two,s2\n", ["Ann One", "Bo Two"]),
        ("Nom\nAnn\nBo\n", ["Ann", "Bo"]),
        ("姓名\n李明\n", ["李明"]),
        ("SID\n2001\n2002\n", ["2001", "2002"]),
        ("Nom;Prénom\nOne;Ann\nOne;Bo\n", ["Ann One", "Bo One"]),
        ("Nombre;Apellido\nAnn;One\n", ["Ann One"]),
    ],
)
def test_a_roster_has_everyone_once(tmp_path, text, names):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    assert [student.name for student in read_roster(tmp_path / "roster.csv")] == names


def download(names, students=()):
    files = dict.fromkeys(map(PurePosixPath, (f"{n}.ipynb" for n in names.split(","))))
    return sort_files(files, Roster(students), title="week-3")


@pytest.mark.parametrize(
    ("names", "students", "layout"),
    [
        ("a,b,late/c", "a,b,c late", "a file"),
        ("late/c", "c late", "a file"),
        ("a/hw,b/hw,late/c", "a,b,c late", "a folder"),
        ("all/a,all/b,all/late/c", "a,b,c late", "a file"),
        ("mon/a,mon/b,tue/c,tue/d", "a,b,c,d", "a file"),
        ("a,b/week-3,c/week-3", "a,b,c", "a file"),
        ("a/hw,a/hw-Copy1", "a", "a folder"),
        ("a/hw,a/hw (1),b/hw", "a,b", "a folder"),
        ("a/week-3,a/scratch", "a", "a folder"),
        ("a,a (1),b", "a,b", "a file"),
        ("week-3,week-3 (1)", "week-3,week-3 (1)", "a file"),
        ("a_2027_01_15", "a_2027_01_15", "a file"),
        ("a_2027_1015_x,b_2027_1016_x", "a_2027_1015_x,b_2027_1016_x", "a file"),
        ("hw_3_20231_a", "hw_3_20231_a", "a file"),
        (
            "hw_3_20231_a,hw_3_20232_b,hw_3_20233_c",
            "hw_3_20231_a,hw_3_20232_b,hw_3_20233_c",
            "a file",
        ),
        ("team_1_103_90003_hw", "team_1 (103)", "Canvas"),
        ("team_101_503_90003_hw,ann_502_90001_hw", "ann (502),team_101 (503)", "Canvas"),
        ("ann_101_90001_20231_hw,bo_102_90002_20232_hw", "ann (101),bo (102)", "Canvas"),
        ("team_1_LATE_103_90003_hw", "team_1 (103) late", "Canvas"),
        ("LATE_anon_Zx9pQ_90003_hw,anon_48213_90002_hw", "anon_48213,anon_Zx9pQ late", "anonymous"),
        ("ann_101_9001_hw,bo_102_9002_hw,Cy Three", "Cy Three,ann (101),bo (102)", "other files"),
    ],
)
def test_layouts(names, students, layout):
    found = download(names)
    assert sorted(s.student + " late" * s.late for s in found.submissions) == students.split(",")
    assert layout in found.layout and not any(s.doubt for s in found.submissions)


def test_matching_takes_steps_in_proportion_to_the_class():
    def calls(size):
        students = [Student(f"First{n} Last{n}", [f"login{n}"]) for n in range(size)]
        counted = []
        sys.setprofile(lambda *event: counted.append(None))
        found = download(",".join(f"hw Last{n} First{n}" for n in range(size)), students)
        matcher = Matcher(found.submissions, Roster(students), has_worksheet=False)
        assert all(len(matcher.namesakes(submission)) == 1 for submission in found.submissions)
        sys.setprofile(None)
        return len(counted)

    assert calls(1000) < 11 * calls(100)


@needs_sandbox
def test_typed_ids_are_checked_against_the_roster(tmp_path):
    command("assign", "one-descent-step", "--out", folder := tmp_path / "hw")
    (roster := tmp_path / "class.csv").write_text(
        "name,id\nAnn Lee,s01\nAnn Lee,s02\nBo B,s03\nCy C,s04\nDi D,s05\nEd E,s06\nFay F,s07\n"
    )
    ids = {
        "Ann Lee": "s02", "hw": "s03", "Cy C": "s05", "Stranger": "x9", "Ed E": "s06", "s06": "s06",
    }  # fmt: skip
    files = {f"{name}.ipynb": handed_to(folder, id) for name, id in ids.items()}
    files["Lee Ann.ipynb"] = handed_to(folder, "")
    rows = grade(folder, tmp_path, files, "--roster", roster)
    assert {name: row["status"].removeprefix("needs review: ") for name, row in rows.items()} == {
        "Ann Lee": "graded",
        "hw": "graded",
        "Cy C": "it has the id of Di D",
        "Stranger": "graded; not on the roster",
        "Ed E": "more than one submission seems to be from Ed E",
        "s06": "more than one submission seems to be from Ed E",
        "Lee Ann": "it could be from Ann Lee s01 or Ann Lee s02. Put the student's id in its name",
        **dict.fromkeys(["Ann Lee (s01)", "Di D", "Fay F"], "nothing handed in"),
    }
    assert [row[0] for row in table(tmp_path / "results" / "canvas.csv")[2:]] == ["Ann Lee", "Bo B"]


TEAMS = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    'Participant 10,Ann A,Submitted,Team Red,,100.00,Yes,"Friday, 15 January 2027, 4:00 PM",-,\n'
    'Participant 11,Bo B,Submitted,Team Red,,100.00,Yes,"Friday, 15 January 2027, 4:00 PM",-,Hi\n'
    'Participant 12,Cy C,Submitted,Team Blue,,100.00,Yes,"Saturday, 16 January 2027, 6:00 PM",-,\n'
    "Participant 13,Di D,No submission,Team Green,,100.00,Yes,-,-,\n"
)


@needs_sandbox
def test_moodle_groups(homework, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(TEAMS)
    files = {
        "Team Red_12_assignsubmission_file/a.ipynb": solved(homework).answer("find-a-rate", ""),
        "Team Blue_10_assignsubmission_file/a.ipynb": solved(homework),
    }
    grade(homework, tmp_path, files)
    assert not list((tmp_path / "results").glob("moodle*"))
    late = ["--due", "2027-01-15 17:00", "--late-penalty", "10/day"]
    rows = grade(homework, tmp_path, files, "--moodle-worksheet", sheet, *late)
    assert rows["Team Red (12)"]["members"] == "Ann A; Bo B"
    assert rows["Team Blue (10)"]["status"] == "graded; 2 days late"
    filled = table(tmp_path / "results" / "moodle.csv")[1:]
    assert [row[4] for row in filled] == ["62.50", "62.50", "80.00", ""]
    assert filled[1][-1].startswith("Hi<div") and "5 of 8" in filled[1][-1] and not filled[3][-1]
    with zipfile.ZipFile(tmp_path / "results" / "moodle-feedback.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name) for name in archive.namelist()}
    assert {n: b"Team Red" in page for n, page in pages.items()} == {"10": 1, "11": 1, "12": 0}

    grade(homework, tmp_path, files, "--moodle-worksheet", tmp_path / "results" / "moodle.csv")
    assert table(tmp_path / "results" / "moodle.csv")[1:] == filled


@needs_sandbox
def test_another_assignments_worksheet_gives_nobody_a_wrong_grade(homework, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(TEAMS)
    files = {"Cy C_10_assignsubmission_file/a.ipynb": solved(homework)}
    rows = grade(homework, tmp_path, files, "--moodle-worksheet", sheet)
    assert "participant 10 is Ann A" in rows["Cy C (10)"]["status"]
    assert [row[4] for row in table(tmp_path / "results" / "moodle.csv")[1:]] == [""] * 4


def test_a_canvas_name_with_two_readings_is_settled_by_the_roster_or_needs_review():
    names = "lab_team_500_603_90003_hw,bo_LATE_602_5000_hw"
    assert "could be 500 or 603" in download(names).submissions[1].doubt
    assert download(names, [Student("Ann", canvas="603")]).submissions[1].canvas == "603"


def test_a_roster_may_be_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Week 4"], ["Name", "ID"], ["Zoë One", 20231], ["---"]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert [(s.name, s.ids) for s in read_roster(tmp_path / "class.xlsx")] == [
        ("Zoë One", ["20231"])
    ]
