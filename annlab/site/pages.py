"""A chapter and its results, as the notebook that Jupyter Book turns into a web page."""

import base64
import hashlib
import textwrap
from html import escape
from typing import Any

import nbformat

from annlab._support.ipynb import code_cell, markdown_cell, notebook_text
from annlab._support.packing import Files
from annlab.course import catalog
from annlab.figures.figure import MIME_TYPE
from annlab.figures.plots import MIME_TYPE as PLOT_MIME_TYPE
from annlab.figures.prose import GAP, fill
from annlab.live.live_figure import MIME_TYPE as LIVE_MIME_TYPE
from annlab.site import markup
from annlab.site.book import Book
from annlab.site.execution import Execution
from annlab.site.hosting import launch_links, wheel_name
from annlab.site.indexes import Term
from annlab.site.links import OWN_ANCHOR, Destination, from_page
from annlab.site.myst import VERBATIM, Piece, Span
from annlab.site.sources import Block, BookError, Page
from annlab.site.writer import Writer


class PageWriter(Writer):
    def __init__(self, page: Page, book: Book, execution: Execution) -> None:
        super().__init__(page, book)
        self.execution = execution
        self.numbers: dict[str, str] = {}  # What the present block quotes, by expression.
        self.figures = 0
        self.still_figures: list[int] = []  # The numbers that fall to standard {figure}s.
        self.files: Files = {}  # What the figures fetch, by its path in the site.

    def text(self) -> str:
        """Return the notebook, with the line of the source that each cell came from."""
        outputs, numbers = iter(self.execution.outputs), iter(self.execution.numbers)
        placed = []
        for block in self.page.blocks:
            if block.kind == "code":
                cells = self.code_cells(block, next(outputs) if block.runs_in_build else [])
            else:
                quoted = next(numbers) if block.values else []
                self.numbers = dict(zip(block.values, quoted, strict=True))
                cells = [markdown_cell(text)] if (text := self.markdown(block.text)) else []
            if self.page.chapter and block.text == f"# {self.page.title}":
                cells.append(markdown_cell(launch_links(self.book, self.page)))
            placed += [(cell, block.line - 2) for cell in cells]  # MyST-NB adds 1, twice.
        if self.page is self.book.pages[0]:
            wheel = escape(from_page(self.page, wheel_name(self.book)))
            offer = f'<li><a href="{wheel}">The annlab package, for pip</a></li>'
            placed.append((markdown_cell(f'<ul class="ann-downloads">{offer}</ul>'), 0))
        return notebook_text([cell for cell, _ in placed], source_map=[n for _, n in placed])

    def directive(self, piece: Piece) -> str:
        chapter, folder = self.page.chapter or 0, self.book.folder
        if piece.kind == "quiz":
            questions = enumerate(catalog.quiz(chapter, folder), 1)
            return "\n\n".join(markup.question_html(question, n) for n, question in questions)
        if piece.kind == "exercises":
            exercises = enumerate(catalog.exercises(chapter, folder), 1)
            return "\n\n".join(
                markup.exercise_html(e, f"{chapter}.{n}", self.solutions) for n, e in exercises
            )
        return super().directive(piece)

    def standard_directive(self, piece: Piece) -> str:
        if piece.kind == "figure" and piece.body.strip():
            self.figures += 1
            self.still_figures.append(self.figures)
        argument, body = piece.argument, piece.body
        if piece.kind == "math":
            body = self.in_colour(body)
        elif piece.kind not in VERBATIM:
            argument, body = self.inline(argument), self.markdown(body)
        fence = piece.fence + piece.fence[0] * (piece.fence in body)  # A listing brings its own.
        return f"{fence}{{{piece.kind}}} {argument}\n{piece.head}{body}\n{fence}"

    def standard_role(self, span: Span) -> str:
        return span[0]

    def reference(self, span: Span, text: str, place: Destination) -> str:
        return span[0]

    def value(self, expression: str) -> str:
        return fill(GAP, [self.numbers[expression]])

    def code_cells(self, block: Block, outputs: list[dict[str, Any]]) -> list[Any]:
        figures = [output["data"] for output in outputs if is_figure(output)]
        rest = [output for output in outputs if not is_figure(output)]
        tags, options = list(block.options.get("tags", [])), dict(block.options.get("mystnb", {}))
        if any({"image/png", PLOT_MIME_TYPE} & output.get("data", {}).keys() for output in rest):
            if not block.alt:
                place = self.page.place(block.line, self.book.folder)
                raise BookError(f"{place}: This plot needs `:alt: what it shows`.")
            options["image"] = options.get("image", {}) | {"alt": block.alt}
        if (figures or block.only_imports) and "remove-input" not in tags:
            folded = "the code of this figure" if figures else "the imports"
            tags = list({*tags, "hide-input"})
            options |= {"code_prompt_show": f"Show {folded}", "code_prompt_hide": f"Hide {folded}"}
        cell = code_cell(block.text, tags=sorted(tags), mystnb=options)
        rest = [self.with_plot(output, block.alt) for output in rest]
        cell.outputs = nbformat.from_dict(rest)  # type: ignore[no-untyped-call]
        return [*(markdown_cell(self.figure(figure)) for figure in figures), cell]

    def figure(self, data: dict[str, Any]) -> str:
        self.figures += 1
        number = f"<b>Figure {self.page.chapter}.{self.figures}.</b> " if self.page.chapter else ""
        if live := data.get(LIVE_MIME_TYPE):
            file = self.keep(live["kind"], bytes.fromhex(live["file"])) if live["file"] else ""
            return markup.live_html(live, number, file)
        figure = data[MIME_TYPE]
        return markup.figure_html(
            figure, number, self.keep(figure["name"], base64.b64decode(figure["grid"]))
        )

    def with_plot(self, output: dict[str, Any], alt: str) -> dict[str, Any]:
        if not (plot := output.get("data", {}).get(PLOT_MIME_TYPE)):
            return output
        wide, narrow = (
            f'"{self.keep("plot", base64.b64decode(p["png"]), "png")}" '
            f'width="{p["width"]}" height="{p["height"]}"'
            for p in (plot["wide"], plot["narrow"])
        )
        html = (
            f'<picture class="ann-still"><source media="(max-width: 600px)" srcset={narrow}>'
            f'<img src={wide} alt="{markup.words(alt)}"></picture>'
        )
        return output | {"data": {"text/html": html}, "metadata": {}}

    def keep(self, name: str, content: bytes, suffix: str = "bin") -> str:
        path = f"frames/{name}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
        self.files[path] = content
        return from_page(self.page, path)

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        name = "" if kind == "note" else f' id="myth-{anchor}"'
        heading = markup.around('<div class="ann-box-title">', title)
        return markup.around(f'<div class="ann-box ann-{kind}"{name}>', heading, body)

    def listing(self, text: str) -> str:
        return markup.around('<div class="ann-source">', text)

    def glossary(self, terms: list[Term]) -> str:
        entries = [f"{term.name}\n{textwrap.indent(self.definition(term), '  ')}" for term in terms]
        return "\n\n".join(["```{glossary}", *entries, "```"])

    def link(self, text: str, place: Destination) -> str:
        path = from_page(self.page, place.page.name)
        if place.heading or not place.anchor:
            anchor = f"#{place.anchor}" * bool(place.anchor)
            return f"[{text}](<{path}{place.page.path.suffix}{anchor}>)"
        if OWN_ANCHOR.fullmatch(place.anchor) and place.anchor not in self.book.labels:
            return f'<a href="{path}.html#{place.anchor}">{text or place.words}</a>'
        return f"[{text}](#{place.anchor})"

    def file_link(self, text: str, target: str) -> str:
        # As a plain link, a notebook that is not a page would be taken for a missing page.
        if target.endswith((".ipynb", ".rst")):
            return f"{{download}}`{text or target} <{target}>`"
        return f"[{text}](<{target}>)"

    def term(self, shown: str, meant: str, glossary: Page) -> str:
        return f"{{term}}`{shown} <{meant}>`"

    def colored(self, color: str, text: str) -> str:
        return f'<span class="ann-word ann-{color}">{text}</span>'

    def colored_maths(self, color: str) -> str:
        return rf"\class{{ann-{color}}}"


def is_figure(output: dict[str, Any]) -> bool:
    return not {MIME_TYPE, LIVE_MIME_TYPE}.isdisjoint(output.get("data", {}))
