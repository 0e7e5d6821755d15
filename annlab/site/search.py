"""What the search looks through: the prose of each section, with no code and no answers."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag

NOT_TEACHING = (
    "script, pre, noscript, div.cell, div.math, .headerlink, .ann-question, .ann-exercise, "
    ".ann-launch, .ann-prompt, .ann-source, .ann-downloads"
)
Passage = dict[str, Any]


def passages(name: str, html: str) -> Iterator[Passage]:
    """Yield each definition, and then each section. A `term` is what the passage defines."""
    page = BeautifulSoup(html, "html.parser")
    for clutter in page.select(NOT_TEACHING):
        clutter.decompose()
    for maths in page.select("span.math"):
        maths.string = plain_maths(maths.get_text())
    title = text_of(page.h1) if page.h1 else name
    for section in page.select("section"):
        heading = section.find(re.compile(r"^h\d"))
        own = [
            e
            for e in section.select("p, figcaption, dfn, dt")
            if e.find_parent("section") is section
        ]
        common = {"page": title, "heading": text_of(heading) if heading else title}
        for term in (e for e in own if e.name in ("dfn", "dt") and e.get("id")):
            text = (
                term.find_next_sibling("dd")
                if term.name == "dt"
                else term.find_parent(["p", "li", "td"])
            )
            meant = str(term["id"]).partition("-")[2].replace("-", " ")
            kind = "glossary" if term.name == "dt" else "definition"
            place = {"url": f"{name}.html#{term['id']}", "kind": kind, "term": meant}
            yield common | place | {"heading": text_of(term), "text": [text_of(text or term)]}
        paragraphs = [
            text_of(e)
            for e in own
            if e.name in ("p", "figcaption") and not e.find_parent(["dd", "figcaption"])
        ]
        if any(paragraphs):
            kind = "section" if name.rpartition("/")[2][0].isdigit() else "reference"
            place = {"url": f"{name}.html#{section.get('id', '')}", "kind": kind, "term": ""}
            yield common | place | {"text": paragraphs}


def text_of(element: Tag) -> str:
    return " ".join(element.get_text().split())


def plain_maths(tex: str) -> str:
    """Keep a short formula as it is written, and leave out one that needs typesetting."""
    bare = re.sub(r"\\[()]", "", tex)
    return "…" if "\\" in bare or "{" in bare else bare
