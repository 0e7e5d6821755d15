"""The HTML for a page's figures, quiz and exercises. Scripts in web/ bring it to life."""

import dataclasses
import json
from html import escape
from typing import Any

from annlab.course.coding import CodeExercise
from annlab.course.exercise import Exercise
from annlab.course.quizzes import Question
from annlab.course.written import WorkOut
from annlab.site.writer import KINDS


def settings(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def around(opening: str, *markdown: str) -> str:
    """Wrap Markdown in an HTML element. The blank lines keep it Markdown."""
    tag = opening[1:-1].split()[0]
    return "\n\n".join([opening, *markdown, f"</{tag}>"])


def words(text: str) -> str:
    return escape(" ".join(text.split()))


def figure_html(figure: dict[str, Any], number: str, grid: str) -> str:
    opening = f'id="figure-{figure["name"]}" data-grid="{grid}"'
    body = '<div class="ann-controls"></div>'
    body += f'<div class="ann-canvas" data-alt="{words(figure["alt"])}"></div>'
    config = {"controls": figure["controls"], "first": figure["first"]}
    return framed(figure, number, opening, body + settings(config))


def live_html(figure: dict[str, Any], number: str, file: str) -> str:
    opening = f'id="figure-{figure["kind"]}" data-file="{file}"'
    config = {name: figure[name] for name in ("kind", "opening", "alt")}
    return framed(figure, number, opening, f'<div class="ann-body"></div>{settings(config)}')


def framed(figure: dict[str, Any], number: str, attributes: str, body: str) -> str:
    return (
        f'<figure class="ann-figure" {attributes}>'
        f'<p class="ann-prompt">{words(figure["prompt"])}</p>{body}'
        f"<noscript><p>This figure needs JavaScript. {words(figure['alt'])}</p></noscript>"
        f'<figcaption class="ann-caption">{number}{words(figure["caption"])}</figcaption></figure>'
    )


def question_html(question: Question, number: int) -> str:
    options = [
        around(
            f'<div class="ann-option" data-correct="{json.dumps(option.correct)}">',
            around(f'<div class="ann-option-text" id="{question.id}-{k}">', option.text),
            around(
                '<div class="ann-why" hidden>',
                f"**{'Right' if option.correct else 'Not this one'}.** {option.why}",
            ),
        )
        for k, option in enumerate(question.options)
    ]
    return around(
        f'<div class="ann-question" id="{question.id}" role="radiogroup" '
        f'aria-labelledby="{question.id}-text">',
        around(f'<div id="{question.id}-text">', f"**{number}.** {question.text}"),
        *options,
    )


def exercise_html(exercise: Exercise, number: str, solutions: bool) -> str:
    """Without `solutions` a number has no bands here, and Python checks it by its fingerprint."""
    config: dict[str, Any] = {"id": exercise.id, "kind": exercise.kind, "title": exercise.title}
    if isinstance(exercise, CodeExercise):
        earlier = exercise.earlier_parts(solutions)
        config |= {"starter": exercise.starter_code(solutions), "earlier": earlier}
    if isinstance(exercise, WorkOut) and solutions:
        config["bands"] = [dataclasses.asdict(band) for band in exercise.bands()]
    hints = [
        around('<div class="ann-hint" hidden>', f"**Hint {k}.** {hint}")
        for k, hint in enumerate(exercise.hints, 1)
    ]
    return around(
        f'<div class="ann-exercise" id="exercise-{exercise.id}">',
        f"<h3>{number} {escape(exercise.title)} "
        f'<span class="ann-kind">{KINDS[exercise.kind]}</span></h3>',
        exercise.question(),
        '<div class="ann-answer"></div>',
        *hints,
        around('<div class="ann-solution" hidden>', exercise.solution_text()) if solutions else "",
        settings(config),
    )
