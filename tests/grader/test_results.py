"""Hand marks, regrading, resuming, and names that must stay text."""

import shutil

import pytest

from annlab.grader import grader as grading
from annlab.grader.files import file_names
from tests.grader.classroom import command, feedback, grade, hand_in, needs_sandbox, solved, table

pytestmark = needs_sandbox
WRITTEN = "flat-cost-curve"


def writing(essay, text):
    return solved(essay).answer(WRITTEN, f'answer_flat_cost_curve = r"""{text}"""')


def test_hand_marks_survive_a_regrade(essay, tmp_path):
    out, marks = tmp_path / "results", tmp_path / "results" / "marks.csv"
    files = {"a.ipynb": writing(essay, "A saddle."), "0042.ipynb": "broken"}
    assert grade(essay, tmp_path, files)["a"]["status"] == f"to mark by hand: {WRITTEN}"
    assert table(marks)[1:] == [["a", WRITTEN, "", "1", "", "A saddle."]]
    marks.write_text(
        "student;exercise;points;out of;comment;answer;marker\n"
        f"a;{WRITTEN};0,5;1;Give a test too.;A saddle.;TA\n42;{WRITTEN};1\n42;descent-update;0\n"
    )
    rows = grade(essay, tmp_path, {"late.ipynb": writing(essay, "Too small a rate.")})
    assert (rows["a"]["total"], rows["a"]["status"]) == ("1.5", "graded")
    assert (rows["0042"]["total"], rows["0042"]["status"]) == ("1", "marked by hand")
    assert "Give a test too." in feedback(out, "a")
    assert table(marks)[1][-1] == "TA" and table(marks)[-1][0] == "late"
    row = grade(essay, tmp_path, {"a.ipynb": writing(essay, "Something else.")})["a"]
    assert row["total"] == "1.5" and "changed after marking" in row["status"]
    for bad, message in [
        (f"{WRITTEN},2", "from 0 to 1"),
        (f"{WRITTEN},ok", "'ok'"),
        ("x,1", "'x'"),
    ]:
        marks.write_text(f"student,exercise,points\na,{bad}\n")
        with pytest.raises(ValueError, match=message):
            grade(essay, tmp_path, {})


def test_a_written_answer_is_found_wherever_it_was_typed(essay, tmp_path):
    files = {
        "markdown.ipynb": writing(essay, "").add("In a text cell.", after=WRITTEN, kind="markdown"),
        "quotes.ipynb": writing(essay, 'It ends in a "quote"'),
        "silent.ipynb": writing(essay, "\n"),
    }
    files["comment.ipynb"] = writing(essay, "").edit(WRITTEN, '""""""', '""""""  # A comment.')
    files["question.ipynb"] = inline = writing(essay, "")
    inline.cells[inline.index(WRITTEN) - 1]["source"] += "\n\nUnder the hints."
    files["emptied.ipynb"] = solved(essay).answer(WRITTEN, "")
    rows = grade(essay, tmp_path, files)
    assert rows["silent"][WRITTEN] == rows["emptied"][WRITTEN] == "0"
    answers = {row[0]: row[-1] for row in table(tmp_path / "results" / "marks.csv")}
    assert answers["markdown"] == "In a text cell." and "It ends in a" in answers["quotes"]
    assert answers["question"] == "Under the hints." and "# A comment." in answers["comment"]


def test_marks_given_before_the_points_were_mended_are_flagged(essay, tmp_path):
    folder, out = shutil.copytree(essay, tmp_path / "hw"), tmp_path / "results"
    files = {"a.ipynb": writing(essay, "One."), "b.ipynb": writing(essay, "Two.")}
    grade(folder, tmp_path, files | {"blank.ipynb": writing(essay, "")})
    marks, copy = out / "marks.csv", folder / "instructor" / "exercises" / f"{WRITTEN}.py"
    marks.write_bytes(marks.read_bytes().replace(b"curve,,", b"curve,1,", 1))
    copy.write_bytes(copy.read_bytes().replace(b"Explain(", b"Explain(points=4,"))
    rows = grade(folder, tmp_path, {})
    assert rows["a"]["status"] == f"graded; {WRITTEN} was marked out of 1"
    assert [row[:4:3] for row in table(marks)[1:]] == [["a", "1"], ["b", "4"]]
    page = (out / "class.html").read_text(encoding="utf-8")
    assert "Check your marks for 1 of" in page and "1 to mark" in page


def test_late_work_graded_alone_joins_the_rest(essay, tmp_path):
    folder = shutil.copytree(essay, tmp_path / "hw")
    before = grade(folder, tmp_path, {f"{name}.ipynb": solved(essay) for name in "abc"})
    shutil.rmtree(tmp_path / "in")
    rows = grade(folder, tmp_path, {"d.ipynb": solved(essay)})  # From the very same folder.
    assert rows == before | {"d": before["a"]}
    copy = folder / "instructor" / "exercises" / "descent-update.py"
    copy.write_text(f"{copy.read_text('utf-8')}exercise.points = 4", "utf-8")
    assert [row["total"] for row in grade(folder, tmp_path, {}).values()] == ["4"] * 4
    assert list(grade(folder, tmp_path, {}, "--only-these")) == ["d"]


