"""What the two writers share: turning the book's own directives and roles into Markdown."""

import re

from annlab._support.palette import COLORS
from annlab.site import listings
from annlab.site.book import Book
from annlab.site.indexes import Term, myths_of
from annlab.site.links import Destination, destination, is_outside
from annlab.site.myst import SPAN, Piece, Span, pieces, shown_and_meant
from annlab.site.sources import Page, slug

BOX_TITLES = {"myth": "Myth: “{}”", "muddle": "Muddle: “{}”", "note": "{}"}
COLORED_MATHS = re.compile(rf"\\({'|'.join(COLORS)})(?=\{{)")
KINDS = {
    "function": "Write a function",
    "bug": "Find the bug",
    "number": "Work it out",
    "goal": "Reach the goal",
    "explain": "Explain",
}


class Writer:
    """Writes one page of `book` as notebook cells. A subclass says how, for its own medium."""

    def __init__(self, page: Page, book: Book) -> None:
        self.page, self.book, self.solutions = page, book, book.settings.solutions

    def markdown(self, text: str) -> str:
        return "\n".join(map(self.piece, pieces(text)))

    def piece(self, piece: Piece) -> str:
        if piece.kind in ("prose", "verbatim") and not piece.fence:
            return self.inline(piece.text) if piece.kind == "prose" else piece.text
        below = re.sub(r"[^>\s]", " ", piece.indent)  # A list's bullet is not repeated.
        return piece.indent + self.directive(piece).replace("\n", f"\n{below}")

    def directive(self, piece: Piece) -> str:
        match piece.kind:
            case "myth" | "muddle" | "note" if piece.kind != "note" or not piece.head:
                title = BOX_TITLES[piece.kind].format(self.inline(piece.argument) or "Note")
                return self.box(piece.kind, slug(piece.argument), title, self.markdown(piece.body))
            case "source":
                return self.listing(listings.source_listing(f"{piece.argument} {piece.body}"))
            case "api":
                return listings.api_reference(piece.argument)
            case "terms":
                return ""
            case "glossary" if not piece.body:
                return self.glossary(list(self.book.glossary.values()))
            case "myths":
                return "\n\n".join(filter(None, map(self.myths, self.book.pages)))
        return self.standard_directive(piece)

    def inline(self, text: str) -> str:
        return SPAN.sub(self.span, text)

    def span(self, span: Span) -> str:
        if span["role"]:
            return self.role(span)
        if span["maths"]:
            return self.in_colour(span[0])
        if span["target"] is None or span["image"]:
            return span[0]
        text, target = self.inline(span["text"]), span["target"].strip("<>")
        if is_outside(target):
            return f"[{text}{span.string[span.end('text') : span.end()]}"
        if not (place := destination(self.book, self.page, target)):
            return self.file_link(text, target)
        return self.link(text, place) if place.page in self.book.pages else text or place.words

    def role(self, span: Span) -> str:
        name, (shown, meant) = span["role"], shown_and_meant(span["content"])
        if name == "value":
            return self.value(" ".join(span["content"].split()))
        if name == "define":
            return f'<dfn id="define-{slug(meant)}"><strong>{shown}</strong></dfn>'
        if name == "term":
            glossary = self.book.glossary_page if meant.lower() in self.book.glossary else None
            return self.term(shown, meant, glossary) if glossary else shown
        if name in COLORS:
            return self.colored(name, span["content"])
        if name in ("ref", "numref", "eq", "doc"):
            place = destination(self.book, self.page, meant if name == "doc" else f"#{meant}")
            assert place, "Proofreading has found every label."
            text = "" if shown == meant or name == "numref" else shown
            kept = place.page in self.book.pages
            return self.reference(span, text, place) if kept else text or place.words
        return self.standard_role(span)

    def in_colour(self, maths: str) -> str:
        return COLORED_MATHS.sub(lambda match: self.colored_maths(match[1]), maths)

    def myths(self, page: Page) -> str:
        places = {m: Destination(page, "", f"myth-{slug(m)}") for m in myths_of(page)}
        links = [f"- {self.link(f'“{myth}”', place)}" for myth, place in places.items()]
        number = f"{page.chapter}. " if page.chapter else ""
        return "\n".join([f"## {number}{page.title}\n", *links]) if links else ""

    def definition(self, term: Term) -> str:
        if term.page not in self.book.pages:
            return self.inline(term.definition)
        place = Destination(term.page, "", f"define-{slug(term.name)}")
        return f"{self.inline(term.definition)} Taught in {self.link(term.page.title, place)}."

    def standard_directive(self, piece: Piece) -> str:
        raise NotImplementedError

    def standard_role(self, span: Span) -> str:
        raise NotImplementedError

    def reference(self, span: Span, text: str, place: Destination) -> str:
        raise NotImplementedError

    def value(self, expression: str) -> str:
        raise NotImplementedError

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        raise NotImplementedError

    def listing(self, text: str) -> str:
        return text

    def glossary(self, terms: list[Term]) -> str:
        raise NotImplementedError

    def link(self, text: str, place: Destination) -> str:
        raise NotImplementedError

    def file_link(self, text: str, target: str) -> str:
        raise NotImplementedError

    def term(self, shown: str, meant: str, glossary: Page) -> str:
        raise NotImplementedError

    def colored(self, color: str, text: str) -> str:
        raise NotImplementedError

    def colored_maths(self, color: str) -> str:
        raise NotImplementedError


def as_f_string(value: str) -> str:
    """Return the Python that formats what a {value} role quotes."""
    return f'f"""{{{value}}}"""' if '"' in value else f'f"{{{value}}}"'
