"""A chapter and its results, as the notebook that Jupyter Book turns into a web page."""

import base64
import hashlib
import textwrap
from typing import Any

import nbformat

from annlab._support.ipynb import v4
from annlab.course import catalog
from annlab.figures.figure import MIME_TYPE
from annlab.figures.prose import fill
from annlab.live.live_figure import MIME_TYPE as LIVE_MIME_TYPE
from annlab.site import markup
from annlab.site.execution import Execution
from annlab.site.hosting import launch_links
from annlab.site.indexes import Term
from annlab.site.sources import Block, BookError, Page
from annlab.site.writer import PREPARED_STATE, Writer, as_notebook_links


class PageWriter(Writer):
    def __init__(
        self, page: Page, book: list[Page], execution: Execution, solutions: bool = True
    ) -> None:
        super().__init__(page, book, solutions)
        self.execution = execution
        self.figures = 0
        self.files: dict[str, bytes] = {}  # What the figures fetch, by its path in the site.

    def cells(self) -> list[Any]:
        outputs, numbers = iter(self.execution.outputs), iter(self.execution.numbers)
        cells = []
        for block in self.page.blocks:
            if block.kind == "code":
                cells += self.code_cells(block, next(outputs) if block.runs_in_build else [])
            elif text := fill(self.markdown(block), next(numbers) if block.values else []):
                cells.append(v4.new_markdown_cell(text))
        if self.page.chapter:
            cells.insert(1, v4.new_markdown_cell(launch_links(self.page.name)))
        return cells

    def markdown(self, block: Block) -> str:
        chapter = self.page.chapter or 0
        if block.kind == "quiz":
            questions = enumerate(catalog.quiz(chapter), 1)
            return "\n\n".join(markup.question_html(question, n) for n, question in questions)
        if block.kind == "exercises":
            exercises = enumerate(catalog.exercises(chapter), 1)
            return "\n\n".join(
                markup.exercise_html(e, f"{chapter}.{n}", self.solutions) for n, e in exercises
            )
        return super().markdown(block)

    def code_cells(self, block: Block, outputs: list[dict[str, Any]]) -> list[Any]:
        figures = [output["data"] for output in outputs if is_figure(output)]
        rest = [output for output in outputs if not is_figure(output)]
        tags, options = list(block.options.get("tags", [])), dict[str, Any]()
        if any("image/png" in output.get("data", {}) for output in rest):
            if "alt" not in block.options:
                raise BookError(f"In {self.page.name}, this plot needs `:alt:`.\n{block.text}")
            options["image"] = {"alt": block.options["alt"]}
        if figures or block.only_imports:
            folded = "the code of this figure" if figures else "the imports"
            tags.append("hide-input")
            options |= {"code_prompt_show": f"Show {folded}", "code_prompt_hide": f"Hide {folded}"}
        cell = v4.new_code_cell(block.text, metadata={"tags": tags, "mystnb": options})
        cell.outputs = nbformat.from_dict(rest)  # type: ignore[no-untyped-call]
        return [*(v4.new_markdown_cell(self.figure(figure)) for figure in figures), cell]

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

    def keep(self, name: str, content: bytes) -> str:
        path = f"frames/{name}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
        self.files[path] = content
        return path

    def inline(self, text: str) -> str:
        # Sphinx would look for such a heading.
        link = r'<a href="playground.html#\2">\1</a>'
        return as_notebook_links(PREPARED_STATE.sub(link, super().inline(text)))

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        name = "" if kind == "note" else f' id="myth-{anchor}"'
        heading = markup.around('<div class="ann-box-title">', title)
        return markup.around(f'<div class="ann-box ann-{kind}"{name}>', heading, body)

    def listing(self, text: str) -> str:
        return markup.around('<div class="ann-source">', text)

    def glossary(self, terms: list[Term]) -> str:
        entries = [f"{term.name}\n{textwrap.indent(self.definition(term), '  ')}" for term in terms]
        return "\n\n".join(["```{glossary}", *entries, "```"])

    def link(self, text: str, page: Page, anchor: str) -> str:
        return f'<a href="{page.name}.html#{anchor}">{text}</a>'

    def term(self, shown: str, meant: str) -> str:
        return f"{{term}}`{shown} <{meant}>`"

    def colored(self, color: str, text: str) -> str:
        return f'<span class="ann-word ann-{color}">{text}</span>'

    def colored_maths(self, color: str) -> str:
        return rf"\class{{ann-{color}}}"


def is_figure(output: dict[str, Any]) -> bool:
    return not {MIME_TYPE, LIVE_MIME_TYPE}.isdisjoint(output.get("data", {}))
