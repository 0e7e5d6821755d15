"""A notebook, or a script that was made from one, as a list of cells."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from annlab.data.csv_files import decode
from annlab.grader.assignments.assignment import STAMP
from annlab.grader.assignments.sections import SECTION
from annlab.grader.submissions.downloads import ReviewError

# Where a cell begins in what Jupyter, Colab, VS Code and Jupytext export.
CELL_START = re.compile(r'^(?=# exercise: |# %%|# In\[|(?:# |""")## \d+\. )', re.MULTILINE)
CELL_LABEL = re.compile(r"\A# (?:%%|In\[).*\n")


@dataclass
class Cell:
    is_code: bool
    source: str
    section: str = ""  # The id of the exercise that it stands under.
    outputs: Any = field(default=(), repr=False, compare=False)


def read_cells(content: bytes, is_script: bool = False) -> tuple[list[Cell], set[str]]:
    """Return the cells and the stamps."""
    cells, metadata = (list(script_cells(content)), "") if is_script else notebook_cells(content)
    section = ""
    for cell in cells:
        cell.section = section = marker[1] if (marker := SECTION.search(cell.source)) else section
    # Cells pasted into another notebook take their stamp along, but leave the metadata behind.
    stamps = {stamp for cell in cells for stamp in STAMP.findall(cell.source)}
    return cells, stamps or set(STAMP.findall(metadata))


def notebook_cells(content: bytes) -> tuple[list[Cell], str]:
    """Much that Jupyter calls invalid is good enough to grade."""
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise ReviewError("the file is not valid JSON, so it is not a notebook") from None
    try:
        cells = [
            Cell(cell["cell_type"] == "code", source_of(cell), outputs=cell.get("outputs") or ())
            for cell in notebook["cells"]
        ]
    except (KeyError, TypeError, AttributeError):
        raise ReviewError("the file is JSON, but not a notebook") from None
    return cells, str(notebook.get("metadata"))


def source_of(cell: dict[str, Any]) -> str:
    """Return the cell's text, with each pasted image inside it."""
    source = "".join(cell.get("source", "")).replace("\r\n", "\n")
    for name, forms in (cell.get("attachments") or {}).items():
        for kind, data in list(forms.items())[:1]:
            address = f"data:{kind};base64,{''.join(''.join(data).split())}"
            for spelling in {name, name.replace(" ", "%20")}:
                source = source.replace(f"attachment:{spelling}", address, 1)
    return source.encode(errors="replace").decode()


def script_cells(content: bytes) -> Iterator[Cell]:
    try:
        text = decode(content)[0].replace("\r\n", "\n")
    except ValueError:
        raise ReviewError("the .py file is not text") from None
    for chunk in CELL_START.split(text):
        lines = CELL_LABEL.sub("", chunk).strip().split("\n")
        if all(line.startswith("#") or not line.strip() for line in lines):
            is_answer = lines[0].startswith("# exercise: ")
            yield Cell(is_answer, "\n".join(line if is_answer else line[2:] for line in lines))
        else:
            yield from code_and_text(lines)


def code_and_text(lines: list[str]) -> Iterator[Cell]:
    """Colab writes each text cell as a string that stands by itself."""
    try:
        statements = ast.parse("\n".join(lines)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        statements = []
    start = 0
    for statement in statements:
        match statement:
            case ast.Expr(value=ast.Constant(value=str())) if statement.col_offset == 0:
                first, last = statement.lineno - 1, statement.end_lineno or 0
                yield Cell(True, "\n".join(lines[start:first]).strip())
                yield Cell(False, "\n".join(lines[first:last]).strip("\"'"))
                start = last
    yield Cell(True, "\n".join(lines[start:]).strip())
