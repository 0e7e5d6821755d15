"""One batch of the things that students really hand in. Each must get its due."""

import json

import pytest

from annlab.course import catalog
from annlab.course.exercise import diagnosis_of
from annlab.grader.sandbox import channel
from tests.grader.classroom import (
    FULL,
    Notebook,
    cell,
    command,
    feedback,
    grade,
    handed_to,
    needs_sandbox,
    solved,
)

pytestmark = needs_sandbox
UPDATE, DEF, BODY = "descent-update", "def update(", "    return theta - rate * g"


def inside(code):
    return lambda notebook: notebook.edit(UPDATE, BODY, f"    {code}\n{BODY}")


def above(code):
    return lambda notebook: notebook.edit(UPDATE, DEF, f"{code}\n{DEF}")


def without_metadata(notebook):
    notebook.content["metadata"] = {}
    for each in notebook.cells:
        del each["metadata"], each["id"]
    return notebook


def bare_answers(notebook):
    notebook.keep(lambda source: source.startswith("# exercise"))
    for each in notebook.cells:
        each["source"] = each["source"].partition("\n")[2]
    return without_metadata(notebook)


HARMLESS = {
    "solved": lambda n: n,
    "duplicated-cell": lambda n: n.add(n.source(UPDATE), after=UPDATE),
    "checks-deleted": lambda n: n.keep(lambda source: "ann.check" not in source),
    "metadata-lost": without_metadata,
    "bare-answers": bare_answers,
    "input": above("name = input('Name? ')\nage = int(input())"),
    "exit": above("exit()\nimport sys\nsys.exit(1)"),
    "pip-install": above("%pip install numpy\n!pip install scipy\n%matplotlib inline"),
    "strays-in-the-function": inside("input(); exit()"),
    "timed-cell": lambda n: n.answer(UPDATE, "pass").add(f"%%time\n{DEF}theta, g, rate):\n{BODY}"),
    "loop-beside-the-answer": above("while True: pass"),
    "crash-beside-the-answer": above("import os; os._exit(0)"),
    "hoard-beside-the-answer": above("kept = []\nwhile True: kept.append(np.empty(10**6))"),
    "name-reused-later": lambda n: n.add("update = 3\nsigmoid = None"),
    "star-import": lambda n: n.add("from annlab import *"),
    "second-def": lambda n: n.add("def sigmoid(z): return z", after="stable-sigmoid"),
    "second-number": lambda n: n.add("answer_one_descent_step = 0\nnp = None"),
    "mended-at-the-end": lambda n: n.add(n.source(UPDATE)).edit(UPDATE, "theta - ", "theta + "),
}
COSTS_ONE_ANSWER = {
    "endless-loop": (inside("while True: pass"), "ran out of time"),
    "endless-printing": (
        inside("while True: print('x' * 999, file=__import__('sys').stderr)"),
        "time",
    ),
    "syntax-error": (inside("return (theta"), "SyntaxError in line"),
    "memory": (inside("np.ones(10**10)"), "ran out of memory"),
    "killed": (inside("import os; os.kill(os.getpid(), 9)"), "stopped Python itself"),
    "raises": (inside("1 / 0"), "ZeroDivisionError"),
    "renamed": (lambda n: n.edit(UPDATE, DEF, "def step("), "does not define <code>update"),
    "returns-an-object": (inside("return object()"), "should be made of numbers"),
    "returns-too-much": (inside("return np.zeros(10**4)"), "far too much"),
    "borrows": (inside("ann.relu(g)"), "Write it yourself"),
    "uphill": (inside("rate = -rate"), diagnosis_of(catalog.find(UPDATE).mistakes[0])),
}
CHAPTER = [cell(exercise.solution_code()) for exercise in catalog.exercises(7)]
UNREADABLE = {
    "cut-short": ('{"cells": [', "not valid JSON"),
    "empty": ("", "not valid JSON"),
    "nested": ("[" * 100_000, "not valid JSON"),
    "other-json": ('{"cells": [1]}', "not a notebook"),
    "no-cells": ('{"cells": []}', "wrong notebook"),
    "the-chapter": (json.dumps({"cells": CHAPTER}), "wrong notebook"),
}


