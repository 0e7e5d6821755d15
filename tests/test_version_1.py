"""What annlab 0.1.0 wrote for its users still opens and runs."""

import ast
import json
import pkgutil
import re
import zipfile
from pathlib import Path

import matplotlib
import pytest

from annlab.course import catalog
from tests.grader.classroom import command, feedback, grades, needs_sandbox

STORED = Path(__file__).with_name("version_1")


def code_cells(notebook):
    cells = json.loads(notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@pytest.fixture
def course(tmp_path):
    """An assignment, two submissions, and their results with a mark given by hand."""
    zipfile.ZipFile(STORED / "course.zip").extractall(tmp_path)
    return tmp_path


@needs_sandbox
def test_an_assignment_is_graded_again_into_its_results(course):
    before = grades(course / "results")
    output = command("grade", course / "week", course / "in", "--out", course / "results")
    assert grades(course / "results") == before and before["a"]["total"] == "10.5"
    assert "Half of it." in feedback(course / "results", "a") and "edited" not in output


def test_a_homework_notebook_checks_its_answers(course, capsys):
    names = {}
    for source in code_cells((course / "in" / "a.ipynb").read_bytes()):
        exec(source, names)
    verdicts = capsys.readouterr().out.splitlines()
    assert len(verdicts) == 6
    assert all(
        re.match("Correct|Goal reached|That is a|This could", verdict) for verdict in verdicts
    )


def test_every_name_that_a_notebook_uses_is_still_there():
    with zipfile.ZipFile(STORED / "notebooks.zip") as archive:
        code = "\n".join(c for name in archive.namelist() for c in code_cells(archive.read(name)))
    imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
    names = {f"{n.module}:{a.name}" for n in imports for a in n.names if "annlab" in n.module}
    names |= {f"annlab:{name}" for name in re.findall(r"\bann\.(\w+(?:\.\w+)*)", code)}
    assert len(names) > 80 and None not in map(pkgutil.resolve_name, names)
    assert all(map(catalog.find, re.findall(r'ann\.check\("([\w-]+)"', code)))


@pytest.mark.parametrize(
    "name", ["08-backpropagation", "11-the-training-loop", "19-your-own-project"]
)
def test_a_notebook_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    names = {"__name__": "__main__"}
    with zipfile.ZipFile(STORED / "notebooks.zip") as archive, matplotlib.rc_context():
        cells = code_cells(archive.read(f"{name}.ipynb"))
        # The exercises come after the quiz, and their starters are meant to fail.
        for source in cells[: next(i for i, c in enumerate(cells) if "ann.quiz" in c) + 1]:
            exec(source, names)
    assert names["prose"]("⟦…⟧ of them", "-3").data == "−3 of them"


@needs_sandbox
def test_late_work_joins_results_whose_submissions_are_gone(course):
    before, late = grades(course / "results"), (course / "in" / "b.ipynb")
    command("grade", course / "week", late, "--out", course / "results")
    assert grades(course / "results") == before
    assert "Half of it." in feedback(course / "results", "a")
    command("gradebook", course / "results", "--out", course / "term.csv")
    assert "10.5" in (course / "term.csv").read_text(encoding="utf-8")
