"""The chapters as .ipynb files that read cleanly in plain JupyterLab."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from annlab._support.drafts import write_whole
from annlab._support.ipynb import as_literal, code_cell, markdown_cell, notebook_text, v4
from annlab._support.packing import Files
from annlab._support.palette import COLORS
from annlab.course import catalog
from annlab.course.exercise import Exercise
from annlab.figures.prose import GAP
from annlab.site.book import Book
from annlab.site.hosting import install_cell
from annlab.site.indexes import Term
from annlab.site.links import Destination, attachments, file_named, from_page, is_outside
from annlab.site.myst import Piece, Span, shown_and_meant
from annlab.site.plain_markdown import plain_directive, plain_role, quoted
from annlab.site.sources import Block, Page, slug
from annlab.site.untouched import digest_of, is_untouched
from annlab.site.writer import KINDS, Writer, as_f_string

EMBEDDED = ("image/png", "image/jpeg", "image/gif")  # Jupyter can keep these inside a notebook.
FOLDED = {"jupyter": {"source_hidden": True}}
IMPORT = "import annlab as ann"
HOW_TO_RUN = (
    "Run each cell in turn with Shift+Enter, or choose Run All Cells from the Run menu. Do so "
    "again whenever you come back, or if you see a `NameError` or “model not found”."
)


class NotebookWriter(Writer):
    def __init__(self, page: Page, book: Book) -> None:
        super().__init__(page, book)
        self.values: list[str] = []  # What the present block quotes, in order.

    def cells(self) -> list[Any]:
        cells: list[Any] = []
        for block in self.page.blocks:
            if block.kind == "code":
                cells.append(chapter_cell(block))
            elif block.kind == "quiz":
                cells.append(standalone_cell(f"ann.quiz({self.page.chapter})"))
            elif block.kind == "exercises":
                exercises = catalog.exercises(self.page.chapter, self.book.folder)
                for number, exercise in enumerate(exercises, 1):
                    cells += exercise_cells(
                        exercise, f"{self.page.chapter}.{number}", self.solutions
                    )
            elif block.values:
                cells.append(self.quoting_cell(block))
            elif text := self.markdown(block.text).strip("\n"):
                if (
                    cells
                    and cells[-1].cell_type == "markdown"
                    and not self.begins_cell(text, cells)
                ):
                    cells[-1].source += f"\n\n{text}"
                else:
                    cells.append(markdown_cell(text))
        if any(cell.cell_type == "code" for cell in cells):
            note = f"\n\n*{HOW_TO_RUN}*"
            cells[0].source = re.sub(r"(?m)^# .*", lambda m: m[0] + note, cells[0].source, count=1)
            first = next(k for k, cell in enumerate(cells) if cell.cell_type == "code")
            cells.insert(first, code_cell(install_cell(self.book), **FOLDED))
        for cell in cells:
            if cell.cell_type == "markdown":
                self.embed_images(cell)
        return [*cells, markdown_cell(self.navigation())]

    def begins_cell(self, text: str, cells: list[Any]) -> bool:
        return text.startswith("#") and not (text.startswith("# ") and len(cells) == 1)

    def navigation(self) -> str:
        """Return what stands in for the site's sidebar: the contents, or the way on from here."""
        front, *pages = self.book.pages
        links = {page: self.link(page.title, Destination(page, "")) for page in pages}
        if self.page is front:
            # In a numbered list, Markdown would close the gap that a dropped chapter leaves.
            chapters = [f"- {page.chapter}\\. {links[page]}" for page in pages if page.chapter]
            others = " · ".join(links[page] for page in pages if not page.chapter)
            return "\n".join(["## Contents\n", *chapters, f"\n{others}"])
        parts = [as_literal(self.book.settings.title)]
        parts.append(self.link("Contents", Destination(front, "", "Contents")))
        later = [page for page in pages[pages.index(self.page) + 1 :] if page.chapter]
        parts += [f"Next: {links[page]}" for page in later[:1] if self.page.chapter]
        return " · ".join(parts)

    def quoting_cell(self, block: Block) -> Any:
        """Return a folded cell that shows a paragraph, and fills in its numbers when it runs."""
        self.values = []
        text = self.markdown(block.text)
        arguments = "".join(f"    {a},\n" for a in [repr(text), *map(as_f_string, self.values)])
        cell = code_cell(
            "# The next paragraph takes its numbers from your run.\n"
            f"from annlab.figures.prose import prose\n\nprose(\n{arguments})",
            **FOLDED,
        )
        cell.outputs = [v4.new_output("display_data", {"text/markdown": text.replace(GAP, "…")})]
        cell.execution_count = 0
        return cell

    def embed_images(self, cell: Any) -> None:
        """Put pictures inside the notebook, so that it is whole wherever it is taken."""

        def embed(image: re.Match[str]) -> str:
            path = file_named(self.book, self.page, image[2])
            if (kind := mimetypes.guess_type(path)[0]) not in EMBEDDED:
                return image[0]
            name, content = slug(path), base64.b64encode((self.book.folder / path).read_bytes())
            cell.attachments = cell.get("attachments", {}) | {name: {kind: content.decode()}}
            return f"{image[1]}(attachment:{name})"

        cell.source = re.sub(r"(!\[[^]]*\])\(([^)]*)\)", embed, cell.source)

    def value(self, expression: str) -> str:
        self.values.append(expression)
        return GAP

    def span(self, span: Span) -> str:
        if span["comment"]:
            return ""
        if span["label"]:
            return f'<span id="{span["label"].lower()}"></span>'
        if span["footnote"]:
            return f"<sup>{span['footnote']}</sup>"
        if span["image"]:
            return f"!{self.file_link(span['text'], span['target'].strip('<>'))}"
        if label := self.book.labels.get((span["equation"] or "").lower()):
            return self.in_colour(f"{span['maths'][:-2]}\\tag{{{label.words[1:-1]}}}\n$$")
        return super().span(span)

    def standard_directive(self, piece: Piece) -> str:
        def read(name: str) -> str:
            path = self.book.folder / file_named(self.book, self.page, name)
            return path.read_text(encoding="utf-8-sig")

        return plain_directive(piece, self.markdown, read)

    def standard_role(self, span: Span) -> str:
        if span["role"] == "download":
            return self.file_link(*shown_and_meant(span["content"]))
        return plain_role(span["role"], span["content"])

    def reference(self, span: Span, text: str, place: Destination) -> str:
        is_tag = span["role"] == "eq" and place.page is self.page
        return place.words if is_tag else self.link(text, place)

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        name = f"{kind.replace('muddle', 'myth')}-{anchor}"
        return quoted(f'<strong id="{name}"></strong>**{title}**\n\n{body}')

    def glossary(self, terms: list[Term]) -> str:
        return "\n\n".join(
            f'<strong id="term-{slug(term.name)}">{term.name}</strong>: {self.definition(term)}'
            for term in terms
        )

    def link(self, text: str, place: Destination) -> str:
        path, text = quote(from_page(self.page, f"{place.page.name}.ipynb")), text or place.words
        if "=" in place.anchor:
            # A notebook has no address to hold a state, so give the line that sets the same one up.
            there = f"*{text}* (" if place.page is self.page else f"[{text}]({path}) (there, "
            return f'{there}run `Playground("{place.anchor}")`)'
        anchor = quote(place.heading.replace(" ", "-")) or place.anchor  # Jupyter's own rule.
        return f"[{text}]({path}{'#' * bool(anchor)}{anchor})"

    def file_link(self, text: str, target: str) -> str:
        path = "" if is_outside(target) else file_named(self.book, self.page, target)
        return f"[{text or target}]({quote(from_page(self.page, path)) if path else target})"

    def term(self, shown: str, meant: str, glossary: Page) -> str:
        return self.link(shown, Destination(glossary, "", f"term-{slug(meant)}"))

    def colored(self, color: str, text: str) -> str:
        return f'<span style="color: {COLORS[color]}; font-weight: 600">{text}</span>'

    def colored_maths(self, color: str) -> str:
        red, green, blue = bytes.fromhex(COLORS[color][1:])
        return rf"\textcolor[RGB]{{{red},{green},{blue}}}"


