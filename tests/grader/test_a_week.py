"""A week of a course with 120 made-up students, from `assign` to the upload, and then the term."""

import json
import re
import zipfile
from itertools import product

import nbformat
import pytest

from annlab.grader.marking.markbook import Markbook
from tests.grader.classroom import command, grade, grades, hand_in, handed_to, needs_sandbox, table

pytestmark = needs_sandbox
UPDATE, WRITTEN = "descent-update", "flat-cost-curve"
NAMES = [f"{a}{b}o, {a}{b}a" for a, b in product("BDFGHJKLMNPRS", "aeiouyéöåø")][:123]
ODD = """
def update({0}, {1}, {2}):
    {3} = np.zeros(np.shape({0}))
    for {4} in np.ndindex({3}.shape):
        if np.asarray({1})[{4}] == 0 or {2} == 0:
            {3}[{4}] = np.asarray({0})[{4}]
        else:
            {3}[{4}] = np.asarray({0})[{4}] + (-1.0) * {2} * np.asarray({1})[{4}]
    return {3}
"""


def work_of(folder, n):
    notebook = handed_to(folder, f"s{n}").answer(WRITTEN, f'answer_flat_cost_curve = "Idea {n}."')
    if n in (7, 9):
        return notebook.answer(UPDATE, ODD.format(*{7: "abcde", 9: "vwxyz"}[n]))
    return notebook.edit(UPDATE, "theta - ", "theta + ") if n % 4 == 0 else notebook


def canvas_name(n):
    name = re.sub(r"\W", "", NAMES[n]).lower()
    return f"{name}_{'LATE_' * (n % 30 == 1)}{5000 + n}_{90000 + n}_week-4.ipynb"


def test_a_week(tmp_path):
    folder, out = tmp_path / "week-4", tmp_path / "results"
    command("assign", "one-descent-step", UPDATE, WRITTEN, "--out", folder)
    (roster := tmp_path / "canvas.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,week-4 (77)\n    Points Possible,,,,,100\n"
        + "".join(f'"{name}",{5000 + n},,s{n},A,\n' for n, name in enumerate(NAMES)),
        encoding="utf-8",
    )
    files = {canvas_name(n): work_of(folder, n) for n in range(120)}
    files[canvas_name(2)] = "cut short"
    download = hand_in(tmp_path / "submissions.zip", files)
    said = command(
        "grade", folder, download, "--out", out, "--roster", roster, "--late-penalty", 20
    )
    assert "a Canvas download, and matched 120 of 120" in said and "Graded 119 of 120" in said
    assert sum(row["status"] == "nothing handed in" for row in grades(out).values()) == 3
    flags = re.findall(
        r"<summary>([^<]*alike[^<]*|[^<]*word for word[^<]*)",
        (out / "class.html").read_text("utf-8"),
    )
    assert len(flags) == 1 and "(5007)" in flags[0] and "(5009)" in flags[0]

    # An assistant marks the written answers in a spreadsheet, and the lecturer two of them.
    book = Markbook(out)
    keys = {int(r.submission.canvas) - 5000: key for key, r in book.results.items()}
    book.give(keys[3], WRITTEN, "0", "Not an idea.")
    book.give(keys[5], "adjustment", "-0.5", "No name on it.")
    book.give(keys[31], "extension", "2", "Ill.")
    theirs = (
        (out / "marks.csv")
        .read_bytes()
        .replace(b"curve,,", b"curve,1,")
        .replace(b"curve,0,", b"curve,1,")
    )
    (tmp_path / "assistant.csv").write_bytes(theirs)
    said = command("mark", out, "--merge", tmp_path / "assistant.csv")
    assert "Took 118 marks" in said and "(5003) has 0 for flat-cost-curve, and 1" in said

    # Two notebooks come by email, and an exercise turns out to deserve more points.
    mail = hand_in(
        tmp_path / "mail", {"week-4.ipynb": work_of(folder, 121), "s2.ipynb": work_of(folder, 2)}
    )
    assert "119 unchanged" in command("grade", folder, mail, "--out", out, "--days-late", 1)
    copy = folder / "instructor" / "exercises" / f"{UPDATE}.py"
    copy.write_text(f"{copy.read_text('utf-8')}exercise.points = 3", "utf-8")
    assert "Graded 121 of 121" in command("grade", folder, download, "--out", out)

    def due(n):
        earned = 1 + 3 * (n % 4 > 0) + (n not in (2, 3, 121))
        return 20 * (earned * (0.8 if n in (1, 61, 91, 2, 121) else 1) - 0.5 * (n == 5))

    header, possible, *rows = table(out / "canvas.csv")
    assert (header[-1], possible[-1]) == ("week-4 (77)", "100")
    uploaded = {int(row[1]) - 5000: float(row[-1]) for row in rows}
    assert uploaded == pytest.approx({n: due(n) for n in [*range(120), 121]})
    with zipfile.ZipFile(out / "canvas-feedback.zip") as archive:
        assert len(archive.namelist()) == 119
        for name in archive.namelist():
            # Canvas reads the first two whole numbers as the user and the attachment.
            user, attachment = map(int, filter(str.isdecimal, name.split("_")))
            notebook = json.loads(archive.read(name))
            assert attachment - 90000 == user - 5000 and f"Idea {user - 5000}." in str(notebook)
            assert f"{due(user - 5000) / 20:g} of 5" in notebook["cells"][0]["source"]
        nbformat.validate(notebook)


