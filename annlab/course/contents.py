"""Which pages, and so which chapters and exercises, a book's `_toc.yml` lists."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx_external_toc.api import FileItem, GlobItem
from sphinx_external_toc.parsing import parse_toc_yaml

from annlab._support.locations import current_book
from annlab.course import catalog

PAGE_SUFFIX = re.compile(r"\.(md|ipynb)$")


def chapter_of(page: str) -> int | None:
    """A page's name gives its number, so that dropping one chapter renumbers no other."""
    number = re.match(r"(\d\d?)-", page.rpartition("/")[2])
    return int(number[1]) if number else None


def page_names(book: Path, toc: Path | None = None) -> list[str]:
    toc = toc or book / "_toc.yml"
    try:
        site_map = parse_toc_yaml(toc)
    except Exception as error:
        raise ValueError(f"{toc} cannot be read: {error}") from None

    def below(name: str) -> Iterator[str]:
        yield PAGE_SUFFIX.sub("", name)
        subtrees: Any = site_map[name].subtrees if name in site_map else []
        for item in (item for subtree in subtrees for item in subtree.items):
            if isinstance(item, FileItem):
                yield from below(str(item))
            elif isinstance(item, GlobItem):
                paths = sorted([*book.glob(f"{item}.md"), *book.glob(f"{item}.ipynb")])
                yield from (path.relative_to(book).with_suffix("").as_posix() for path in paths)

    return list(dict.fromkeys(below(site_map.root.docname)))


def numbered_exercises() -> dict[str, Path]:
    """Return the file of each exercise in the current book, by the number that its page shows."""
    chapters = filter(None, map(chapter_of, page_names(current_book())))
    return {
        f"{chapter}.{number}": path
        for chapter in chapters
        for number, path in enumerate(catalog.files(chapter), 1)
    }