def test_a_renamed_file_leaves_no_ghost_and_an_old_download_undoes_no_new_work(essay, tmp_path):
    out, wrong = tmp_path / "results", solved(essay).answer("descent-update", "")
    grade(essay, tmp_path, {"a.ipynb": wrong, "hw.ipynb": solved(essay)})
    (tmp_path / "in" / "hw.ipynb").rename(tmp_path / "in" / "b.ipynb")
    assert list(grade(essay, tmp_path, {})) == ["a", "b"]
    mailed = hand_in(tmp_path / "mail", {"a.ipynb": solved(essay)}) / "a.ipynb"
    assert "a has changed" in command("grade", essay, mailed, "--out", out)
    assert grade(essay, tmp_path, {})["a"]["total"] == "1"


def test_a_long_answer_with_an_image_arrives_whole(essay, tmp_path):
    notebook = writing(essay, "").add(
        "word " * 8000 + "THE END ![](attachment:a.png)", WRITTEN, "markdown"
    )
    notebook.cells[notebook.index(WRITTEN) + 1]["attachments"] = {
        "a.png": {"image/png": "iVBORw0K"}
    }
    grade(essay, tmp_path, {"a.ipynb": notebook})
    for page in ["class.html", "feedback/a.html"]:
        html = (tmp_path / "results" / page).read_text(encoding="utf-8")
        assert (
            html.count("word ") == 8000 and 'END <img src="data:image/png;base64,iVBORw0K"' in html
        )
    assert table(tmp_path / "results" / "marks.csv")[1][-1].endswith("shows the rest.]")


def test_marks_under_an_unknown_name_are_reported_once(essay, tmp_path):
    out = tmp_path / "results"
    grade(essay, tmp_path, {"a.ipynb": "broken"})
    marks = f"student,exercise,points\nZoë,{WRITTEN},1\nZoë,descent-update,1\n"
    (out / "marks.csv").write_text(marks, encoding="cp1252")
    output = command("grade", essay, tmp_path / "in", "--out", out)
    assert "marks for Zoë were not counted" in output and output.count("Western European") == 1


def test_an_interrupted_run_resumes(essay, tmp_path, monkeypatch):
    scored, score_work = [], grading.score_work

    def interrupted_after_two(*arguments):
        if len(scored) == 2:
            raise InterruptedError
        scored.append(score_work(*arguments))
        return scored[-1]

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(grading, "score_work", interrupted_after_two)
        grade(essay, tmp_path, {f"{n}.ipynb": solved(essay) for n in "abc"}, "--jobs", 1)
    output = command("grade", essay, tmp_path / "in", "--out", tmp_path / "results")
    assert "Graded 3 of 3 submissions (2 unchanged" in output


def test_names_and_answers_stay_text(essay, tmp_path):
    place, out = tmp_path / "class.zip", tmp_path / "results"
    names = ["=1+1", "<b>", "@SUM(1)"]
    hand_in(place, {f"{name}.ipynb": writing(essay, "=2+2<script>") for name in names})
    command("grade", essay, place, "--out", out, "--canvas-column", "=3+3")
    for path in out.glob("*.csv"):
        cells = [cell for row in table(path) for cell in row]
        assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert len(pages) == 4 and not any("<b>" in page or "<script>" in page for page in pages)
    assert "&lt;b&gt;" in (out / "class.html").read_text(encoding="utf-8")
    marks = out / "marks.csv"
    marks.write_bytes(marks.read_bytes().replace(b"curve,,", b"curve,1,"))
    command("grade", essay, place, "--out", out)
    assert [row[-2:] for row in table(out / "grades.csv")[1:]] == [["2", "graded"]] * 3


def test_nothing_of_the_instructors_is_overwritten(homework, essay, tmp_path):
    grade(essay, tmp_path, {"a.ipynb": solved(essay)})
    (tmp_path / "results" / "grades.csv").write_text("my own edits")
    assert grade(essay, tmp_path, {})["a"]["total"] == "1"
    assert (tmp_path / "results" / "grades-edited-1.csv").read_text() == "my own edits"
    with pytest.raises(ValueError, match="another assignment"):
        grade(homework, tmp_path, {})
    with pytest.raises(ValueError, match="did not write"):
        command("grade", essay, tmp_path / "in", "--out", tmp_path)


def test_file_names_keep_to_the_letters_of_the_locale(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "latin-1")
    names = file_names(["Jörg 李", "李明", "王明"])
    assert names[0] == "Jörg" and len({name.encode("latin-1") for name in names}) == 3


def test_file_names_are_distinct_and_safe():
    names = file_names(["Ann", "ann", "Ann", "a/../b", "..", "CON", "李", "x" * 300])
    assert len({name.casefold() for name in names}) == 8 and "CON" not in names
    assert all(0 < len(name) < 60 and "/" not in name and name[0] != "." for name in names)
