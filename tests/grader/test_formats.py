"""Canvas, Moodle, rosters, folders and zips."""

import pytest

from annlab.grader.assignments.class_lists import read_roster
from annlab.grader.assignments.roster import Roster, Student
from annlab.grader.assignments.worksheet import read_worksheet
from annlab.grader.sheets import read_sheet, sheet_text
from annlab.grader.submissions import downloads, layouts
from tests.grader.classroom import command, grade, grades, hand_in, needs_sandbox, solved, table

WORKSHEET = (
    'ID,"Vollständiger Name",Matrikelnummer,Abteilung,Status,Bewertung,Bestwertung,'
    '"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"\n'
    'Teilnehmer/in11,"Jörg Müller",501,7,Abgegeben,,"20,00",Ja,"Montag, 4. Januar, 09:00",-\n'
    'Teilnehmer/in12,"Jörg Müller",502,7,Abgegeben,,"20,00",Ja,-,-\n'
    'Teilnehmer/in13,"Zoë Weiß",503,7,Abgegeben,"5,00","20,00",Ja,-,-\n'
)


def students_in(place, *names):
    with downloads.open_files(hand_in(place, dict.fromkeys(names, "{}"))) as files:
        return [
            submission.student for submission in layouts.sort_files(files, Roster()).submissions
        ]


@needs_sandbox
def test_canvas(homework, essay, tmp_path):
    right, wrong = solved(homework), solved(homework).answer("find-a-rate", "")
    files = {
        "onean_101_9001_week-3.ipynb": right,
        "onean_101_9002_notes.ipynb": solved(essay),
        "twobo_LATE_102_9003_week_3_1_2.ipynb": wrong,
        "threecy_103_9004_week-3.pdf": "%PDF",
        "fourdi_104_9005_week-3.ipynb": right,
        "fourdi_104_9006_week-3-1.ipynb": wrong,
    }
    place, out = hand_in(tmp_path / "submissions.zip", files), tmp_path / "out"
    command("grade", homework, place, "--out", out, "--canvas-column", "Week 3 (77)")
    assert table(out / "canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3 (77)"],
        ["Points Possible", "", "", "", "", "8"],
        ["onean", "101", "", "", "", "100%"],
        ["twobo", "102", "", "", "", "62.5%"],
    ]
    rows = grades(out)
    assert rows["twobo (102)"]["status"] == "graded; late"
    assert "no notebook" in rows["threecy (103)"]["status"]
    assert "several different notebooks" in rows["fourdi (104)"]["status"]


@needs_sandbox
def test_moodle(homework, tmp_path):
    sheet, out = tmp_path / "sheet.csv", tmp_path / "out"
    sheet.write_text(WORKSHEET, encoding="utf-8-sig")
    files = {
        "Jörg Müller_11_assignsubmission_file/a.ipynb": solved(homework),
        "Jörg Müller_12_assignsubmission_file_a.ipynb": solved(homework).answer("find-a-rate", ""),
        "Zoë Weiß_13_assignsubmission_file_/a.ipynb": "broken",
        "Not Listed_14_assignsubmission_file/a.ipynb": "broken",
    }
    place = hand_in(tmp_path / "class.zip", files)
    output = command("grade", homework, place, "--out", out, "--moodle-worksheet", sheet)
    expected = table(sheet)
    expected[1][5], expected[2][5] = "20,00", "12,50"
    assert table(out / "moodle.csv") == expected
    assert "no row for Not Listed (14)" in output


def test_a_worksheet_with_a_scale_is_refused(tmp_path):
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Status,Grade,Scale,Grade can be changed,Last modified (grade)\n"
        'Participant 1,A B,Submitted,,"Fail\nPass",Yes,-\n'
    )
    with pytest.raises(ValueError, match="grade type Point"):
        read_worksheet(tmp_path / "sheet.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë Weiß\nAnn One\n", "utf-8"),
        ("Name\r\nZoë Weiß\r\n\r\nAnn One", "utf-8-sig"),
        (
            "Class list\n\nFirst name;Last name;E-mail\nZoë;Weiß;z@x.test\nAnn;One;a@x.test\n",
            "utf-8",
        ),
        ("id\tFull name\n1\tZoë Weiß\n2\t Ann One \n", "utf-16"),
    ],
)
def test_rosters(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert [s.name for s in read_roster(tmp_path / "roster.csv")] == ["Zoë Weiß", "Ann One"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["José Muñoz", "François Lefèvre", "Søren Å"], "cp1252"),
        (["Renée", "Bob"], "cp1252"),
        (["Zoë 👩‍💻", "Ann"], "utf-8"),
        (["李明", "Łukasz"], "utf-8"),
    ],
)
def test_a_short_roster_keeps_its_letters(tmp_path, capsys, names, encoding):
    (tmp_path / "roster.csv").write_bytes("\r\n".join(["name", *names]).encode(encoding))
    assert [s.name for s in read_roster(tmp_path / "roster.csv")] == names
    assert ("Western European" in capsys.readouterr().err) == (encoding == "cp1252")


