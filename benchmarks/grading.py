"""Grading one assignment with annlab and with nbgrader: `python -m benchmarks.grading`. Linux only.

Both grade one submission at a time. nbgrader's time to start is taken off, and annlab's is not.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from annlab.grader.assign import assign
from annlab.grader.files import write
from benchmarks.process import python
from benchmarks.report import print_table

EXERCISES = ["one-descent-step", "descent-update", "move-together", "find-a-rate", "stable-sigmoid"]
NBGRADER_CLASS = 10
GRADE = """
import sys
from pathlib import Path
from annlab.cli.instructor_commands import grade
grade(sys.argv[1:], standalone_mode=False)
print(Path("/proc/self/status").read_text())
"""


def submission(solved: str, number: int) -> str:
    """Every second student climbs the slope, and so earns 8 of the 9 points."""
    return solved.replace("theta - rate * g", f"theta {'-+'[number % 2]} rate * g  # {number}")


def check_totals(path: Path, column: str, size: int) -> None:
    with path.open(encoding="utf-8-sig", newline="") as file:
        totals = sorted(float(row[column]) for row in csv.DictReader(file))
    if totals != [8] * (size // 2) + [9] * (size // 2):
        raise RuntimeError(f"The totals in {path} are wrong: {totals}")


def with_annlab(folder: Path, size: int) -> tuple[float, float]:
    """Return the seconds per submission, and the grader's peak memory in MB."""
    solved = (folder / "instructor" / "solution.ipynb").read_text(encoding="utf-8")
    place, out = folder / f"class-{size}", folder / f"results-{size}"
    for number in range(size):
        write(place / f"s{number}.ipynb", submission(solved, number))
    write(roster := folder / "roster.csv", "\n".join(["login", *(f"s{n}" for n in range(size))]))
    start = time.perf_counter()
    printed = python(
        "-c",
        GRADE,
        str(folder),
        str(place),
        "--out",
        str(out),
        "--jobs",
        "1",
        "--roster",
        str(roster),
    )
    seconds = time.perf_counter() - start
    check_totals(out / "grades.csv", "total", size)
    return seconds / size, int(re.findall(r"VmHWM:\s*(\d+)", printed)[0]) / 1024


def with_nbgrader(folder: Path, size: int) -> float:
    course = folder / "course"
    shutil.copytree(folder / "instructor" / "nbgrader", course / "source" / "hw")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "OPENBLAS_NUM_THREADS": "1"}

    def nbgrader(*arguments: str) -> float:
        command, start = [sys.executable, "-m", "nbgrader", *arguments], time.perf_counter()
        subprocess.run(command, cwd=course, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start

    nbgrader("generate_assignment", "hw")
    source, work = (
        json.loads((course / stage / "hw" / "hw.ipynb").read_bytes())
        for stage in ["source", "release"]
    )
    for cell, model in zip(work["cells"], source["cells"], strict=True):
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = model["source"]
    for n in range(size):
        write(course / "submitted" / f"s{n}" / "hw" / "hw.ipynb", submission(json.dumps(work), n))
    seconds = nbgrader("autograde", "hw") - nbgrader("--version")
    nbgrader("export")
    check_totals(course / "grades.csv", "score", size)
    return seconds / size


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "hw")
        assign(EXERCISES, folder)
        ours = {100: with_annlab(folder, 100)}
        theirs = with_nbgrader(folder, NBGRADER_CLASS)
        ours[1000] = with_annlab(folder, 1000)
    rows = [[f"nbgrader {version('nbgrader')}", str(NBGRADER_CLASS), f"{theirs:.2f}", "1", ""]]
    for size, (seconds, memory) in ours.items():
        rows.append(
            ["annlab", str(size), f"{seconds:.2f}", f"{theirs / seconds:.1f}", f"{memory:.0f}"]
        )
    header = ["grader", "submissions", "seconds each", "times faster", "grader's peak MB"]
    print_table(f"Grading, at a load average of {os.getloadavg()[1]:.0f}", header, rows)


if __name__ == "__main__":
    main()
