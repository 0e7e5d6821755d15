"""Giving an instructor the book's sources, to make an edition of their own."""

import shutil
import tempfile
from pathlib import Path

from annlab._support.locations import BOOK


def start_edition(folder: Path) -> None:
    if taken := [name for name in ("book", "_config.yml") if (folder / name).exists()]:
        raise FileExistsError(
            f"{folder / taken[0]} exists, and is never replaced. Name a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as draft:
        # Only the contents are copied, as an installed package's files may be read-only.
        for path in [*BOOK.rglob("*"), BOOK.parent / "_config.yml"]:
            if path.is_file() and "__pycache__" not in path.parts:
                copy = Path(draft, path.relative_to(BOOK.parent))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
        for name in ("book", "_config.yml"):
            Path(draft, name).rename(folder / name)
