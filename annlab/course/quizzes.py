"""Multiple-choice quizzes, read from TOML, with a reason for every option."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annlab.course.exercise import Exercise, Verdict

LETTERS = "abcdefghijklmnopqrstuvwxyz"


@dataclass
class Option:
    text: str
    why: str
    correct: bool = False


@dataclass
class Question:
    id: str
    text: str
    options: list[Option]


def read_quiz(path: Path) -> list[Question]:
    entries = tomllib.loads(path.read_text(encoding="utf-8"))["question"]
    questions = [
        Question(f"quiz-{entry['id']}", entry["text"], [Option(**o) for o in entry["option"]])
        for entry in entries
    ]
    for question in questions:
        if sum(option.correct for option in question.options) != 1:
            raise ValueError(f"In {path}, {question.id} needs exactly one correct option.")
    return questions


@dataclass(kw_only=True)
class Quiz(Exercise):
    """A quiz as homework. The answer gives a letter for each question, and each earns a point."""

    questions: list[Question]

    kind = "quiz"

    def as_code(self, letters: Iterable[str]) -> str:
        lines = [f'    {number}: "{letter}",' for number, letter in enumerate(letters, 1)]
        return "\n".join(["answer = {", *lines, "}\n"])

    def starter_code(self, solved_parts: bool = True) -> str:
        return self.as_code("?" * len(self.questions))

    def solution_code(self, seed: int = 0) -> str:
        return self.as_code(
            LETTERS[[o.correct for o in q.options].index(True)] for q in self.questions
        )

    def solution_text(self, seed: int = 0) -> str:
        return f"```python\n{self.solution_code()}```"

    def verdicts(self, answer: Any) -> list[Verdict]:
        verdicts = []
        for question, letter in zip(
            self.questions, letters_in(answer, len(self.questions)), strict=True
        ):
            option = dict(zip(LETTERS, question.options, strict=False)).get(letter)
            chosen = option or Option("", "There is no answer. Give one of the letters.")
            verdicts.append(Verdict(chosen.correct, "", "" if chosen.correct else chosen.why))
        return verdicts


def letters_in(answer: Any, count: int) -> list[str]:
    if isinstance(answer, list | tuple):
        answer = dict(enumerate(answer, 1))
    given = {str(key): value for key, value in answer.items()} if isinstance(answer, dict) else {}
    return [str(given.get(str(n), "")).strip("(). ").lower() for n in range(1, count + 1)]


def quiz_exercise(path: Path, id: str) -> Quiz:
    questions, lines = read_quiz(path), ["Put one letter in place of each question mark."]
    for number, question in enumerate(questions, 1):
        options = (f"- ({k}) {o.text}" for k, o in zip(LETTERS, question.options, strict=False))
        lines += [f"**{number}.** {question.text}", "\n".join(options)]
    return Quiz(
        title=id.replace("-", " ").capitalize(), statement="\n\n".join(lines), hints=[],
        points=len(questions), questions=questions, id=id, path=path,
    )  # fmt: skip