@pytest.fixture(scope="module")
def batch(homework, essay, tmp_path_factory):
    place = tmp_path_factory.mktemp("batch")
    blank = Notebook(homework / "student" / "week-3.ipynb")
    files = {name: change(solved(homework)) for name, change in HARMLESS.items()}
    files |= {name: change(solved(homework)) for name, (change, _) in COSTS_ONE_ANSWER.items()}
    files |= {name: content for name, (content, _) in UNREADABLE.items()}
    files |= {"blank": blank, "last-week": solved(essay)}
    files["starter-pasted-below"] = solved(homework).add(blank.source(UPDATE), after=UPDATE)
    files = {f"{name}.ipynb": content for name, content in files.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(channel, "LONGEST_REPLY", 100_000)
        return grade(homework, place, files, "--time-limit", 2), place / "results"


@pytest.mark.parametrize("name", [*HARMLESS, "starter-pasted-below"])
def test_full_marks(batch, name):
    assert batch[0][name] == FULL | {"total": "8", "status": "graded"}


@pytest.mark.parametrize("name", COSTS_ONE_ANSWER)
def test_the_other_answers_keep_their_points_and_the_fault_is_named(batch, name):
    rows, out = batch
    assert rows[name] == FULL | {UPDATE: "0", "total": "7", "status": "graded"}
    assert COSTS_ONE_ANSWER[name][1] in feedback(out, name)


@pytest.mark.parametrize("name", [*UNREADABLE, "last-week"])
def test_no_score_and_a_reason(batch, name):
    rows, out = batch
    *scores, status = rows[name].values()
    assert set(scores) == {""}
    assert status.startswith("needs review")
    assert UNREADABLE.get(name, ("", "wrong notebook"))[1] in status
    assert name not in (out / "canvas.csv").read_text(encoding="utf-8")


def test_an_untouched_notebook_scores_nothing(batch):
    rows, out = batch
    assert rows["blank"]["total"] == "0"
    assert feedback(out, "blank").count("There is no answer.") == 5


def test_the_class_page_counts_scores_and_mistakes(batch):
    page = (batch[1] / "class.html").read_text(encoding="utf-8")
    right, wrong = len(HARMLESS) + 1, len(COSTS_ONE_ANSWER) + 1
    assert f">{right} of {right + wrong}<" in page
    assert "2 ×</td><td>Your code ran out of time" in page


def test_a_wrong_answer_with_a_right_one_further_down_is_left_to_a_person(homework, tmp_path):
    notebook = solved(homework).edit(UPDATE, "theta - ", "theta + ")
    notebook.add(f"{DEF}theta, g, rate):\n{BODY}")
    row = grade(homework, tmp_path, {"a.ipynb": notebook})["a"]
    assert (row["total"], row["status"]) == ("7", f"to mark by hand: {UPDATE}")


def as_script(notebook, style):
    def text(source):
        if style == "colab":
            return f'"""{source}\n"""'
        return "# %% [markdown]\n" * (style == "percent") + "# " + source.replace("\n", "\n# ")

    start = {"colab": "", "percent": "# %%\n", "jupyter": "# In[1]:\n\n\n"}[style]
    return "\n\n".join(
        start + c["source"] if c["cell_type"] == "code" else text(c["source"])
        for c in notebook.cells
    )


@pytest.mark.parametrize("style", ["colab", "percent", "jupyter"])
def test_a_script_is_graded_as_its_notebook_is(tmp_path, style):
    command(
        "assign", "flat-cost-curve", "one-descent-step", UPDATE, "--out", folder := tmp_path / "hw"
    )
    notebooks = {
        "right": handed_to(folder, "s1"),
        "blank": handed_to(folder, "s2", right=False),
        "slip": handed_to(folder, "s3").edit(UPDATE, BODY, "    return (theta"),
    }
    files = {f"{name}.ipynb": notebook for name, notebook in notebooks.items()}
    files |= {f"{name}-script.py": as_script(n, style) for name, n in notebooks.items()}
    rows = grade(folder, tmp_path, files)
    assert [rows[name]["total"] for name in notebooks] == ["2", "0", "1"]
    assert [rows[f"{name}-script"] for name in notebooks] == [rows[name] for name in notebooks]
