"""The autograder to upload to Gradescope, and the program that it runs there."""

import contextlib
import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.packing import FOR_AUTHORS, library_files, read_folder, zipped
from annlab.grader.assignments.assignment import Assignment, load_assignment
from annlab.grader.assignments.roster import Roster, Student
from annlab.grader.files import write
from annlab.grader.results.scores import score_work
from annlab.grader.sandbox.answers import Plan
from annlab.grader.sandbox.bubblewrap import Limits, NoSandboxError, Sandbox
from annlab.grader.sandbox.judge import Judge
from annlab.grader.submissions.downloads import ReviewError, Submission, is_clutter, open_files
from annlab.grader.submissions.work import read_work

NOBODY = 65534
NEEDED = "ipython matplotlib contourpy tqdm beautifulsoup4 nbformat"
# An answer that imports one of these must work there if it works here.
USUAL = {"pandas": "pandas", "scipy": "scipy", "sklearn": "scikit-learn", "seaborn": "seaborn"}
PACKAGES = " ".join([NEEDED, *(name for module, name in USUAL.items() if find_spec(module))])
# NumPy is pinned because the students' numbers are drawn again from their seeds.
SETUP = f"""#!/usr/bin/env bash
set -euo pipefail
python=python3
apt-get update
apt-get install -y bubblewrap python3 python3-venv
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3.11
    apt-get install -y python3.11 python3.11-venv
fi
$python -m venv /autograder/venv
/autograder/venv/bin/pip install 'numpy<={np.__version__}' {PACKAGES}
"""
RUN = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
PYTHONPATH="$PWD/source" exec venv/bin/python -P -m annlab.grader.exports.gradescope "$PWD"
"""


def autograder(instructor: Path) -> bytes:
    """Return a zip of the instructor's folder, and of as much of annlab as checks can use."""
    files = library_files(without=FOR_AUTHORS - {"mnist.npz"}) | read_folder(
        instructor, "instructor/"
    )
    return zipped(files | {"setup.sh": SETUP.encode(), "run_autograder": RUN.encode()})


def confinement(root: Path) -> Sandbox:
    """Use bubblewrap if the container allows it, or else a user who can read nothing private."""
    private = [root / "source" / "instructor", root / "results", root / "submission"]
    try:
        sandbox = Sandbox(Limits(), private)
        with sandbox.worker():
            return sandbox
    except NoSandboxError:
        if sys.platform == "win32" or os.geteuid():
            raise
    for path in [*private, *root.glob("*.zip")]:
        path.chmod(0o700)
    return Sandbox(Limits(), None, user=NOBODY)


def report(
    assignment: Assignment, submission: Submission, team: list[Student], sandbox: Sandbox
) -> dict[str, Any]:
    try:
        work = read_work(assignment, submission, Roster(assignment.students), team)
        with contextlib.closing(Judge(assignment, sandbox.limits)) as judge:
            scores = score_work(Plan(assignment), work, sandbox, judge)
    except ReviewError as error:
        # Gradescope requires a score, but the student reads this at once and can try again.
        return {"score": 0, "output": f"This needs review: {error}. Mend that, and submit again."}
    tests = []
    for number, exercise in enumerate(assignment.exercises, 1):
        score = scores[exercise.id]
        lines = [*score.explanation(), score.note]
        if score.points is None:
            lines = ["To be marked by hand:", score.text_for_sheet, *lines]
        is_extra = exercise.bonus or exercise.kind == "explain"
        tests.append({
            "name": exercise.title, "number": str(number), "score": score.points or 0,
            "max_score": 0 if is_extra else exercise.points, "output": "\n".join(lines).strip(),
        })  # fmt: skip
    return {"tests": tests, "visibility": "after_published"}


def main(root: Path) -> None:
    assignment = load_assignment(root / "source" / "instructor")
    (root / "results").mkdir(exist_ok=True)
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    roster = Roster(assignment.students)
    members = [
        Student(
            user.get("name") or "", [str(user[key]) for key in ["email", "sid"] if user.get(key)]
        )
        for user in users
    ]
    team = [student for member in members for student in roster.same_as(member)]
    with open_files(root / "submission") as files:
        submission = Submission("", files={p: f for p, f in files.items() if not is_clutter(p)})
        results = report(assignment, submission, team, confinement(root))
    write(root / "results" / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
