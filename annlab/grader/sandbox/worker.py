"""The student's side of the sandbox: it runs cells and answers, as the grader asks.

A request is a line of JSON, `[method, arguments, seconds]`. The student's code shares this process
and can change anything in it, so the grader believes only "this is what was returned".
"""

import ast
import builtins
import contextlib
import json
import os
import signal
import sys
from types import SimpleNamespace
from typing import Any

import numpy as np

import annlab
from annlab.course.exercise import Function
from annlab.course.outcomes import driven, run
from annlab.course.teaching import examples, homework
from annlab.course.teaching.plain_json import decode, encode

OUT_OF_MEMORY = 77  # The exit code. What filled the memory may still be held, so the process ends.
NOT_PLAIN = "NotPlainData"
WRAPPING_MAGICS = {"time", "timeit", "capture"}


def nothing(*arguments: Any, **keywords: Any) -> str:
    return ""


def parse(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:
        from IPython.core import inputtransformer2

        ipython: Any = inputtransformer2
        return ast.parse(ipython.TransformerManager().transform_cell(source)).body


class Worker:
    def __init__(self) -> None:
        self.requests, self.replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        self.names: dict[str, Any] = {"__name__": "__main__", "np": np, "ann": annlab}
        self.statements: list[ast.stmt] = []
        self.before: dict[str, Any] = {}
        self.kept: dict[int, dict[str, Any]] = {}  # All the names, as they stood after each cell.

    def send(self, message: Any) -> None:
        self.replies.write(json.dumps(message).encode() + b"\n")
        self.replies.flush()

    def serve(self, seconds: float) -> None:
        self.send({"reply": "ready"})
        for line in self.requests:
            method, arguments, longer = json.loads(line)
            if sys.platform != "win32":
                # This counts processor time, so a busy machine costs nobody a mark.
                signal.setitimer(signal.ITIMER_PROF, max(seconds, longer))
            self.send({"reply": getattr(self, method)(*arguments)})

    def silence(self) -> None:
        """Disarm what only makes sense with a person at the keyboard."""
        void = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(void, stream)
        shell = SimpleNamespace(
            run_line_magic=self.magic, run_cell_magic=self.magic, system=nothing, getoutput=nothing
        )
        vars(builtins).update(dict.fromkeys(["input", "exit", "quit", "display"], nothing))
        vars(builtins).update(breakpoint=nothing, get_ipython=lambda: shell)
        vars(annlab).update(dict.fromkeys(["check", "hint", "solution", "quiz"], nothing))
        vars(examples).update(check_examples=nothing)

    def place(self, files: dict[str, str]) -> None:
        with contextlib.suppress(OSError):
            homework.place_files(files)

    def magic(self, name: str, line: str, cell: str = "") -> None:
        if name in WRAPPING_MAGICS:
            self.execute(parse(cell or line))

    def execute(self, statements: list[ast.stmt]) -> None:
        exec(compile(ast.Module(statements, []), "your notebook", "exec"), self.names)

    def read(self, source: str) -> int | str:
        """Take in a cell. Return its number of statements, or its syntax error."""
        self.before = dict(self.names)
        try:
            self.statements = parse(source)
        except SyntaxError as error:
            return f"SyntaxError in line {error.lineno}: {error.msg}"
        return len(self.statements)

    def step(self, index: int) -> str:
        """Run one statement of the cell, and return its error. The rest run whatever happens."""
        try:
            self.execute([self.statements[index]])
        except MemoryError:
            raise
        except BaseException as error:
            return f"{type(error).__name__} in line {self.statements[index].lineno}: {error}"
        return ""

    def keep(self, cell: int, wanted: dict[str, tuple[str, bool]]) -> list[list[str]]:
        """Return the exercises whose answers the cell defined, and the names that it changed."""
        names = self.kept[cell] = dict(self.names)
        changed = [name for name, old in self.before.items() if names.get(name, old) is not old]
        defined = []
        for id, (name, is_function) in wanted.items():
            is_new = name in names and (name in changed or name not in self.before)
            # `from annlab import *` brings a sigmoid, which is nobody's answer.
            is_imported = str(getattr(names.get(name), "__module__", "")).startswith("annlab")
            if is_new and (not is_function or (callable(names[name]) and not is_imported)):
                defined.append(id)
        return [defined, changed]

    def value(self, cell: int, name: str) -> Any:
        with contextlib.suppress(TypeError):
            return encode(self.kept[cell][name])
        return None

    def attempt(
        self, cell: int, name: str, parts: dict[str, int], cases: Any, rules: dict[str, Any]
    ) -> list[Any]:
        """Return the result, the kind of error and any borrowing from annlab, for each case."""
        self.names.update(self.kept[cell])
        self.names.update({part: self.kept[its_cell][part] for part, its_cell in parts.items()})
        function, results = driven(self.kept[cell].get(name), rules.pop("driver")), []  # type: ignore[arg-type]
        for arguments in decode(cases, self.remote):
            outcome = run(function, arguments, **rules)
            if "MemoryError" in outcome.error.partition(":")[0]:
                raise MemoryError
            try:
                results.append([encode(outcome.value), outcome.error, bool(outcome.borrowed)])
            except TypeError:
                results.append([None, NOT_PLAIN, False])
        return results

    def remote(self, number: int) -> Function:
        """Stand in for a function that is an argument. The real one stays with the grader."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            self.send({"call": [number, encode([arguments, keywords])]})
            result, error = json.loads(self.requests.readline())
            if error:
                raise ValueError(error)
            return decode(result)

        return call


def main(kind: type[Worker] = Worker) -> None:
    seconds, megabytes = float(sys.argv[1]), int(sys.argv[2])
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    worker = kind()
    worker.silence()
    try:
        worker.serve(seconds)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    main()