@pytest.mark.parametrize("name", ["María José de la Cruz", "de la Cruz, María José"])
def test_a_surname_may_have_several_words(name):
    assert all(map(Roster([Student(name)]).find, ["delacruzmariajose", "María José de la Cruz"]))
    assert not Roster([Student(name)]).find("delacruzmaria")


def test_a_lone_column_of_names_may_hold_commas(tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nOne, Ann\nBo\n")
    assert [s.name for s in read_roster(tmp_path / "roster.csv")] == ["One, Ann", "Bo"]


@pytest.mark.parametrize(
    "answer", ["\0\1\2#$%^" * 99 + "é", "# coding: cp1251 é", "👩‍💻 ✅", "a;b;c\n" * 9 + "d"]
)
def test_whatever_a_student_writes_is_read_back(tmp_path, answer):
    rows = [["student", "exercise", "answer"], ["Zoë", "why", answer]]
    (tmp_path / "marks.csv").write_bytes(sheet_text(rows).encode())
    assert read_sheet(tmp_path / "marks.csv") == rows


def test_a_gradebook_or_a_worksheet_serves_as_a_roster(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10\n"One, Ann",101,S1,ann1,A,\n'
    )
    [ann] = read_roster(path)
    assert ann.canvas == "101" and all(map(Roster([ann]).find, ["oneann", "Ann One", "ann1"]))
    assert not Roster([ann]).find("Ann Two")
    path.write_text(WORKSHEET, encoding="utf-8")
    assert [student.moodle for student in read_roster(path)] == ["11", "12", "13"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"name\nA\nA\n", "lists A 2 times"),
        (b"", "no students"),
        (b"colour,size\nred,1\n", "row of headers"),
        (b"PK\3\4 a workbook", "save it as CSV"),
    ],
)
def test_bad_rosters(tmp_path, content, message):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "roster.csv")


def test_the_layouts_of_a_plain_folder(tmp_path):
    clutter = [".ipynb_checkpoints/a-checkpoint.ipynb", "__MACOSX/._a.ipynb", "notes.txt"]
    assert students_in(tmp_path / "1", "a.ipynb", "b.c.ipynb", *clutter) == ["a", "b.c"]
    assert students_in(tmp_path / "2", "a/hw.ipynb", "b/week/hw.ipynb", "c/hw.py") == list("abc")
    assert students_in(tmp_path / "3.zip", "class/a.ipynb", "class/b.ipynb") == ["a", "b"]
    assert students_in(tmp_path / "4", "a/hw.ipynb") == ["a"]


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "b\\..\\..\\a.ipynb", "C:/a.ipynb"])
def test_a_zip_whose_paths_leave_its_folder_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="leaves its folder"):
        students_in(tmp_path / "class.zip", "fine.ipynb", name)


def test_a_zip_that_unpacks_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "LARGEST_ZIP", 3)
    with pytest.raises(ValueError, match="unpacks to over"):
        students_in(tmp_path / "class.zip", "a.ipynb", "b.ipynb")


@needs_sandbox
def test_a_link_or_a_huge_notebook_needs_review(homework, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "LARGEST_NOTEBOOK", 100_000)
    place = hand_in(tmp_path / "in", {"huge.ipynb": solved(homework).add("#" * 100_000)})
    (place / "link.ipynb").symlink_to(homework / "instructor" / "solution.ipynb")
    rows = grade(homework, tmp_path, {})
    assert "is over" in rows["huge"]["status"] and "link" in rows["link"]["status"]
