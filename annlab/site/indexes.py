"""What a page offers to the rest of the book: its terms, its myths and its labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from annlab.site.sources import Page


@dataclass
class Term:
    name: str
    definition: str
    page: Page
    line: int

    @property
    def key(self) -> str:
        return self.name.lower()


@dataclass
class Label:
    name: str
    words: str  # What a reference to it shows in a notebook.
    page: Page
    line: int


def terms_of(page: Page) -> Iterator[Term]:
    """Read the page's {terms} block, in which each paragraph is `term: definition`."""
    for piece in page.pieces:
        for entry in re.finditer(r"(.+\n?)+", piece.body) if piece.kind == "terms" else []:
            name, _, definition = " ".join(entry[0].split()).partition(": ")
            line = piece.body_line + piece.body.count("\n", 0, entry.start())
            yield Term(name, definition, page, line)


def myths_of(page: Page) -> list[str]:
    return [piece.argument for piece in page.pieces if piece.kind in ("myth", "muddle")]


def labels_of(page: Page) -> Iterator[Label]:
    equations = [(line, span["equation"]) for span, line in page.spans if span["equation"]]
    for piece in page.pieces:
        name = piece.options.get("name") or piece.options.get("label", "")
        if name and piece.kind == "math":
            equations.append((piece.line, name))
        elif name:
            kind = piece.kind.rpartition("-")[2].replace("block", "listing")
            yield Label(name.lower(), f"the {kind}", page, piece.line)
    for number, (line, name) in enumerate(sorted(equations), 1):
        yield Label(name.lower(), f"({number})", page, line)
    for block, following in zip(page.blocks, [*page.blocks[1:], None], strict=False):
        heading = re.match(r"#+ (.*)", following.text) if following else None
        for span, line in block.spans:
            if name := span["label"]:
                yield Label(name.lower(), heading[1] if heading else name, page, line)
