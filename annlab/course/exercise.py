"""What every kind of exercise has, and what checking an answer gives."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

Function = Callable[..., Any]


@dataclass(repr=False)
class Verdict:
    """The feedback on one answer. It is true if the answer passed.

    `diagnosis` names the mistake and never quotes a case. `details` shows the failing one.
    """

    passed: bool
    summary: str
    diagnosis: str = ""
    details: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        rows = [f"{name + ':':<10}{text}" for name, text in self.details.items()]
        indented = ["  " + row.replace("\n", "\n" + " " * 12) for row in rows]
        return "\n".join(filter(None, [self.summary, self.diagnosis, *indented]))

    def __repr__(self) -> str:
        return f"Verdict(passed={self.passed})"

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's result: `check` has printed the feedback already."""


class Part:
    """A named share of an exercise's points, with the settings in which its check differs."""

    def __init__(self, points: float, **changes: Any) -> None:
        self.points, self.changes = points, changes


@dataclass(kw_only=True)
class Exercise:
    """`statement`, `hints` and `explanation` are Markdown. Its file gives the last three.

    `files` lie beside it, and go to the students. `private_files` are for the check alone.
    """

    title: str
    statement: str
    hints: Sequence[str]
    explanation: str = ""
    points: float = 1
    parts: Mapping[str, Part] = field(default_factory=dict)
    bonus: bool = False
    files: Sequence[str] = ()
    private_files: Sequence[str] = ()
    id: str = ""
    chapter: int = 0
    path: Path = Path()

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        self.statement = inspect.cleandoc(self.statement)
        self.explanation = inspect.cleandoc(self.explanation)
        self.hints = [inspect.cleandoc(hint) for hint in self.hints]
        if self.parts:
            self.points = sum(part.points for part in self.parts.values())

    def at_home(self) -> contextlib.AbstractContextManager[Any]:
        """Let its functions open and import its files by their plain names."""
        has_files = self.files or self.private_files
        return inside_folder(self.path.parent) if has_files else contextlib.nullcontext()

    def question(self, seed: int = 0) -> str:
        """Return the statement, with any numbers drawn from `seed`."""
        return self.statement

    def sources(self) -> dict[str, bytes]:
        """Return its file, and that of each exercise that it builds on, by id."""
        return {self.id: self.path.read_bytes()}

    def starter_code(self, solved_parts: bool = True) -> str:
        """Return the code that the learner starts from. It defines `answer_name`."""
        raise NotImplementedError

    def solution_code(self, seed: int = 0) -> str:
        raise NotImplementedError

    def solution_text(self, seed: int = 0) -> str:
        """Return the worked solution as Markdown."""
        raise NotImplementedError

    @property
    def answer_name(self) -> str:
        return "answer"

    def check(self, answer: Any, seed: int | None = None) -> Verdict:
        """Judge an answer. With no seed, the cases or numbers are the book's, at every check."""
        raise NotImplementedError


@contextlib.contextmanager
def inside_folder(folder: Path) -> Iterator[list[str]]:
    """Work in a folder, and import from it. The list ends up naming the files imported."""
    folder, before, imported = folder.resolve(), set(sys.modules), list[str]()
    sys.path.append(str(folder))  # Last, so that an exercise called random.py hides no module.
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with contextlib.chdir(folder):
            yield imported
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        sys.dont_write_bytecode = wrote_bytecode
        for name in sys.modules.keys() - before:
            file = Path(getattr(sys.modules[name], "__file__", None) or "nowhere")
            if folder.joinpath(*name.split(".")) in (file.with_suffix(""), file.parent):
                imported.append(file.relative_to(folder).as_posix())
                del sys.modules[name]  # Another folder may have a helper of the same name.


def diagnosis_of(mistake: Function) -> str:
    """A typical wrong answer carries its diagnosis as its docstring."""
    return " ".join((mistake.__doc__ or "").split())