@pytest.mark.parametrize(
    ("policy", "rows", "total", "status"),
    [
        ("25", "", "6", "graded; late"),
        ("25", "a,extension,1", "8", "graded; late, with an extension"),
        ("10/day", "", "8", "to mark by hand: days late; late"),
        ("10/day", "a,days late,2.5", "5.6", "graded; 2.5 days late"),
        ("10/day", "a,days late,3\na,extension,2", "7.2", "graded; 3 days late, with an extension"),
        ("60/day", "a,days late,2\na,adjustment,+1,Agreed.", "1", "graded; 2 days late"),
        ("25", "a,days late,0", "8", "graded"),
    ],
)
def test_the_late_policy(homework, tmp_path, policy, rows, total, status):
    grade(homework, tmp_path, {"late/a.ipynb": handed_to(homework, "a")}, "--late-penalty", policy)
    (tmp_path / "results" / "marks.csv").write_text(f"student,exercise,points,comment\n{rows}")
    row = grade(homework, tmp_path, {})["a"]
    assert (row["total"], row["status"]) == (total, status)


def test_the_books_long_solutions_are_pointed_out_and_its_short_ones_are_not(tmp_path):
    command("assign", "backward-pass", UPDATE, WRITTEN, "--out", tmp_path / "hw")
    rows = grade(
        tmp_path / "hw", tmp_path, {f"{n}.ipynb": handed_to(tmp_path / "hw", "x") for n in "ab"}
    )
    record = Markbook(tmp_path / "results").record
    assert [like.exercise for like in record.likenesses] == ["", "backward-pass", WRITTEN]
    assert rows["a"][UPDATE] == "1" and float(rows["a"]["backward-pass"]) > 0


def test_the_term(homework, tmp_path):
    command("assign", UPDATE, "--out", short := tmp_path / "week-4")
    half = handed_to(homework, "").answer("find-a-rate", "").answer(UPDATE, "")
    first = {"Ann One.ipynb": handed_to(homework, ""), "Bo Two.ipynb": half, "Cy.ipynb": "broken"}
    second = {
        "oneann_101_9001_a.ipynb": handed_to(short, ""),
        "fourdi_104_9002_a.ipynb": handed_to(short, ""),
    }
    grade(homework, tmp_path / "1", first)
    grade(short, tmp_path / "2", second)

    def term(*options):
        folders = [tmp_path / n / "results" for n in "12"]
        command("gradebook", *folders, "--out", tmp_path / "term.csv", *options)
        return {row[0]: row[2:5] for row in table(tmp_path / "term.csv")[1:]}

    assert term() == {
        "Ann One": ["8", "1", "100"],
        "Bo Two": ["4", "0", "44.44"],
        "Cy": ["", "0", ""],
        "fourdi": ["0", "1", "11.11"],
    }
    with pytest.raises(ValueError, match="--force"):
        term()
    assert term("--force", "--weights", "3,1")["Bo Two"][-1] == "37.5"
    assert term("--force", "--drop-lowest", 1)["Bo Two"][-1] == "50"
