"""A figure: controls, and a function from their values to panels."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from annlab.figures.controls import Control
from annlab.figures.drawing import Drawing

MIME_TYPE = "application/vnd.annlab.figure+json"
PUBLISHING = "ANNLAB_PUBLISHING"  # The book's build sets this in the environment of its kernels.


class Figure(Drawing):
    """Display it in a notebook to get its controls. Call it with values to get its panels."""

    def _ipython_display_(self) -> None:
        if os.environ.get(PUBLISHING):
            from annlab.figures.frames import publish

            return display_for_page({MIME_TYPE: publish(self)})
        from annlab.figures.relay import show
        from annlab.figures.widget import FigureWidget

        show(FigureWidget(self), self.alt)


def display_for_page(data: dict[str, Any]) -> None:
    from IPython.display import display

    display(data, raw=True)  # type: ignore[no-untyped-call]


def figure(
    *,
    caption: str = "",
    alt: str = "",
    prompt: str = "",
    runs_off: bool = False,
    **controls: Control,
) -> Callable[[Callable[..., Any]], Figure]:
    """Make a figure from a function that takes one argument for each control.

    The function returns a `Panel`, or a tuple of panels and lines of text to show beneath them.
    `prompt` says what to try, and `alt` describes the picture to a reader who cannot see it.
    An arrow shows where a mark leaves its axes. `runs_off` says that this is meant.

    >>> from annlab.figures import Axis, Line, Panel, Slider, figure
    >>> @figure(slope=Slider("slope", -2, 2, step=0.5, start=1))
    ... def line(slope):
    ...     return Panel(Line([0, 1], [0, slope]), x=Axis("x", 0, 1), y=Axis("y", -2, 2))
    >>> line(slope=2).marks[0].y
    [0, 2]
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a control, such as Slider({name!r}, 0, 10).")
    return lambda draw: Figure(draw, controls, caption, alt, prompt, runs_off)
