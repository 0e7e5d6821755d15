"""Classes, networks, files, plots and quizzes, graded alike by annlab, Gradescope and nbgrader."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import annlab as ann
from annlab.course.teaching.examples import check_examples, examples_of
from annlab.grader.assignments.assignment import read_exercise
from tests.grader.classroom import (
    Notebook,
    command,
    feedback,
    grade,
    hand_in,
    handed_to,
    needs_sandbox,
    table,
    visible_checks,
)

MINE = Path(__file__).with_name("own_kinds")
SLIPS = {
    "np.sum(g * self.x)": "np.sum(g)",
    "    return net": "    history.plot()\n    net.theta = 0\n    return net",
    "    ann.train(net,": "    history = ann.train(net,",
    '1: "c"': '1: "A"',
}


def with_slips(text):
    for old, new in SLIPS.items():
        text = text.replace(old, new)
    return text


def flawed(notebook):
    for cell in notebook.cells:
        cell["source"] = (
            with_slips(cell["source"]) if "# exercise" in cell["source"] else cell["source"]
        )
    return notebook


@pytest.fixture
def at_home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path / "home"
    sys.modules.pop("loading", None)


def test_the_one_notebook_brings_its_files_and_no_secrets(exam, at_home):
    [path] = (exam / "student").iterdir()
    assert visible_checks(handed_to(exam, "s1", right=False)) == [False] * 5
    assert sorted(p.name for p in at_home.glob("*.*")) == ["loading.py", "points.csv"]
    with (at_home / "points.csv").open("a") as file:
        file.write("0.9,0.9,1\n")
    assert visible_checks(handed_to(exam, "s1")) == [True] * 5
    assert (at_home / "points.csv").read_text().endswith("0.9,0.9,1\n")
    text = path.read_text(encoding="utf-8")
    assert "data:image/svg+xml;base64," in text and "self.s.value * g" not in text


def test_numbers_follow_from_the_id_however_it_is_typed(tmp_path, capsys):
    command("assign", MINE.with_name("own") / "3-add-up.py", "--out", tmp_path / "hw")

    def shown(typed):
        capsys.readouterr()
        visible_checks(handed_to(tmp_path / "hw", typed, right=False))
        return sum(map(int, re.findall(r"\d{9}", capsys.readouterr().out)))

    sums = {typed: shown(typed) for typed in ["ab12", " AB 12", "", *"cdefg"]}
    assert sums["ab12"] == sums[" AB 12"] and not sums[""] and len(set(sums.values())) > 4
    other = next(typed for typed in "cdefg" if sums[typed] != sums["ab12"])
    files = {
        f"{name}.ipynb": handed_to(tmp_path / "hw", typed).answer(
            "add-up", f"answer_add_up = {sums['ab12']}"
        )
        for name, typed in [("own", "ab12"), ("lent", other), ("renamed", other), ("none", "")]
    }
    show = files["renamed.ipynb"].cells[files["renamed.ipynb"].index("add-up") - 1]
    show["outputs"] = [{"data": {"text/markdown": "These numbers are for the id `ab12`."}}]
    rows = grade(tmp_path / "hw", tmp_path, files, *["--no-sandbox"] * (not shutil.which("bwrap")))
    assert [rows[name]["add-up"] for name in ["own", "lent", "renamed"]] == ["1", "0", ""]
    assert "no id was typed" in rows["none"]["status"]
    assert "lent; own. The first has" in (tmp_path / "results" / "class.html").read_text("utf-8")


@needs_sandbox
def test_partial_credit_bonus_points_and_a_network_that_was_trained_at_home(exam, tmp_path):
    net = ann.MLP([2, 2])
    net.theta = [-1, 1, 0, 0, 0, 0]
    (tmp_path / "in" / "saved").mkdir(parents=True)
    net.save(tmp_path / "in" / "saved" / "mine.npz")
    loads = handed_to(exam, "c").answer("train-one", "def trained(): return ann.load('mine.npz')")
    files = {
        "right/exam.ipynb": handed_to(exam, "a").answer("plot-it", "print('a plot')"),
        "flawed/exam.ipynb": flawed(handed_to(exam, "b")),
        "saved/exam.ipynb": loads,
    }
    rows = grade(exam, tmp_path, files)
    assert list(rows["right"].values()) == [
        "3.5",
        "3",
        "",
        "4",
        "1",
        "1",
        "12.5",
        "to mark by hand: plot-it",
    ]
    assert list(rows["flawed"].values()) == ["1", "1", "0", "3", "1", "1", "7", "graded"]
    assert rows["saved"]["train-one"] == "3"
    page = feedback(tmp_path / "results", "flawed")
    assert "7 of 13.5" in page and "backward: 0 of 2.5" in page and "A bend needs" in page


@needs_sandbox
def test_gradescope_gives_the_same_marks(exam, tmp_path):
    assert gradescope_scores(exam, tmp_path, flawed(handed_to(exam, "b"))) == [1, 1, 0, 3, 1, 1]


def gradescope_scores(folder, root, notebook, users=({"name": "B"},)):
    zipfile.ZipFile(folder / "instructor" / "gradescope.zip").extractall(root / "source")
    (root / "venv").symlink_to(sys.prefix)
    shutil.copy(root / "source" / "run_autograder", root)
    hand_in(
        root,
        {"submission_metadata.json": json.dumps({"users": users}), "submission/a.ipynb": notebook},
    )
    subprocess.run(["bash", root / "run_autograder"], check=True)
    return [
        test["score"] for test in json.loads((root / "results/results.json").read_bytes())["tests"]
    ]


@needs_sandbox
def test_on_gradescope_a_pair_may_hand_in_either_copy_and_use_all_of_annlab(tmp_path):
    (roster := tmp_path / "class.csv").write_text("Ann A\nBo B\n")
    command("assign", "find-a-rate", "--roster", roster, "--out", folder := tmp_path / "hw")
    notebook = Notebook(folder / "student" / "Bo-B.ipynb")
    code = Notebook(folder / "instructor" / "solution.ipynb").source("find-a-rate")
    extras = "ann.History([1.0]).plot(); ann.datasets.mnist(); return 1 /"
    notebook.answer("find-a-rate", code.replace("return 1 /", extras))
    assert extras in notebook.source("find-a-rate")
    pair = [{"name": "Ann A"}, {"name": "Bo B"}]
    assert gradescope_scores(folder, tmp_path / "root", notebook, pair) == [3]


def test_nbgrader_gives_the_same_marks_and_fails_a_wrong_notebook(exam, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(exam / "instructor" / "nbgrader", tmp_path / "source" / "hw")

    def nbgrader(*arguments):
        run = [sys.executable, "-m", "nbgrader", *arguments]
        return subprocess.run(run, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    nbgrader("generate_assignment", "hw")
    work, source = (
        Notebook(tmp_path / stage / "hw" / "exam.ipynb") for stage in ["release", "source"]
    )
    assert "self.s.value * g" not in str(work) and "unseen" not in str(work)
    for cell, model in zip(work.cells, source.cells, strict=True):
        if (
            cell["metadata"].get("nbgrader", {}).get("solution")
            and "plot goes" not in model["source"]
        ):
            cell["source"] = with_slips(model["source"])
    hand_in(tmp_path, {"submitted/a/hw/exam.ipynb": work})
    assert "VALIDATION FAILED ON 2 CELL" in nbgrader("validate", "submitted/a/hw/exam.ipynb")
    nbgrader("autograde", "hw", "--Execute.timeout=600", "--Execute.startup_timeout=600")
    nbgrader("export")
    assert dict(zip(*table(tmp_path / "grades.csv"), strict=True))["score"] == "7.0"


def test_a_goal_with_large_data_runs_the_students_function(tmp_path):
    (tmp_path / "big.py").write_text(
        "from annlab.course import Goal\n"
        "def solution(x): return x.mean()\n"
        "exercise = Goal(title='', statement='', hints=[], name='f', starter=solution, "
        "solution=solution, problem=lambda rng: ({'x': rng.normal(size=(20_000, 50))}, 0), "
        "measure=lambda result, hidden: abs(result), measured='', at_most=1, mistakes={})"
    )
    examples = examples_of(read_exercise(tmp_path / "big.py", "big"))
    assert check_examples(lambda x: x.mean(), examples) and len(examples) < 50_000
    assert not check_examples(lambda x: 1 / 0, examples)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('    private_files=["unseen.csv"],\n', "", r"(?s)unseen\.csv.*private_files"),
        ('"points.csv", "loading.py"', '"../points.csv"', "not a file in its folder"),
    ],
)
def test_a_file_that_grading_would_lack_is_named_at_once(tmp_path, old, new, message):
    path = shutil.copytree(MINE, tmp_path / "mine") / "2-train-one.py"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(ValueError, match=message):
        command("assign", path, "--out", tmp_path / "hw")


def test_the_first_cell_replaces_a_strangers_package(site, tmp_path):
    """The stranger has our name and our version. The other needs are met by this machine's."""
    [wheel], python = site.glob("*.whl"), tmp_path / "env" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    [packages] = (tmp_path / "env").glob("lib/*/site-packages")
    info = f"annlab-{ann.__version__}.dist-info"
    hand_in(packages, {
        "annlab/__init__.py": "", "others.pth": Path(pytest.__file__).parents[1],
        f"{info}/METADATA": f"Name: annlab\nVersion: {ann.__version__}",
        f"{info}/RECORD": f"annlab/__init__.py,,\n{info}/METADATA,,\n{info}/RECORD,,",
    })  # fmt: skip

    def first_cell(name, *options):
        command("assign", "7.1", "--out", tmp_path / name, *options)
        code = Notebook(tmp_path / name / "student" / f"{name}.ipynb").cells[1]["source"]
        run = [python, "-c", f"{code}\nprint(ann.__file__, ann.MLP)"]
        return subprocess.run(run, cwd=tmp_path, capture_output=True, text=True)

    assert "Do not run `pip install annlab`" in first_cell("none").stderr
    assert "run this cell again" in first_cell("gone", "--install-from", tmp_path / "a.whl").stderr
    assert str(packages) in first_cell("first", "--install-from", wheel).stdout
    assert "Installing" not in first_cell("again", "--install-from", wheel).stdout
    with pytest.raises(ValueError, match="not an address"):
        command("assign", "7.1", "--out", tmp_path / "hw", "--install-from", "annlab")
