"""Running a chapter's code, and remembering the results until it or the package changes."""

import hashlib
import json
import os
import re
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from annlab._support.ipynb import v4
from annlab._support.locations import PACKAGE
from annlab.figures.figure import PUBLISHING
from annlab.site.sources import Block, BookError, Page
from annlab.site.writer import as_f_string

# Chapters run side by side, so each takes one thread. That also keeps the numbers repeatable.
THREADS = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]
ENVIRONMENT = {PUBLISHING: "1", "ANNLAB_PROGRESS": "0"} | dict.fromkeys(THREADS, "1")
MODULES_USED = """[
    module.__file__ for name, module in list(__import__("sys").modules.items())
    if name.partition(".")[0] == "annlab"
]"""


@dataclass
class Execution:
    """The outputs of each code cell, and the numbers of each block that quotes some, in order."""

    key: str
    depends_on: dict[str, str]
    outputs: list[list[dict[str, Any]]]
    numbers: list[list[str]]
    seconds: float


def report(expression: str) -> str:
    return f'display({{"application/json": {{"result": {expression}}}}}, raw=True)'


def code_of(block: Block) -> str:
    if block.kind == "code":
        return block.text
    return report(f"[{', '.join(map(as_f_string, block.values))}]")


def runnable(page: Page) -> list[Block]:
    return [block for block in page.blocks if block.runs_in_build or block.values]


def key_of(page: Page) -> str:
    tools = [sys.version, version("numpy"), version("matplotlib"), fingerprint(Path(__file__))]
    return hashlib.sha256(json.dumps([tools, *map(code_of, runnable(page))]).encode()).hexdigest()


def fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""


def recall(page: Page, cache: Path) -> Execution | None:
    """Return the page's last run, if nothing that it rests on has changed."""
    if not runnable(page):
        return Execution("", {}, [], [], 0)
    try:
        last = Execution(**json.loads((cache / f"{page.name}.json").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None
    same_package = all(fingerprint(PACKAGE / name) == was for name, was in last.depends_on.items())
    return last if last.key == key_of(page) and same_package else None


def execute(page: Page, cache: Path) -> Execution:
    started, blocks = time.perf_counter(), runnable(page)
    files = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.mplstyle"), *PACKAGE.glob("data/files/*")]
    before = {path: fingerprint(path) for path in files}
    *outputs, last = run_cells(page.name, [*map(code_of, blocks), report(MODULES_USED)])
    used = {Path(file).resolve() for file in result_of(last)}
    pairs = list(zip(blocks, outputs, strict=True))
    execution = Execution(
        key_of(page),
        {
            path.relative_to(PACKAGE).as_posix(): digest
            for path, digest in before.items()
            if path.suffix != ".py" or path.resolve() in used
        },
        [shown for block, shown in pairs if block.kind == "code"],
        [result_of(shown) for block, shown in pairs if block.kind != "code"],
        time.perf_counter() - started,
    )
    cache.mkdir(parents=True, exist_ok=True)
    (cache / f"{page.name}.json").write_text(json.dumps(asdict(execution)), encoding="utf-8")
    return execution


def result_of(outputs: list[dict[str, Any]]) -> Any:
    return outputs[-1]["data"]["application/json"]["result"]


def run_cells(name: str, sources: list[str]) -> list[list[dict[str, Any]]]:
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    # With no folders to search, the only kernel is this Python, whatever else is installed.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, timeout=1200, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            client.execute(
                cwd=folder,
                env=os.environ | ENVIRONMENT,
                cleanup_kc=True,
            )
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise BookError(f"{name} failed.\n{without_colour(str(error))}") from None
    for cell in notebook.cells:
        cell.outputs = [
            o for o in cell.outputs if "building the font cache" not in o.get("text", "")
        ]
        for output in cell.outputs:
            # An exception while a result is being displayed does not stop the notebook.
            if output.output_type == "error" or output.get("name") == "stderr":
                problem = without_colour(output.get("text") or "\n".join(output.traceback))
                raise BookError(f"{name} failed in this cell:\n{cell.source[:300]}\n\n{problem}")
    return [cell.outputs for cell in notebook.cells]


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)
