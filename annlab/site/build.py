"""Running `jupyter-book build` for annlab's own commands. `extension.py` does the work."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs

from annlab._support.locations import PACKAGE, current_book
from annlab.site.book import read_settings
from annlab.site.sources import BookError

JUPYTER_BOOK = [sys.executable, "-Xutf8", "-c", "from jupyter_book.cli.main import main; main()"]
SOLUTIONS = "ANNLAB_SOLUTIONS"  # "yes" or "no". Jupyter Book's command cannot pass an option on.


def workshop_of(book: Path) -> Path:
    """Return where a book's build keeps its work. That is never inside an installed package."""
    is_installed = book.parent.resolve() == PACKAGE.resolve()
    return (platformdirs.user_cache_path("annlab") if is_installed else book.parent) / "_build"


def build(book: Path | None = None, solutions: bool | None = None) -> Path:
    """Bring the site up to date, and return its folder. `solutions` overrules `_config.yml`."""
    book = book or current_book()
    usual, home = read_settings(book).solutions, workshop_of(book).parent
    if solutions not in (None, usual):
        home = workshop_of(book) / ("with-solutions" if solutions else "without-solutions")
    chosen = "yes" if (usual if solutions is None else solutions) else "no"
    return jupyter_book(book, home, environment={SOLUTIONS: chosen})


def jupyter_book(book: Path, home: Path, *options: str, environment: dict[str, str]) -> Path:
    command = [*JUPYTER_BOOK, "build", str(book), "--config", str(book.parent / "_config.yml")]
    command += ["--path-output", str(home), "--quiet", "--warningiserror", "--keep-going", *options]
    if subprocess.call(command, stdout=subprocess.DEVNULL, env=os.environ | environment):
        raise BookError("The book was not built. The reasons are above.")
    return home / "_build" / "html"
