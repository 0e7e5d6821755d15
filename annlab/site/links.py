"""Where a link leads, and which of the book's other files a page needs."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from annlab._support.packing import Files
from annlab.course.contents import PAGE_SUFFIX
from annlab.site.book import Book
from annlab.site.myst import shown_and_meant
from annlab.site.sources import Page

TAKE_A_FILE = {"image", "figure", "include", "literalinclude"}
# Anchors that our own HTML has, and the playground's settings. Sphinx knows neither.
OWN_ANCHOR = re.compile(r"(define|myth|term|exercise|figure|quiz)-.*|.*=.*")


@dataclass
class Destination:
    page: Page
    words: str
    anchor: str = ""
    heading: str = ""  # The heading that the anchor stands for, if it is one.


def is_outside(target: str) -> bool:
    return bool(urlsplit(target).scheme) or target.startswith("//")


def from_root(page: Page, path: str) -> str:
    """Return a path that is written in a page as a path from the book's folder."""
    joined = posixpath.join(posixpath.dirname(page.name), unquote(path))
    return posixpath.normpath(joined).lstrip("/")


def from_page(page: Page, path: str) -> str:
    return posixpath.relpath(path, posixpath.dirname(page.name) or ".")


def heading_anchor(heading: str) -> str:
    """MyST and GitHub make a heading's anchor in this way."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def destination(book: Book, page: Page, target: str) -> Destination | None:
    """Return the page or the place that a link names, even if this edition has dropped it."""
    path, _, anchor = target.partition("#")
    other = book.by_name.get(PAGE_SUFFIX.sub("", from_root(page, path))) if path else page
    label = book.labels.get((anchor if other else target).lower())
    if label and (not path or other in (None, label.page)):
        return Destination(label.page, label.words, label.name)
    if not other:
        return None
    headings = {heading_anchor(heading): heading for heading in other.headings}
    if anchor in headings:
        return Destination(other, headings[anchor], anchor, headings[anchor])
    fits = not anchor or OWN_ANCHOR.fullmatch(anchor) or other not in book.pages
    return Destination(other, other.title, anchor) if fits else None


def file_named(book: Book, page: Page, target: str) -> str:
    """Return the path from the book's folder of the file that a link names, if it is in there."""
    path = from_root(page, target.partition("#")[0])
    return path if not path.startswith("../") and posixpath.isfile(book.folder / path) else ""


def files_asked_for(page: Page) -> Iterator[tuple[str, int]]:
    """Yield each path that can only mean a file, with its line."""
    for piece in page.pieces:
        if piece.kind in TAKE_A_FILE:
            yield piece.argument, piece.line
        if "file" in piece.options:
            yield piece.options["file"], piece.line
    for span, line in page.spans:
        if span["role"] == "download":
            yield shown_and_meant(span["content"])[1], line
        elif span["image"] or span["src"]:
            yield span["src"] or span["target"].strip("<>"), line


def data_files(book: Book, page: Page) -> Files:
    """Return the files that the page's code names in quotation marks, or imports."""
    code = "\n".join(block.text for block in page.blocks if block.kind == "code")
    names = re.findall(r"""(?<=["'])[^"'\n\0]{1,200}(?=["'])""", code)
    names += [f"{name}.py" for name in re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)]
    return read_all(book, page, [name for name in names if not name.startswith("/")])


def attachments(book: Book, page: Page) -> Files:
    """Return all the files that a page needs, by their paths from the book's folder."""
    links = [span["target"].strip("<>") for span, _ in page.spans if span["target"]]
    links = [link for link in links if not is_outside(link) and not destination(book, page, link)]
    names = [*links, *(name for name, _ in files_asked_for(page))]
    return read_all(book, page, names) | data_files(book, page)


def read_all(book: Book, page: Page, names: list[str]) -> Files:
    paths = filter(None, (file_named(book, page, name) for name in names))
    return {path: (book.folder / path).read_bytes() for path in paths}
