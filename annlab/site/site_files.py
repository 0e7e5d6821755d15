"""All that a site holds besides its pages: scripts, Python, notebooks and the wheel."""

import json
from pathlib import Path

from annlab._support.locations import ASSETS
from annlab._support.packing import Files, read_folder, zipped
from annlab.course import catalog
from annlab.site.book import Book
from annlab.site.bundles import package_for_browser, wheel
from annlab.site.hosting import wheel_name
from annlab.site.notebooks import notebook_files
from annlab.site.sources import Page


def site_files(book: Book, cache: Path) -> Files:
    tasks = {page.name.rpartition("/")[2]: tasks_of(book, page) for page in book.pages}
    files = read_folder(ASSETS / "site", "assets/") | {
        "assets/annlab.zip": package_for_browser(book),
        "assets/contents.json": json.dumps(tasks).encode(),
        wheel_name(book): wheel(book, cache),
        ".nojekyll": b"",
    }
    for page in book.pages:
        own = notebook_files(book, page)
        files |= {f"notebooks/{name}": content for name, content in own.items()}
        if len(own) > 1:
            files[f"notebooks/{page.name}.zip"] = zipped(own)
    if book.settings.github:  # Binder installs what these list.
        files["requirements.txt"] = f"./{wheel_name(book)}\n".encode()
        files["runtime.txt"] = b"python-3.12\n"
    return files


def tasks_of(book: Book, page: Page) -> list[str]:
    """Return the ids of all that a reader can complete on a page."""
    chapter = page.chapter or 0
    questions = catalog.quiz(chapter, book.folder) if page.has("quiz") else []
    exercises = catalog.exercises(chapter, book.folder) if page.has("exercises") else []
    return [question.id for question in questions] + [exercise.id for exercise in exercises]
