"""The chapters as .ipynb files that read cleanly in plain JupyterLab."""

import textwrap
from pathlib import Path
from typing import Any

from annlab._support.ipynb import notebook_text, v4
from annlab._support.palette import COLORS
from annlab.course import catalog
from annlab.course.exercise import Exercise
from annlab.figures.prose import GAP
from annlab.site.hosting import install_note
from annlab.site.indexes import Term
from annlab.site.sources import Block, Page, slug
from annlab.site.writer import KINDS, PREPARED_STATE, Writer, as_f_string, as_notebook_links

FOLDED = {"jupyter": {"source_hidden": True}}
IMPORT = "import annlab as ann"
HOW_TO_RUN = (
    "Run each cell in turn with Shift+Enter, or choose Run All Cells from the Run menu. Do so "
    "again whenever you come back, or if you see a `NameError` or “model not found”."
)


class NotebookWriter(Writer):
    def cells(self) -> list[Any]:
        cells: list[Any] = []
        for block in self.page.blocks:
            if block.kind == "code":
                cells.append(code_cell(block))
            elif block.kind == "quiz":
                cells.append(standalone_cell(f"ann.quiz({self.page.chapter})"))
            elif block.kind == "exercises":
                for number, exercise in enumerate(catalog.exercises(self.page.chapter), 1):
                    cells += exercise_cells(
                        exercise, f"{self.page.chapter}.{number}", self.solutions
                    )
            elif block.values:
                cells.append(self.quoting_cell(block))
            elif text := self.markdown(block):
                if cells and cells[-1].cell_type == "markdown" and not text.startswith("#"):
                    cells[-1].source += f"\n\n{text}"
                else:
                    cells.append(v4.new_markdown_cell(text))
        if any(cell.cell_type == "code" for cell in cells):
            title, _, rest = cells[0].source.partition("\n\n")
            cells[0].source = f"{title}\n\n*{HOW_TO_RUN} {install_note()}*\n\n{rest}".rstrip()
        return [*cells, v4.new_markdown_cell(self.navigation())]

    def navigation(self) -> str:
        """Return what stands in for the site's sidebar: the contents, or the way on from here."""
        front, *pages = self.book
        if self.page.name == front.name:
            chapters = [f"{page.chapter}. {page_link(page)}" for page in pages if page.chapter]
            others = " · ".join(page_link(page) for page in pages if not page.chapter)
            return "\n".join(["## Contents\n", *chapters, f"\n{others}"])
        links = [f"[Contents]({front.name}.ipynb#Contents)"]
        if chapter := self.page.chapter:
            links += [f"Next: {page_link(page)}" for page in pages if page.chapter == chapter + 1]
        return " · ".join(links)

    def quoting_cell(self, block: Block) -> Any:
        """Return a folded cell that shows a paragraph, and fills in its numbers when it runs."""
        text = self.markdown(block)
        arguments = "".join(f"    {a},\n" for a in [repr(text), *map(as_f_string, block.values)])
        code = (
            "# The next paragraph takes its numbers from your run.\n"
            f"from annlab.figures.prose import prose\n\nprose(\n{arguments})"
        )
        before = v4.new_output("display_data", {"text/markdown": text.replace(GAP, "…")})
        return v4.new_code_cell(code, metadata=FOLDED, outputs=[before], execution_count=0)

    def inline(self, text: str) -> str:
        # A notebook has no address to hold a state, so it gives the line that sets the same one up.
        place = r"*\1* (" if self.page.name == "playground" else r"[\1](playground.md) (there, "
        text = PREPARED_STATE.sub(rf'{place}run `Playground("\2")`)', text)
        return as_notebook_links(super().inline(text))

    def box(self, kind: str, anchor: str, title: str, body: str) -> str:
        text = (
            f'<strong id="{kind.replace("muddle", "myth")}-{anchor}"></strong>**{title}**\n\n{body}'
        )
        return textwrap.indent(text, "> ", lambda line: True)

    def glossary(self, terms: list[Term]) -> str:
        return "\n\n".join(
            f'<strong id="term-{slug(term.name)}">{term.name}</strong>: {self.definition(term)}'
            for term in terms
        )

    def link(self, text: str, page: Page, anchor: str) -> str:
        return f"[{text}]({page.name}.ipynb#{anchor})"

    def term(self, shown: str, meant: str) -> str:
        return f"[{shown}](glossary.ipynb#term-{slug(meant)})"

    def colored(self, color: str, text: str) -> str:
        return f'<span style="color: {COLORS[color]}; font-weight: 600">{text}</span>'

    def colored_maths(self, color: str) -> str:
        red, green, blue = bytes.fromhex(COLORS[color][1:])
        return rf"\textcolor[RGB]{{{red},{green},{blue}}}"


def page_link(page: Page) -> str:
    return f"[{page.title}]({page.name}.ipynb)"


def standalone_cell(code: str) -> Any:
    """Return a cell that works in a fresh kernel, with none of the chapter's training run first."""
    if IMPORT not in code.splitlines():
        code = IMPORT + ("\n" if code.startswith("import ") else "\n\n") + code
    return v4.new_code_cell(code)


def code_cell(block: Block) -> Any:
    if not block.defines_figure:
        return v4.new_code_cell(block.text)
    # JupyterLab shows the first line of a folded cell.
    return v4.new_code_cell(f"# The code of this figure.\n{block.text}", metadata=FOLDED)


def exercise_cells(exercise: Exercise, number: str, solutions: bool) -> list[Any]:
    statement = (
        f"### {number} {exercise.title}\n\n*{KINDS[exercise.kind]}.* {exercise.question()}\n\n"
        f'Stuck? Run `ann.hint("{exercise.id}", 1)`, up to hint {len(exercise.hints)}, '
        f'or `ann.solution("{exercise.id}")`, in a new cell.'
    )
    # In a cell of its own, the check would judge whichever answer was run last.
    check = f'ann.check("{exercise.id}", {exercise.answer_name})'
    starter = exercise.starter_code(solutions).rstrip()
    return [v4.new_markdown_cell(statement), standalone_cell(f"{starter}\n\n{check}")]


def export_notebooks(book: list[Page], folder: Path) -> tuple[list[Path], list[Path]]:
    """Write each notebook that is not there yet. Return those written, and those that differ."""
    folder.mkdir(parents=True, exist_ok=True)
    written, kept = [], []
    for page in book:
        path = folder / f"{page.name}.ipynb"
        content = notebook_text(NotebookWriter(page, book).cells()).encode()
        try:
            with path.open("xb") as file:
                file.write(content)
            written.append(path)
        except FileExistsError:
            if path.read_bytes() != content:
                kept.append(path)
    return written, kept
