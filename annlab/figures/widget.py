"""A figure in Jupyter: ipywidgets controls over a canvas, with each frame made by the kernel."""

import contextlib
import json
from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets

from annlab._support.locations import ASSETS
from annlab.figures.controls import Control
from annlab.figures.drawing import Drawing
from annlab.figures.relay import RelayedWidget

WIDE = {"style": {"description_width": "initial"}}


class Canvas(RelayedWidget):
    _esm = (ASSETS / "widget.js").read_text(encoding="utf-8")
    _css = (ASSETS / "widget.css").read_text(encoding="utf-8")
    alt = traitlets.Unicode().tag(sync=True)

    def show(self, frame: dict[str, Any]) -> None:
        self.relay.value = json.dumps(frame)


class FigureWidget(widgets.VBox):  # type: ignore[misc]
    def __init__(self, figure: Drawing) -> None:
        self.figure = figure
        self.names: dict[str, Any] = getattr(figure.draw, "__globals__", {})
        self.as_they_were = {k: value for k, value in self.names.items() if k[0] != "_"}
        self.canvas = Canvas(alt=figure.alt)
        self.canvas.show(figure.frame(figure.start))
        self.inputs = [make_input(control) for control in figure.controls.values()]
        for field in self.inputs:
            field.observe(self.redraw, "value")
        rows = [
            with_buttons(field) if control.kind == "play" else field
            for control, field in zip(figure.controls.values(), self.inputs, strict=True)
        ]
        super().__init__(
            [
                widgets.HTML(f'<p class="ann-prompt">{escape(figure.prompt)}</p>'),
                widgets.Box(rows, layout={"flex_flow": "row wrap", "grid_gap": "0 1em"}),
                self.canvas,
                widgets.HTML(f'<p class="ann-caption">{escape(figure.caption)}</p>'),
            ],
            layout={"max_width": "820px"},
        )
        self.add_class("ann-widget")

    @contextlib.contextmanager
    def names_as_they_were(self) -> Iterator[None]:
        """A later cell, such as an exercise, may have given one of its names a new meaning."""
        now = {name: self.names[name] for name in self.as_they_were.keys() & self.names.keys()}
        self.names.update(self.as_they_were)
        try:
            yield
        finally:
            self.names.update(now)

    def redraw(self, change: Any) -> None:
        try:
            with self.names_as_they_were():
                frame = self.figure.frame([int(field.value) for field in self.inputs])
        except Exception as error:
            # ipywidgets would hide this in a log. Show it, and raise it so that tests see it too.
            notice = f"This figure failed. {type(error).__name__}: {error}"
            self.canvas.show({"panels": [], "readout": "", "notice": notice})
            raise
        self.canvas.show(frame)


def make_input(control: Control) -> Any:
    """Return a widget whose value is the position in the control's list."""
    if control.kind == "toggle":
        return widgets.Checkbox(bool(control.start), description=control.label, **WIDE)
    kind = widgets.Dropdown if control.kind == "choice" else widgets.SelectionSlider
    options = [(text, position) for position, text in enumerate(control.texts)]
    layout = {"width": "360px", "max_width": "100%"}
    return kind(
        options=options, value=control.start, description=control.label, layout=layout, **WIDE
    )


def with_buttons(slider: Any) -> Any:
    last = len(slider.options) - 1
    play = widgets.Play(
        value=slider.value, max=last, interval=round(min(700, max(60, 6000 / last)))
    )
    widgets.jslink((slider, "index"), (play, "value"))

    def step_button(text: str, by: int) -> Any:
        button = widgets.Button(description=text, layout={"width": "auto"})
        button.on_click(lambda _: setattr(slider, "value", min(max(slider.value + by, 0), last)))
        return button

    parts = [slider, play, step_button("Back", -1), step_button("Step", 1)]
    return widgets.Box(parts, layout={"flex_flow": "row wrap"})
