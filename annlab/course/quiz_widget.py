"""A quiz in Jupyter."""

from functools import partial
from string import ascii_uppercase
from typing import Any

import ipywidgets as widgets
from latex2mathml.converter import convert as as_mathml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from annlab.course.quizzes import Option, Question

# Colab typesets no TeX in a widget, but every browser draws MathML.
MARKDOWN = MarkdownIt("js-default").use(dollarmath_plugin, renderer=lambda tex, _: as_mathml(tex))
OPTION_ROW = {"align_items": "baseline", "grid_gap": "0.5em"}


def quiz_widget(questions: list[Question]) -> Any:
    return widgets.VBox([ask(number, question) for number, question in enumerate(questions, 1)])


def ask(number: int, question: Question) -> Any:
    feedback = widgets.HTML()

    def answer(option: Option, button: Any) -> None:
        verdict = "is right" if option.correct else "is not it"
        feedback.value = MARKDOWN.render(f"**{button.description} {verdict}.** {option.why}")
        button.button_style = "success" if option.correct else "danger"

    rows = [widgets.HTML(MARKDOWN.render(f"**{number}.** {question.text}"))]
    for letter, option in zip(ascii_uppercase, question.options, strict=False):
        button = widgets.Button(description=letter, layout={"width": "3em", "flex": "none"})
        button.on_click(partial(answer, option))
        text = widgets.HTML(MARKDOWN.renderInline(option.text))
        rows.append(widgets.HBox([button, text], layout=OPTION_ROW))
    return widgets.VBox([*rows, feedback], layout={"margin": "0 0 1em 0"})
