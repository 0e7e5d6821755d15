import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from annlab.course import catalog
from annlab.grader.assign import choose
from annlab.grader.assignments.assignment import load_assignment
from tests.grader.classroom import (
    Notebook,
    command,
    feedback,
    grade,
    needs_sandbox,
    solved,
    table,
    visible_checks,
)

OWN = Path(__file__).with_name("own")


@needs_sandbox
def test_the_whole_book_can_be_assigned_and_its_solutions_earn_full_marks(tmp_path):
    exercises, folder = catalog.exercises(), tmp_path / "book"
    command("assign", *{exercise.chapter for exercise in exercises}, "--out", folder)
    row = grade(folder, tmp_path, {"a.ipynb": solved(folder)}, "--time-limit", 60)["a"]
    due = {e.id: "" if e.kind == "explain" else str(e.points) for e in exercises}
    assert {id: row[id] for id in due} == due
    blank = Notebook(folder / "student" / "book.ipynb")
    code = "\n".join(cell["source"] for cell in blank.cells)
    for exercise in exercises:
        if hasattr(exercise, "own_code"):
            assert exercise.own_code(exercise.solution) not in code, exercise.id


def test_the_handout_is_a_valid_notebook_with_checks_and_no_secrets(homework, essay):
    for folder in [homework, essay]:
        [path] = (folder / "student").iterdir()
        nbformat.validate(nbformat.read(path, 4))
        text, assignment = path.read_text(encoding="utf-8"), load_assignment(folder)
        secrets = [assignment.secret, *map(str, assignment.seeds.values())]
        for hidden in [*secrets, "theta - rate * g", "ann.solution", "nearly flat stretch"]:
            assert hidden not in text
    assert visible_checks(Notebook(homework / "student" / "week-3.ipynb")) == [False] * 5
    assert visible_checks(solved(homework)) == [True] * 5
    assert visible_checks(solved(essay)) == [True]


@needs_sandbox
def test_an_instructors_own_exercises(tmp_path):
    mine, folder = shutil.copytree(OWN, tmp_path / "mine"), tmp_path / "hw"
    command("assign", mine / "2-two-steps.py", mine, "descent-update", "--out", folder)
    shutil.rmtree(mine)
    assert list(load_assignment(folder).paths) == [
        "descent-update",
        "two-steps",
        "apply-twice",
        "add-up",
    ]
    blank = Notebook(folder / "student" / "hw.ipynb")
    answer = solved(folder).source("add-up").split()[-1]
    for solution in ["f(f(x))", "update(update(", "theta - rate * g", answer]:
        assert solution not in str(blank) and solution in str(solved(folder))
    assert visible_checks(blank) == [False] * 4
    folded = [c for c in blank.cells if c["metadata"].get("jupyter", {}).get("source_hidden")]
    assert folded == [c for c in blank.cells if c["source"].startswith("# @title")]
    assert visible_checks(solved(folder)) == [True] * 4
    once = solved(folder).edit("apply-twice", "f(f(x))", "f(x)")
    rows = grade(folder, tmp_path, {"right.ipynb": solved(folder), "once.ipynb": once})
    assert (rows["right"]["total"], rows["once"]["total"]) == ("6", "4")
    assert "This applies f only once." in feedback(tmp_path / "results", "once")

    copy = folder / "instructor" / "exercises" / "apply-twice.py"
    copy.write_text(copy.read_text().replace('title="Twice",', 'title="Twice", points=5,'))
    assert grade(folder, tmp_path, {})["right"]["total"] == "9"
    copy.write_text(copy.read_text().replace("f(f(x))", "1 / 0"))
    with pytest.raises(ValueError, match=r"apply-twice\.py is broken"):
        grade(folder, tmp_path, {})
    copy = copy.with_name("add-up.py")
    copy.write_text(copy.read_text().replace("10**8", "1"))
    with pytest.raises(ValueError, match="no longer draw the numbers"):
        grade(folder, tmp_path, {})


@needs_sandbox
def test_each_student_has_their_own_numbers_and_cannot_hand_in_anothers(tmp_path):
    roster, folder = tmp_path / "roster.csv", tmp_path / "hw"
    roster.write_text("name,login\nAnn A,a\nBo B,b\nCy C,c\nDi D,d\n<b>E</b>,../e\n")
    command("assign", OWN / "3-add-up.py", "--roster", roster, "--out", folder)
    work = {path.stem: Notebook(path) for path in (folder / "student").iterdir()}
    sums = {
        n: sum(map(int, re.search(r"is (\d+) \+ (\d+)", str(w)).groups())) for n, w in work.items()
    }
    assert sorted(sums) == list("abcde") and len(set(sums.values())) == 5
    assert "<b>" not in str(work["e"])
    key = {row[1]: int(row[2]) for row in table(folder / "instructor" / "answers.csv")[1:]}
    assert key == {f"{name}.ipynb": total for name, total in sums.items()}
    for notebook in work.values():
        notebook.answer("add-up", f"answer_add_up = {sums['a']}")
    files = {"a": work["a"], "b": work["b"], "Cy C": work["a"], "someone": work["a"]}
    rows = grade(folder, tmp_path, {f"{name}.ipynb": content for name, content in files.items()})
    assert [rows[name]["total"] for name in files] == ["1", "0", "", ""]
    assert "made for Ann A" in rows["Cy C"]["status"] and "Ann A" in rows["someone"]["status"]
    page = (tmp_path / "results" / "class.html").read_text(encoding="utf-8")
    assert "Bo B: <strong>0 of 1" in feedback(tmp_path / "results", "b")
    assert "Nothing came from Di D; &lt;b&gt;E" in page


@pytest.mark.parametrize(
    ("choice", "message"),
    [("stable-sigmod", "Did you mean stable-sigmoid"), (99, "no exercises"), ("no.py", "no.py")],
)
def test_a_bad_choice_is_named_and_writes_nothing(tmp_path, choice, message):
    with pytest.raises(ValueError, match=message):
        command("assign", choice, "--out", tmp_path / "hw")
    assert not (tmp_path / "hw").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("f(f(x))", "f(f(x)", "SyntaxError"),
        ("f(f(x))", "1 / 0", "solution of mine fails"),
        ("rng.normal()", "__import__('random').random()", "does not pass its own check"),
        ("f(f(x))", "{1, 2}", "a set is not plain data"),
        ("f(f(x))", "len(f.__defaults__)", "does not pass its own check"),
    ],
)
def test_an_exercise_that_could_not_be_graded_is_refused_at_once(tmp_path, old, new, message):
    (tmp_path / "mine.py").write_text((OWN / "1-apply-twice.py").read_text().replace(old, new))
    with pytest.raises(ValueError, match=message):
        command("assign", tmp_path / "mine.py", "--out", tmp_path / "hw")


def test_a_goal_whose_mistakes_are_a_list_is_refused(tmp_path):
    source = choose(["find-a-rate"])["find-a-rate"].read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"{source}exercise.mistakes = []", encoding="utf-8")
    with pytest.raises(ValueError, match="must be a dictionary"):
        command("assign", tmp_path / "mine.py", "--out", tmp_path / "hw")


def test_an_assignment_is_never_overwritten(homework):
    with pytest.raises(ValueError, match="not empty"):
        command("assign", 7, "--out", homework)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "assignment.json").write_text(json.dumps({"format": 3}))
    with pytest.raises(ValueError, match="format version 3"):
        load_assignment(tmp_path)
