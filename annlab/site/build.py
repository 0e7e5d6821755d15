"""Building the site: run what changed, write the pages, and hand them to Jupyter Book."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import platformdirs
import yaml
from filelock import FileLock
from tqdm import tqdm

from annlab._support.ipynb import notebook_text
from annlab._support.locations import ASSETS, BOOK, IN_CHECKOUT, ROOT
from annlab.course import catalog
from annlab.site.bundles import offline_worker, package_for_browser
from annlab.site.execution import Execution, execute, recall
from annlab.site.folders import Files, mirror, read_folder
from annlab.site.indexes import unknown_terms
from annlab.site.notebooks import NotebookWriter
from annlab.site.pages import PageWriter
from annlab.site.sources import BookError, Page, read_book, read_contents

WORKSHOP = ROOT / "_build" if IN_CHECKOUT else platformdirs.user_cache_path("annlab")
JUPYTER_BOOK = [sys.executable, "-Xutf8", "-c", "from jupyter_book.cli.main import main; main()"]


def build(workshop: Path = WORKSHOP, source: Path = BOOK, solutions: bool = True) -> Path:
    """Bring the site up to date, and return its folder."""
    book = read_book(source)
    if unknown := unknown_terms(book):
        raise BookError("These terms are not in the glossary:\n" + "\n".join(unknown))
    return build_pages(book, read_contents(source), workshop, solutions=solutions)


def build_pages(
    book: list[Page],
    contents: dict[str, Any],
    workshop: Path,
    alone: bool = False,
    solutions: bool = True,
) -> Path:
    """Build these pages. If they stand `alone`, links to the rest of the book may lead nowhere."""
    if not (ASSETS / "site").is_dir():
        raise BookError(
            "The browser's scripts are not built. Run `make book`, or reinstall annlab."
        )
    workshop.mkdir(parents=True, exist_ok=True)
    with FileLock(workshop / "lock"):
        executions = run_pages(book, workshop / "runs")
        workshop = workshop if solutions else workshop / "without-solutions"
        sources = {
            "_toc.yml": yaml.safe_dump(contents).encode(),
            "_config.yml": (ROOT / "_config.yml").read_bytes(),
        } | read_folder(BOOK / "_templates", "_templates/")
        extras = read_folder(ASSETS / "site", "assets/")
        extras |= {"assets/annlab.zip": package_for_browser(solutions), ".nojekyll": b""}
        extras["assets/contents.json"] = json.dumps({p.name: tasks_of(p) for p in book}).encode()
        for page in book:
            writer = PageWriter(page, book, executions[page.name], solutions)
            sources[f"{page.name}.ipynb"] = notebook_text(writer.cells()).encode()
            notebook = notebook_text(NotebookWriter(page, book, solutions).cells()).encode()
            extras |= writer.files | {f"notebooks/{page.name}.ipynb": notebook}
        files = typeset(sources, workshop, alone) | extras
        mirror(files | offline_worker(files), workshop / "site")
    return workshop / "site"


def run_pages(book: list[Page], cache: Path) -> dict[str, Execution]:
    done = {page.name: last for page in book if (last := recall(page, cache))}
    stale = [page for page in book if page.name not in done]
    print(f"{len(stale)} of {len(book)} pages need to be run.", flush=True)
    workers = min(os.cpu_count() or 1, 6)
    with (
        ThreadPoolExecutor(workers) as pool,
        tqdm(total=len(stale), disable=None if stale else True) as bar,
    ):
        # The later chapters train for longest, so they start first.
        running = {pool.submit(execute, page, cache): page.name for page in reversed(stale)}
        try:
            for future in as_completed(running):
                done[running[future]] = future.result()
                bar.write(f"  {running[future]} ran in {future.result().seconds:.0f} s")
                sys.stdout.flush()
                bar.update()
        finally:
            pool.shutdown(cancel_futures=True)
    return done


def typeset(sources: Files, workshop: Path, alone: bool) -> Files:
    """Run Jupyter Book, unless its last run had these very sources, and return what it made."""
    source, html, finished = workshop / "source", workshop / "_build" / "html", workshop / "typeset"
    if mirror(sources, source) or not finished.exists() or not html.exists():
        print("Typesetting the pages.", flush=True)
        finished.unlink(missing_ok=True)
        command = [*JUPYTER_BOOK, "build", str(source), "--path-output", str(workshop), "-q"]
        command += [] if alone else ["--warningiserror"]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        if result.returncode:
            shutil.rmtree(workshop / "_build", ignore_errors=True)
            warning = re.search(r"SphinxWarning: (.*)", result.stderr)
            raise BookError(f"Jupyter Book failed.\n{warning[1] if warning else result.stderr}")
        finished.touch()
    unwanted = (".map", ".buildinfo", ".po", ".mo")
    return {name: data for name, data in read_folder(html).items() if not name.endswith(unwanted)}


def tasks_of(page: Page) -> list[str]:
    """Return the ids of all that a reader can complete on a page."""
    kinds, chapter = {block.kind for block in page.blocks}, page.chapter or 0
    questions = catalog.quiz(chapter) if "quiz" in kinds else []
    exercises = catalog.exercises(chapter) if "exercises" in kinds else []
    return [question.id for question in questions] + [exercise.id for exercise in exercises]
