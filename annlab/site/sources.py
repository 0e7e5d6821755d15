"""Reading one page of the book into blocks, for the page and notebook writers."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import Any

import nbformat
import yaml

from annlab.course.contents import chapter_of
from annlab.site.myst import PARSER, Piece, Span, pieces, spans, walk

FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)
OWN_BLOCKS = {"quiz", "exercises", "terms", "source", "api", "myths", "myth", "muddle", "note"}


class BookError(ValueError):
    """A fault in the book or its build, with a message fit to show as it is."""


@dataclass
class Block:
    """A code cell, a stretch of Markdown ("text"), or one of our directives under its name."""

    kind: str
    text: str  # A cell's code, or else the Markdown as it was written.
    line: int = 1
    options: dict[str, Any] = field(default_factory=dict)
    code_line: int = 1  # Where a cell's code begins, below its options.

    @cached_property
    def spans(self) -> list[tuple[Span, int]]:
        return [] if self.kind == "code" else list(spans(self.text, self.line))

    @cached_property
    def pieces(self) -> list[Piece]:
        return [] if self.kind == "code" else list(walk(self.text, self.line))

    @property
    def values(self) -> list[str]:
        """The expressions whose results the text quotes, each with its format."""
        return [" ".join(s["content"].split()) for s, _ in self.spans if s["role"] == "value"]

    @property
    def runs_in_build(self) -> bool:
        """A cell tagged notebook-only is printed in the page, but runs only for a learner."""
        tags = set(self.options.get("tags", []))
        return self.kind == "code" and not tags & {"notebook-only", "skip-execution"}

    @property
    def alt(self) -> str:
        """What a cell's plot shows, from our short option or from Jupyter Book's own."""
        return self.options.get("alt") or self.options.get("mystnb", {}).get("image", {}).get("alt")

    @property
    def only_imports(self) -> bool:
        lines = filter(None, self.text.splitlines())
        return all(line.startswith(("import ", "from ", "plt.style", " ", ")")) for line in lines)

    @property
    def defines_figure(self) -> bool:
        return self.kind == "code" and "@figure(" in self.text


@dataclass(eq=False)
class Page:
    name: str
    path: Path
    blocks: list[Block] = field(default_factory=list)
    mistakes: list[tuple[int, str]] = field(default_factory=list)  # Those found in reading it.

    @cached_property
    def headings(self) -> list[str]:
        texts = [block.text for block in self.blocks if block.kind == "text"]
        return [found[1].strip() for text in texts if (found := re.match(r"#+ (.*)", text))]

    @property
    def title(self) -> str:
        """The title as Markdown."""
        return self.headings[0] if self.headings else self.name

    @property
    def plain_title(self) -> str:
        return unescape(self.title)

    @property
    def chapter(self) -> int | None:
        return chapter_of(self.name)

    @property
    def spans(self) -> list[tuple[Span, int]]:
        return [span for block in self.blocks for span in block.spans]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for block in self.blocks for piece in block.pieces]

    def has(self, kind: str) -> bool:
        return any(piece.kind == kind for piece in self.pieces)

    def place(self, line: int, book: Path) -> str:
        """Return where a line is, as in book/index.md:12. A notebook has cells instead."""
        where = f"cell {line // CELL}" if self.path.suffix == ".ipynb" else line
        return f"{book.name}/{self.name}{self.path.suffix}:{where}"


CELL = 10_000  # Jupyter Book numbers a notebook's lines in this way too.


def read_page(path: Path, name: str = "", words: Mapping[str, str] | None = None) -> Page:
    """`words` are what `{{ name }}` stands for."""
    page = Page(name or path.stem, path)
    try:
        text = path.read_text(encoding="utf-8-sig")
        page.blocks += (from_notebook if path.suffix == ".ipynb" else from_markdown)(text, page)
    except (ValueError, OSError) as error:
        page.mistakes.append((1, f"It cannot be read ({error}). Save it again, as UTF-8."))
        return page
    for block in page.blocks:
        for key, value in (words or {}).items() if block.kind != "code" else []:
            block.text = value.join(re.split(rf"\{{\{{ *{re.escape(key)} *\}}\}}", block.text))
    first = next((b for b in page.blocks if not re.fullmatch(r"\(.*\)=|%.*", b.text)), None)
    if not first or first.kind != "text" or not first.text.startswith("# "):
        page.mistakes.append((first.line if first else 1, "A page must begin with `# Its title`."))
    return page


def from_notebook(text: str, page: Page) -> Iterator[Block]:
    cells = nbformat.reads(text, 4).cells  # type: ignore[no-untyped-call]
    for number, cell in enumerate(cells, 1):
        if cell.cell_type == "code":
            yield Block("code", cell.source, number * CELL, dict(cell.metadata), number * CELL)
        elif cell.cell_type == "markdown":
            yield from split(cell.source, number * CELL, page)


def from_markdown(text: str, page: Page) -> Iterator[Block]:
    front = found[0] if (found := FRONT_MATTER.match(text)) else ""
    return split(text.removeprefix(front), front.count("\n") + 1, page)


def split(text: str, line: int, page: Page) -> Iterator[Block]:
    """Give each paragraph, list, table and directive a block."""
    text = re.sub(r"^\+\+\+.*$", "", text, flags=re.MULTILINE)  # This only parts cells.
    lines = text.split("\n")
    starts = sorted({0} | {t.map[0] for t in PARSER.parse(text) if t.map and not t.level})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        if source := "\n".join(lines[start:end]).strip("\n").rstrip():
            first = next(pieces(source, line + start))
            if first.kind == "code-cell" and not first.indent:
                code = first.body.lstrip("\n")
                begins = first.body_line + len(first.body) - len(code)
                yield Block("code", code, first.line, cell_options(first, page), begins)
            else:
                yield Block(first.kind if first.kind in OWN_BLOCKS else "text", source, first.line)


def cell_options(cell: Piece, page: Page) -> dict[str, Any]:
    written = re.sub(r"^(---$|:)", "", textwrap.dedent(cell.head), flags=re.MULTILINE)
    # Words often hold a colon, which YAML would trip over.
    written = re.sub(r"^alt:.*$", "", written, flags=re.MULTILINE)
    try:
        options = dict(yaml.safe_load(written) or {})
        if not isinstance(options.get("tags", []), list):
            raise ValueError("write tags as a list, such as [hide-input]")
    except (yaml.YAMLError, ValueError) as error:
        reason = getattr(error, "problem", error)
        page.mistakes.append((cell.line, f"This cell's options cannot be read: {reason}."))
        return {}
    return options | {name: value for name, value in cell.options.items() if name == "alt"}


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")
