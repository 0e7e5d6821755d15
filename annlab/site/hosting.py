"""Links that depend on where the book is published: Colab, Binder and the wheel."""

import hashlib
from functools import cache
from html import escape
from importlib.metadata import version
from pathlib import Path

from annlab import __version__
from annlab._support.installing import install_code
from annlab._support.locations import BOOK, IN_CHECKOUT
from annlab.course import catalog
from annlab.site.book import Book, read_settings
from annlab.site.links import attachments, from_page
from annlab.site.sources import Page

BRANCH = "gh-pages"  # The workflow puts the built site, notebooks included, on this branch.


def course_files(book: Book) -> dict[str, Path]:
    """Return the exercises and quizzes that go with a book, by their paths inside it.

    Those of annlab's that it has dropped are among them, since others may build on them. An
    instructor's own are left out until their chapter is in the contents.
    """
    chapters = [page.chapter for page in book.pages if page.chapter]
    own = [path for chapter in chapters for path in catalog.files(chapter, book.folder)]
    ids = set(map(catalog.id_of, own))
    spare = [path for path in catalog.files(book=BOOK) if catalog.id_of(path) not in ids]
    quizzes = [catalog.quiz_file(chapter, book.folder) for chapter in chapters]
    files = {f"exercises/00/{catalog.id_of(path)}.py": path for path in spare}
    return files | {p.relative_to(book.folder).as_posix(): p for p in own + quizzes if p.exists()}


def is_as_shipped(book: Book) -> bool:
    return book.folder.resolve() == BOOK.resolve() and book.settings == read_settings(BOOK)


@cache
def wheel_version(book: Book) -> str:
    """An edition's wheel has a version of its own, or pip would take it for installed."""
    if is_as_shipped(book):
        return __version__ if IN_CHECKOUT else version("annlab")
    contents = [name.encode() + path.read_bytes() for name, path in course_files(book).items()]
    label = hashlib.sha256(b"".join(contents) + bytes([book.settings.solutions])).hexdigest()
    return f"{__version__}+e{label[:7]}"


def wheel_name(book: Book) -> str:
    return f"annlab-{wheel_version(book)}-py3-none-any.whl"


def launch_links(book: Book, page: Page) -> str:
    path = f"notebooks/{page.name}.ipynb"
    links = {"Download as a notebook": from_page(page, path)}
    if attachments(book, page):
        links["Download it with its files"] = from_page(page, f"notebooks/{page.name}.zip")
    anchors = [f'<a href="{escape(href)}" download>{text}</a>' for text, href in links.items()]
    if home := book.settings.github:
        colab = f"https://colab.research.google.com/github/{home}/blob/{BRANCH}/{path}"
        binder = f"https://mybinder.org/v2/gh/{home}/{BRANCH}?labpath={path}"
        anchors += [
            f'<a href="{colab}">Open in Colab</a>',
            f'<a href="{binder}">Open in Binder</a>',
        ]
    return f'<p class="ann-launch">{" · ".join(anchors)}</p>'


def wheel_address(book: Book) -> str:
    home = book.settings.github
    return f"https://github.com/{home}/raw/{BRANCH}/{wheel_name(book)}" if home else ""


def install_cell(book: Book) -> str:
    """Return code that installs annlab if it is missing, and upgrades nothing that Colab pins."""
    source = f"Get {wheel_name(book)} from the book's front page, and run `%pip install` on it."
    code = install_code(__version__, wheel_address(book), source)
    return f"# This makes sure that annlab is installed.\n{code}"
