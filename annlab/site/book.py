"""A whole book: its settings, its pages, and those of annlab's that it has dropped."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import yaml

from annlab._support.ipynb import as_literal
from annlab._support.locations import BOOK, current_book
from annlab.course.contents import page_names
from annlab.site.indexes import Label, Term, labels_of, terms_of
from annlab.site.myst import shown_and_meant
from annlab.site.sources import BookError, Page, read_page


@dataclass
class Settings:
    """What annlab takes from `_config.yml`."""

    title: str
    repository: str = ""
    solutions: bool = True
    words: dict[str, object] = field(default_factory=dict)  # MyST's substitutions.

    @property
    def github(self) -> str:
        """OWNER/NAME, if the book is on GitHub."""
        found = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", self.repository)
        return found[1] if found else ""


@dataclass(eq=False)
class Book:
    folder: Path
    toc: Path
    settings: Settings
    pages: list[Page]
    dropped: list[Page]  # Links to these become plain text.

    @cached_property
    def by_name(self) -> dict[str, Page]:
        return {page.name: page for page in [*self.dropped, *self.pages]}

    @cached_property
    def labels(self) -> dict[str, Label]:
        return {label.name: label for page in self.by_name.values() for label in labels_of(page)}

    @cached_property
    def glossary(self) -> dict[str, Term]:
        """The terms that the book teaches, and those that it uses from a dropped chapter."""
        spans = [span for page in self.pages for span, _ in page.spans if span["role"] == "term"]
        used = {shown_and_meant(span["content"])[1].lower() for span in spans}
        terms = [term for page in self.dropped for term in terms_of(page) if term.key in used]
        terms += [term for page in self.pages for term in terms_of(page)]
        return dict(sorted({term.key: term for term in terms}.items()))

    @cached_property
    def glossary_page(self) -> Page | None:
        pieces = ((page, piece) for page in self.pages for piece in page.pieces)
        return next((page for page, p in pieces if p.kind == "glossary" and not p.body), None)


def read_settings(folder: Path) -> Settings:
    path = folder.parent / "_config.yml"
    try:
        config = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise BookError(
            f"{path} cannot be read. If a title holds a colon, put it in quotation marks.\n{error}"
        ) from None
    return Settings(
        str(config.get("title", "")),
        (config.get("repository") or {}).get("url") or "",
        (config.get("sphinx", {}).get("config") or {}).get("annlab_solutions", True),
        (config.get("parse") or {}).get("myst_substitutions") or {},
    )


def read_book(
    folder: Path | None = None, settings: Settings | None = None, toc: Path | None = None
) -> Book:
    folder = folder or current_book()
    settings, toc = settings or read_settings(folder), toc or folder / "_toc.yml"
    words = {name: str(value) for name, value in settings.words.items()}
    words["title"] = as_literal(settings.title)

    def read(name: str, home: Path) -> Page:
        notebook = home / f"{name}.ipynb"
        return read_page(notebook if notebook.exists() else home / f"{name}.md", name, words)

    try:
        names = page_names(folder, toc)
    except ValueError as error:
        raise BookError(str(error)) from None
    beside = [path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.md")]
    homes = dict.fromkeys(page_names(BOOK), BOOK) | dict.fromkeys(beside, folder)
    dropped = [read(name, home) for name, home in homes.items() if name not in names]
    return Book(folder, toc, settings, [read(name, folder) for name in names], dropped)
