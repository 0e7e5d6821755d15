"""Add a last cell to each notebook in a folder, which moves every control after Run All."""

import sys
from pathlib import Path

from annlab._support.ipynb import code_cell, v4

CELL = """\
import gc
from annlab.figures.widget import FigureWidget

for shown in [thing for thing in gc.get_objects() if type(thing) is FigureWidget]:
    for field, control in zip(shown.inputs, shown.figure.controls.values()):
        for place in [0, len(control.values) - 1, control.start]:
            field.value = type(field.value)(place)"""


def main(folder: Path) -> None:
    for path in folder.glob("*.ipynb"):
        notebook = v4.reads(path.read_text(encoding="utf-8"))
        notebook.cells.append(code_cell(CELL))
        path.write_text(v4.writes(notebook), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
