"""What the two writers share: turning the book's directives and roles into Markdown."""

import re
from typing import Any

from annlab._support.palette import COLORS
from annlab.figures.prose import GAP
from annlab.site import indexes, listings
from annlab.site.sources import ROLE, Block, BookError, Page, shown_and_meant, slug

BOX_TITLES = {"myth": "Myth: “{}”", "muddle": "Muddle: “{}”", "note": "{}"}
COLORED_MATHS = re.compile(rf"\\({'|'.join(COLORS)})(?=\{{)")
PREPARED_STATE = re.compile(r"\[([^]]+)\]\(playground\.md#([^)]+)\)")
KINDS = {
    "function": "Write a function",
    "bug": "Find the bug",
    "number": "Work it out",
    "goal": "Reach the goal",
    "explain": "Explain",
}


class Writer:
    """Writes one page of `book` as notebook cells. A subclass says how, for its own medium."""

    def __init__(self, page: Page, book: list[Page], solutions: bool = True) -> None:
        self.page, self.book, self.solutions = page, book, solutions

    def markdown(self, block: Block) -> str:
        """Return a block as Markdown, with a gap for each number that it quotes from the run."""
        match block.kind:
            case "text":
                return self.inline(block.text)
            case "myth" | "muddle" | "note":
                title = BOX_TITLES[block.kind].format(block.argument or "Note")
                return self.box(block.kind, slug(block.argument), title, self.inline(block.text))
            case "source":
                return self.listing(listings.source_listing(f"{block.argument} {block.text}"))
            case "api":
                return listings.api_reference(block.argument)
            case "terms":
                return ""
            case "glossary":
                return self.glossary(indexes.glossary(self.book))
            case "myths":
                return "\n\n".join(filter(None, map(self.myths, self.book)))
        raise BookError(f"{self.page.name} uses an unknown directive, {{{block.kind}}}.")

    def inline(self, text: str) -> str:
        text = COLORED_MATHS.sub(lambda match: self.colored_maths(match[1]), text)
        return ROLE.sub(lambda match: self.role(match[1], match[2]), text)

    def role(self, name: str, content: str) -> str:
        shown, meant = shown_and_meant(content)
        if name == "value":
            return GAP
        if name == "define":
            return f'<dfn id="define-{slug(meant)}"><strong>{shown}</strong></dfn>'
        if name == "term":
            return self.term(shown, meant)
        if name in COLORS:
            return self.colored(name, content)
        raise BookError(f"{self.page.name} uses an unknown role, {{{name}}}.")

    def myths(self, page: Page) -> str:
        links = [
            f"- {self.link(f'“{m}”', page, f'myth-{slug(m)}')}" for m in indexes.myths_of(page)
        ]
        return "\n".join([f"## {page.chapter}. {page.title}\n", *links]) if links else ""

    def definition(self, term: indexes.Term) -> str:
        place = self.link(term.page.title, term.page, f"define-{slug(term.name)}")
        return f"{self.inline(term.definition)} Taught in {place}."

    def cells(self) -> list[Any]:
        raise NotImplementedError

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        raise NotImplementedError

    def listing(self, text: str) -> str:
        return text

    def glossary(self, terms: list[indexes.Term]) -> str:
        raise NotImplementedError

    def link(self, text: str, page: Page, anchor: str) -> str:
        raise NotImplementedError

    def term(self, shown: str, meant: str) -> str:
        raise NotImplementedError

    def colored(self, color: str, text: str) -> str:
        raise NotImplementedError

    def colored_maths(self, color: str) -> str:
        raise NotImplementedError


def as_notebook_links(text: str) -> str:
    """Both writers make notebooks, so a link to page.md must lead to page.ipynb."""
    return re.sub(r"\]\(([\w-]+)\.md(#[\w-]+)?\)", r"](\1.ipynb)", text)


def as_f_string(value: str) -> str:
    """Return the Python that formats what a {value} role quotes."""
    return f'f"""{{{value}}}"""' if '"' in value else f'f"{{{value}}}"'
