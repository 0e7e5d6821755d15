"""Making submissions, and reading what grading wrote."""

import csv
import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from annlab.cli import instructor_commands
from annlab.grader.assignments.assignment import EVERYONE, load_assignment
from annlab.grader.assignments.sections import answer_code

needs_sandbox = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")

IDS = ["one-descent-step", "descent-update", "stable-sigmoid", "largest-safe-rate", "find-a-rate"]
FULL = dict(zip(IDS, ["1", "1", "2", "1", "3"], strict=True))


def cell(source, kind="code"):
    return {"cell_type": kind, "metadata": {}, "source": source}


class Notebook:
    def __init__(self, path):
        self.content = json.loads(path.read_bytes())
        self.cells = self.content["cells"]
        for each in self.cells:
            each["source"] = "".join(each["source"])

    def index(self, id):
        marker = f"# exercise: {id}\n"
        return next(i for i, each in enumerate(self.cells) if each["source"].startswith(marker))

    def source(self, id):
        return self.cells[self.index(id)]["source"]

    def answer(self, id, code):
        self.cells[self.index(id)]["source"] = f"# exercise: {id}\n{code}"
        return self

    def edit(self, id, old, new):
        assert old in self.source(id)
        self.cells[self.index(id)]["source"] = self.source(id).replace(old, new)
        return self

    def add(self, code, after=None, kind="code"):
        self.cells.insert(self.index(after) + 1 if after else len(self.cells), cell(code, kind))
        return self

    def keep(self, wanted):
        self.cells[:] = [each for each in self.cells if wanted(each["source"])]
        return self

    def __str__(self):
        return json.dumps(self.content)


def solved(folder):
    return Notebook(folder / "instructor" / "solution.ipynb")


def hand_in(place, files):
    """Write files into a folder, or into a zip if the place's name ends that way."""
    if place.suffix == ".zip":
        with zipfile.ZipFile(place, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, str(content))
        return place
    for name, content in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(str(content), encoding="utf-8")
    return place


def command(name, *arguments):
    result = CliRunner().invoke(
        getattr(instructor_commands, name), list(map(str, arguments)), catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.output


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def grades(out):
    header, *rows = table(out / "grades.csv")
    return {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}


def grade(folder, place, files, *options):
    """Grade these files with the command, into place/results. Return the rows by student."""
    command("grade", folder, hand_in(place / "in", files), "--out", place / "results", *options)
    return grades(place / "results")


def feedback(out, name):
    return (out / "feedback" / f"{name}.html").read_text(encoding="utf-8")


def visible_checks(notebook):
    """Run a notebook as Jupyter would, and return whether each check passed."""
    names, passed = {"__name__": "__main__"}, []
    for source in (cell["source"] for cell in notebook.cells if cell["cell_type"] == "code"):
        *before, last = source.splitlines()
        is_check = last.startswith(("ann.check(", "check_examples("))
        exec("\n".join(before) if is_check else source, names)
        passed += [bool(eval(last, names))] if is_check else []
    return passed


def handed_to(folder, typed, right=True):
    """Return the handout as a student with this id would fill it in."""
    assignment = load_assignment(folder)
    [path] = (folder / ("everyone" if assignment.students else "student")).iterdir()
    notebook = Notebook(path)
    for each in notebook.cells:
        each["source"] = each["source"].replace('student_id = ""', f'student_id = "{typed}"')
    for exercise in assignment.exercises if right else []:
        seed = assignment.numbers_seed(exercise, EVERYONE, typed)
        notebook.cells[notebook.index(exercise.id)]["source"] = answer_code(
            assignment, exercise, seed
        )
    return notebook
