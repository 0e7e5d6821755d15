"""Looking after the folder of results, so that a run never loses an earlier one or an edit."""

import itertools
from pathlib import Path

from filelock import FileLock

from annlab.grader.files import digest, read_json, write, write_json

LEDGER = ".annlab-results.json"


def check_folder(out: Path, stamp: str) -> None:
    """Make sure that a folder is free for these results, or holds earlier ones."""
    if (out / LEDGER).exists():
        if read_json(out / LEDGER)["assignment"] != stamp:
            raise ValueError(f"{out} holds another assignment's results. Name a new folder.")
    elif any(not path.name.startswith(".") for path in out.glob("*")):
        raise ValueError(f"{out} holds files that annlab did not write. Name a new folder.")


def locked(out: Path) -> FileLock:
    """Grading and marking may run at the same time, and both write the marks and the tables."""
    return FileLock(out / ".lock")


def claim_folder(out: Path, stamp: str) -> None:
    if not (out / LEDGER).exists():
        write_json(out / LEDGER, {"assignment": stamp})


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
