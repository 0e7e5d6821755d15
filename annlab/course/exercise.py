"""What every kind of exercise has, and what checking an answer gives."""

import inspect
import secrets
from collections.abc import Callable, Sequence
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


@dataclass(kw_only=True)
class Exercise:
    """`statement`, `hints` and `explanation` are Markdown. Its file gives the last three."""

    title: str
    statement: str
    hints: Sequence[str]
    explanation: str = ""
    points: int = 1
    id: str = ""
    chapter: int = 0
    path: Path = Path()

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        self.statement = inspect.cleandoc(self.statement)
        self.explanation = inspect.cleandoc(self.explanation)
        self.hints = [inspect.cleandoc(hint) for hint in self.hints]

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
        """Judge an answer. With no seed, code gets fresh cases, and a sum the book's numbers."""
        raise NotImplementedError


def diagnosis_of(mistake: Function) -> str:
    """A typical wrong answer carries its diagnosis as its docstring."""
    return " ".join((mistake.__doc__ or "").split())


def fresh_seed() -> int:
    return secrets.randbits(32)
