"""Exercises whose answer is a number or some words, and so needs no code to be run."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from annlab.course.exercise import Exercise, Function, Verdict, diagnosis_of

PLACEHOLDER = re.compile(r"<<(\w+)>>")
NOT_A_NUMBER = "Give one number, such as 0.25, with no quotation marks."
UNRECOGNISED = "That is not it. Work through it again one step at a time, or take a hint."


@dataclass
class Band:
    """The answers from `low` to `high`, and the verdict on them."""

    low: float
    high: float
    verdict: Verdict


@dataclass(kw_only=True)
class WorkOut(Exercise):
    """Work out a number. `numbers(rng)` draws the values that `<<name>>` stands for in the text.

    `solution` and the `mistakes` take those values as keywords. In the explanation, `<<answer>>`
    is the result. An answer may be off by the share `tolerance`; a whole number must be exact.
    """

    numbers: Callable[[np.random.Generator], dict[str, Any]]
    solution: Function
    mistakes: Sequence[Function]
    tolerance: float = 0.006  # Enough for any answer that is right to three significant figures.

    kind = "number"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.parts:
            raise ValueError("One number has no parts. Make each step a WorkOut of its own.")

    def draw(self, seed: int) -> dict[str, Any]:
        """Return numbers for which the right answer and each mistake can be told apart."""
        rng = np.random.default_rng(seed)
        for _ in range(200):
            values = {name: np.asarray(v).tolist() for name, v in self.numbers(rng).items()}
            bands = sorted(self.bands_for(values), key=lambda band: band.low)
            if all(a.high < b.low for a, b in pairwise(bands)):
                return values
        raise ValueError(f"In {self.id}, two of the answers always coincide. Change its numbers.")

    def bands_for(self, values: dict[str, Any]) -> list[Band]:
        verdicts = [(self.solution, Verdict(True, "Correct."))]
        verdicts += [(m, Verdict(False, "Not yet.", diagnosis_of(m))) for m in self.mistakes]
        bands = []
        for function, verdict in verdicts:
            value = function(**values)
            margin = 1e-9 + (
                0 if isinstance(value, int | np.integer) else self.tolerance * abs(value)
            )
            bands.append(Band(float(value - margin), float(value + margin), verdict))
        return bands

    def bands(self, seed: int = 0) -> list[Band]:
        """Return the verdict for each range of answers. The first range that fits applies."""
        anything = Band(-1e308, 1e308, Verdict(False, "Not yet.", UNRECOGNISED))
        return [*self.bands_for(self.draw(seed)), anything]

    def fill(self, text: str, seed: int) -> str:
        texts = self.texts(seed)
        return PLACEHOLDER.sub(lambda match: texts[match[1]], text)

    def texts(self, seed: int) -> dict[str, str]:
        """Return what stands for each placeholder, the answer's included."""
        values = self.draw(seed)
        answer = self.solution(**values)
        values["answer"] = (
            answer if isinstance(answer, int | np.integer) else float(f"{answer:.4g}")
        )
        return {k: f"{v:.10g}" if isinstance(v, float) else str(v) for k, v in values.items()}

    def question(self, seed: int = 0) -> str:
        return self.fill(self.statement, seed)

    def starter_code(self, solved_parts: bool = True) -> str:
        return "answer = ...\n"

    def solution_code(self, seed: int = 0) -> str:
        return self.fill("answer = <<answer>>\n", seed)

    def solution_text(self, seed: int = 0) -> str:
        return self.fill(f"**<<answer>>.** {self.explanation}", seed)

    def check(self, answer: Any, seed: int | None = None) -> Verdict:
        if (number := as_number(answer)) is not None:
            for band in self.bands(seed or 0):
                if band.low <= number <= band.high:
                    return band.verdict
        return Verdict(False, "Not yet.", NOT_A_NUMBER)


def as_number(answer: Any) -> Any:
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.item()
    return answer if isinstance(answer, int | float | np.integer | np.floating) else None


@dataclass(kw_only=True)
class Explain(Exercise):
    """Explain in words. No program marks it: the learner compares it with `model_answer`.

    `mistakes` maps each typical wrong answer to what is wrong with it.
    """

    model_answer: str
    mistakes: Mapping[str, str]

    kind = "explain"

    def starter_code(self, solved_parts: bool = True) -> str:
        return 'answer = """\n\n"""\n'

    def solution_code(self, seed: int = 0) -> str:
        return f"answer = {inspect.cleandoc(self.model_answer)!r}\n"

    def solution_text(self, seed: int = 0) -> str:
        slips = "\n".join(f"- *{wrong}* {why}" for wrong, why in self.mistakes.items())
        return f"{inspect.cleandoc(self.model_answer)}\n\nAnswers that miss the mark:\n\n{slips}"

    def check(self, answer: Any, seed: int | None = None) -> Verdict:
        if not isinstance(answer, str) or not answer.strip():
            return Verdict(False, "Not yet.", "Write your answer first, in a few sentences.")
        summary = "A program cannot mark words. Compare yours with this model answer."
        return Verdict(False, summary, self.solution_text())


@dataclass(kw_only=True)
class ByHand(Explain):
    """Code or a plot, which a person marks. `starter` is the code that its cell begins with."""

    starter: str = "..."
    mistakes: Mapping[str, str] = field(default_factory=dict)
