"""Writing Jupyter notebooks."""

import re
from typing import Any

import nbformat

v4: Any = nbformat.v4
Cell = Any
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def markdown_cell(text: str, **metadata: Any) -> Cell:
    return v4.new_markdown_cell(text, metadata=metadata)


def code_cell(code: str, **metadata: Any) -> Cell:
    return v4.new_code_cell(code, metadata=metadata)


def notebook_text(cells: list[Cell], **metadata: Any) -> str:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # Not random, so that the same cells give the same file.
    metadata |= {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata=metadata))}\n"


def as_literal(text: str) -> str:
    """Keep Markdown, HTML and maths from acting on a name or a title."""
    return re.sub(r"[\\`*_\[\]<>&$~#|{]", lambda m: f"&#{ord(m[0])};", " ".join(text.split()))
