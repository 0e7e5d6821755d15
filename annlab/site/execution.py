"""Running a chapter's code, and remembering the results until it or the package changes."""

import hashlib
import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from tqdm import tqdm

from annlab._support.ipynb import code_cell, v4
from annlab._support.locations import CHOSEN_BOOK, PACKAGE
from annlab.figures.figure import PUBLISHING
from annlab.site.book import Book
from annlab.site.folders import write_if_changed
from annlab.site.links import data_files
from annlab.site.sources import Block, BookError, Page
from annlab.site.writer import as_f_string

# Chapters run side by side, so each takes one thread. That also keeps the numbers repeatable.
THREADS = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]
ENVIRONMENT = {PUBLISHING: "1", "ANNLAB_PROGRESS": "0"} | dict.fromkeys(THREADS, "1")
# A warning may be false, or may come from a newer NumPy. It must not keep a reader from the book.
SET_UP = """\
__import__("annlab.figures.plots").figures.plots.publish_plots(get_ipython())
__import__("warnings").showwarning = lambda message, kind, *_: display(
    {"application/json": {"warning": f"{kind.__name__}: {message}"}}, raw=True
)"""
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


def key_of(book: Book, page: Page) -> str:
    tools = [sys.version, version("numpy"), version("matplotlib"), fingerprint(Path(__file__))]
    code = json.dumps([tools, *map(code_of, runnable(page))]).encode()
    data = sorted(data_files(book, page).items())
    return hashlib.sha256(code + b"".join(content for _, content in data)).hexdigest()


def fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""


def recall(book: Book, page: Page, cache: Path) -> Execution | None:
    """Return the page's last run, if nothing that it rests on has changed."""
    if not runnable(page):
        return Execution("", {}, [], [], 0)
    try:
        last = Execution(**json.loads((cache / f"{page.name}.json").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None
    same_package = all(fingerprint(PACKAGE / name) == was for name, was in last.depends_on.items())
    return last if last.key == key_of(book, page) and same_package else None


def execute(book: Book, page: Page, cache: Path) -> Execution:
    started, blocks = time.perf_counter(), runnable(page)
    files = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.mplstyle"), *PACKAGE.glob("data/files/*")]
    before = {path: fingerprint(path) for path in files}
    *outputs, last = run_cells(book, page, blocks)
    used = {Path(file).resolve() for file in result_of(last)}
    pairs = list(zip(blocks, outputs, strict=True))
    execution = Execution(
        key_of(book, page),
        {
            path.relative_to(PACKAGE).as_posix(): digest
            for path, digest in before.items()
            if path.suffix != ".py" or path.resolve() in used
        },
        [shown for block, shown in pairs if block.kind == "code"],
        [result_of(shown) for block, shown in pairs if block.kind != "code"],
        time.perf_counter() - started,
    )
    write_if_changed(cache / f"{page.name}.json", json.dumps(asdict(execution)).encode())
    return execution


def run_pages(book: Book, pages: list[Page], cache: Path) -> dict[str, Execution]:
    """Run the pages that have changed, side by side. All those that fail are reported."""
    done = {page.name: last for page in pages if (last := recall(book, page, cache))}
    stale, failures = [page for page in pages if page.name not in done], []
    print(f"{len(stale)} of {len(pages)} pages need to be run.", file=sys.stderr)
    with (
        ThreadPoolExecutor(min(os.cpu_count() or 1, 6)) as pool,
        tqdm(total=len(stale), disable=None if stale else True) as bar,
    ):
        # The later chapters train for longest, so they start first.
        running = {pool.submit(execute, book, page, cache): page.name for page in reversed(stale)}
        try:
            for future in as_completed(running):
                try:
                    done[running[future]] = run = future.result()
                    bar.write(f"  {running[future]} ran in {run.seconds:.0f} s", sys.stderr)
                except BookError as error:
                    failures.append(str(error))
                    bar.write(f"  {running[future]} failed", sys.stderr)
                bar.update()
        finally:
            pool.shutdown(cancel_futures=True)
    if failures:
        raise BookError("\n\n".join(sorted(failures)))
    return done


def result_of(outputs: list[dict[str, Any]]) -> Any:
    return outputs[-1]["data"]["application/json"]["result"]


def run_cells(book: Book, page: Page, blocks: list[Block]) -> list[list[dict[str, Any]]]:
    cells = [code_cell(code_of(b), tags=list(b.options.get("tags", []))) for b in blocks]
    notebook = v4.new_notebook(cells=[code_cell(SET_UP), *cells, code_cell(report(MODULES_USED))])
    # With no folders to search, the only kernel is this Python, whatever else is installed.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, timeout=1200, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]

    def failure(number: int, problem: str) -> BookError:
        place = page.place(blocks[min(number, len(blocks) - 1)].line, book.folder)
        return BookError(f"{place}: This failed when it was run.\n{without_colour(problem)}")

    # The code runs beside copies of the files that it names, so it cannot harm the sources.
    with tempfile.TemporaryDirectory() as folder:
        for name, content in data_files(book, page).items():
            write_if_changed(Path(folder, name), content)
        (home := Path(folder, page.name).parent).mkdir(parents=True, exist_ok=True)
        environment = os.environ | ENVIRONMENT | {CHOSEN_BOOK: str(book.folder)}
        try:
            client.execute(cwd=str(home), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            trace = getattr(error, "traceback", str(error))
            raise failure(max(client.code_cells_executed - 2, 0), trace) from None
    for number, cell in enumerate(notebook.cells[1:]):
        tags = cell.metadata.get("tags", [])
        for warning in dict.fromkeys(filter(None, map(warning_in, cell.outputs))):
            place = page.place(blocks[min(number, len(blocks) - 1)].line, book.folder)
            tqdm.write(f"  {place}: {warning}", sys.stderr)
        cell.outputs = [
            o
            for o in cell.outputs
            if "building the font cache" not in o.get("text", "") and not warning_in(o)
        ]
        for output in cell.outputs:
            # An exception while a result is being displayed does not stop the notebook.
            if output.output_type == "error" and "raises-exception" not in tags:
                raise failure(number, "\n".join(output.traceback))
            if output.get("name") == "stderr" and "remove-stderr" not in tags:
                raise failure(number, output.text)
    return [cell.outputs for cell in notebook.cells[1:]]


def warning_in(output: dict[str, Any]) -> str:
    content = output.get("data", {}).get("application/json")
    return content["warning"] if isinstance(content, dict) and [*content] == ["warning"] else ""


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)
