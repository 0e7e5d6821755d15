"""Reading the book's MyST Markdown files into blocks, for the page and notebook writers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jupytext
import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from annlab._support.locations import BOOK

ROLE = re.compile(r"\{(\w+)\}`([^`]+)`")
PARSER = MarkdownIt().enable("table").use(dollarmath_plugin)


class BookError(ValueError):
    """A fault in the book or its build, with a message fit to show as it is."""


@dataclass
class Block:
    """A code cell, a stretch of Markdown ("text"), or a directive under its own name."""

    kind: str
    text: str
    argument: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> list[str]:
        """The expressions whose results the text quotes, each with its format."""
        roles = [] if self.kind == "code" else ROLE.findall(self.text)
        return [" ".join(content.split()) for name, content in roles if name == "value"]

    @property
    def runs_in_build(self) -> bool:
        """A cell tagged notebook-only is printed in the page, but runs only for a learner."""
        return self.kind == "code" and "notebook-only" not in self.options.get("tags", [])

    @property
    def only_imports(self) -> bool:
        lines = filter(None, self.text.splitlines())
        return all(line.startswith(("import ", "from ", "plt.style", " ", ")")) for line in lines)

    @property
    def defines_figure(self) -> bool:
        return self.kind == "code" and "@figure(" in self.text


@dataclass
class Page:
    name: str
    blocks: list[Block]

    @property
    def title(self) -> str:
        return self.blocks[0].text.removeprefix("# ").strip()

    @property
    def chapter(self) -> int | None:
        return int(self.name[:2]) if self.name[:2].isdigit() else None


def read_page(path: Path) -> Page:
    try:
        cells = jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="md:myst").cells
    except Exception as error:
        raise BookError(f"{path.name} cannot be read: {error}") from error
    blocks: list[Block] = []
    for cell in cells:
        if cell.cell_type == "code":
            blocks.append(Block("code", cell.source, options=dict(cell.metadata)))
        else:
            blocks.extend(split_markdown(cell.source))
    if not blocks or not blocks[0].text.startswith("# "):
        raise BookError(f"{path.name} must begin with its title, as `# Title`.")
    return Page(path.stem, blocks)


def split_markdown(text: str) -> Iterator[Block]:
    lines = text.split("\n")
    for token in PARSER.parse(text):
        if token.level or not token.map:
            continue
        if token.type == "fence" and (directive := re.match(r"\{([\w-]+)\}(.*)", token.info)):
            yield Block(directive[1], token.content.strip(), directive[2].strip())
        else:
            yield Block("text", "\n".join(lines[slice(*token.map)]).rstrip())


def read_contents(book: Path = BOOK) -> dict[str, Any]:
    return yaml.safe_load((book / "_toc.yml").read_text(encoding="utf-8"))


def read_book(book: Path = BOOK) -> list[Page]:
    contents = read_contents(book)
    entries = [entry["file"] for part in contents["parts"] for entry in part["chapters"]]
    return [read_page(book / f"{name}.md") for name in [contents["root"], *entries]]


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")


def shown_and_meant(content: str) -> tuple[str, str]:
    """Split a role's content, `shown <meant>` or just `meant`."""
    content = " ".join(content.split())
    match = re.fullmatch(r"(.+?) <(.+)>", content)
    return (match[1], match[2]) if match else (content, content)
