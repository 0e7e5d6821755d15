import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.grader.classroom import Notebook, command, hand_in, needs_sandbox, solved, table


@needs_sandbox
def test_the_gradescope_autograder_runs_as_gradescope_lays_it_out(homework, tmp_path):
    with zipfile.ZipFile(homework / "instructor" / "gradescope.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(tmp_path / "source")
    subprocess.run(["bash", "-n", tmp_path / "source" / "setup.sh"], check=True)
    (tmp_path / "venv").symlink_to(sys.prefix)  # In place of setup.sh, which needs the network.
    shutil.copy(tmp_path / "source" / "run_autograder", tmp_path)
    users = {"users": [{"email": "a@x.test", "id": 1, "name": "A"}]}
    (tmp_path / "submission_metadata.json").write_text(json.dumps(users))

    def results(notebook):
        hand_in(tmp_path / "submission", {"week-3.ipynb": notebook})
        subprocess.run(["bash", tmp_path / "run_autograder"], check=True)
        return json.loads((tmp_path / "results" / "results.json").read_bytes())

    tests = results(solved(homework).edit("descent-update", "theta - ", "theta + "))["tests"]
    assert [(t["score"], t["max_score"]) for t in tests] == [(1, 1), (0, 1), (2, 2), (1, 1), (3, 3)]
    assert "This climbs" in tests[1]["output"]
    assert "not valid JSON" in results("broken")["output"]


def test_the_real_nbgrader_releases_and_grades_the_source_notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # For alembic.
    folder, course = tmp_path / "hw", tmp_path / "course"
    command("assign", 7, Path(__file__).with_name("own") / "2-two-steps.py", "--out", folder)
    shutil.copytree(folder / "instructor" / "nbgrader", course / "source" / "hw")

    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=course, check=True)

    nbgrader("generate_assignment", "hw")
    work = Notebook(course / "release" / "hw" / "hw.ipynb")
    for hidden in ["theta - rate * g", "1 / curvature", "update(update(", "nearly flat stretch"]:
        assert hidden not in str(work)
    assert "b = b - rate * np.mean(2 * (w * x + b - y))" in str(work)
    source = Notebook(course / "source" / "hw" / "hw.ipynb")
    for cell, model in zip(work.cells, source.cells, strict=True):
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = model["source"].replace("1 / curvature", "3 / curvature")
    hand_in(course, {"submitted/a/hw/hw.ipynb": work})
    nbgrader("autograde", "hw", "--Execute.timeout=600", "--Execute.startup_timeout=600")
    nbgrader("export")
    row = dict(zip(*table(course / "grades.csv"), strict=True))
    assert (row["score"], row["max_score"]) == ("7.0", "11.0")  # Less the goal and the words.
