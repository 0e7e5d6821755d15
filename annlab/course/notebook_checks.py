"""What a learner calls from a notebook or a script."""

import sys
from typing import Any

from annlab.course import catalog
from annlab.course.exercise import Verdict


def check(id: str, answer: Any, seed: int | None = None) -> Verdict:
    """Check an answer to an exercise, and show the feedback. The result is true if it passed.

    >>> def my_sigmoid(z):
    ...     return (1 + np.tanh(z / 2)) / 2
    >>> bool(ann.check("stable-sigmoid", my_sigmoid))  # doctest: +ELLIPSIS
    Correct, on all ... cases.
    True
    """
    exercise = catalog.find(id)
    verdict = exercise.check(answer, seed)
    if exercise.kind == "explain":
        show_markdown(f"{verdict.summary}\n\n{verdict.diagnosis}")
    else:
        print(verdict)
    return verdict


def hint(id: str, number: int = 1) -> None:
    """Show one of an exercise's hints. The later ones give more away."""
    hints = catalog.find(id).hints
    if number not in range(1, len(hints) + 1):
        raise ValueError(f"This exercise has hints 1 to {len(hints)}, and no hint {number}.")
    show_markdown(f"**Hint {number} of {len(hints)}.** {hints[number - 1]}")


def solution(id: str) -> None:
    """Show the worked solution of an exercise."""
    show_markdown(catalog.find(id).solution_text())


def quiz(chapter: int) -> Any:
    """Return a chapter's quiz, as widgets for a notebook."""
    from annlab.course.quiz_widget import quiz_widget

    return quiz_widget(catalog.quiz(chapter))


def show_markdown(text: str) -> None:
    if "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        sys.modules["IPython.display"].display_markdown(text, raw=True)
    else:
        print(text)
