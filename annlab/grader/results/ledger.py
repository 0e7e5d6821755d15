"""Looking after the folder of results, so that a run never loses an earlier one or an edit."""

import itertools
from pathlib import Path

from annlab.grader.assignments.assignment import Assignment
from annlab.grader.files import digest, read_json, write, write_json
from annlab.grader.sheets import read_sheet

LEDGER = ".annlab-results.json"


def check_folder(out: Path, assignment: Assignment) -> None:
    """Make sure that a folder is free for these results, or holds earlier ones."""
    if (out / LEDGER).exists():
        if read_json(out / LEDGER)["assignment"] != assignment.stamp():
            raise ValueError(f"{out} holds another assignment's results. Name a new folder.")
    elif any(not path.name.startswith(".") for path in out.glob("*")):
        raise ValueError(f"{out} holds files that annlab did not write. Name a new folder.")


def claim_folder(out: Path, assignment: Assignment) -> None:
    if not (out / LEDGER).exists():
        write_json(out / LEDGER, {"assignment": assignment.stamp()})


def dropped_students(out: Path, students: set[str]) -> list[str]:
    """Return a warning if the last run had students whom this one lacks."""
    path = out / "grades.csv"
    if not path.exists() or digest(path.read_bytes()) != read_json(out / LEDGER).get(path.name):
        return []  # An edited table is kept, so nothing drops out of it.
    dropped = [student for student, *_ in read_sheet(path)[1:] if student not in students]
    if not dropped:
        return []
    names = "; ".join(dropped[:3]) + f" and {len(dropped) - 3} more" * (len(dropped) > 3)
    return [
        f"The grades no longer include {names}, as a run covers only the submissions that it is "
        "given. To add late work, put it with the rest, and grade them all again."
    ]


def write_tables(out: Path, tables: dict[str, str]) -> list[str]:
    """Write the tables, and return a warning for each that had been edited and was set aside."""
    ledger, warnings = read_json(out / LEDGER), []
    for name, text in tables.items():
        path = out / name
        if path.exists() and digest(path.read_bytes()) not in (ledger.get(name), digest(text)):
            names = (path.with_stem(f"{path.stem}-edited-{n}") for n in itertools.count(1))
            kept = path.rename(next(other for other in names if not other.exists()))
            warnings.append(f"Your edited {name} is now {kept.name}. Only marks.csv is counted.")
        write(path, text)
        ledger[name] = digest(text)
        write_json(out / LEDGER, ledger)
    return warnings