def standalone_cell(code: str) -> Any:
    """Return a cell that works in a fresh kernel, with none of the chapter's training run first."""
    if IMPORT not in code.splitlines():
        code = IMPORT + ("\n" if code.startswith("import ") else "\n\n") + code
    return code_cell(code)


def chapter_cell(block: Block) -> Any:
    if not block.defines_figure:
        return code_cell(block.text)
    # JupyterLab shows the first line of a folded cell.
    return code_cell(f"# The code of this figure.\n{block.text}", **FOLDED)


def exercise_cells(exercise: Exercise, number: str, solutions: bool) -> list[Any]:
    solution = f', or `ann.solution("{exercise.id}")`' * solutions
    statement = (
        f"### {number} {exercise.title}\n\n*{KINDS[exercise.kind]}.* {exercise.question()}\n\n"
        f'Stuck? Run `ann.hint("{exercise.id}", 1)`, up to hint {len(exercise.hints)}'
        f"{solution}, in a new cell."
    )
    # In a cell of its own, the check would judge whichever answer was run last.
    check = f'ann.check("{exercise.id}", {exercise.answer_name})'
    starter = exercise.starter_code(solutions).rstrip()
    return [markdown_cell(statement), standalone_cell(f"{starter}\n\n{check}")]


def notebook_files(book: Book, page: Page) -> Files:
    """Return a page's notebook, and the files that it links to or reads."""
    cells = NotebookWriter(page, book).cells()
    notebook = notebook_text(cells, annlab={"written": digest_of(cells)}).encode()
    return attachments(book, page) | {f"{page.name}.ipynb": notebook}


def export_notebooks(book: Book, folder: Path) -> tuple[list[Path], list[Path]]:
    """Write each file that holds no work of a learner's. Return those written, and those kept."""
    files = {name: data for p in book.pages for name, data in notebook_files(book, p).items()}
    written, kept = [], []
    for name, content in files.items():
        path = folder / name
        old = path.read_bytes() if path.exists() else b""
        if old == content:
            continue
        is_cut_off = content.startswith(old) and (path.suffix == ".ipynb" or not path.exists())
        if not (is_cut_off or is_untouched(old)):
            kept.append(path)
            continue
        write_whole(path, content)
        written.append(path)
    return written, kept
