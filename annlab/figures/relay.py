"""A Jupyter widget that goes on hearing from the kernel on a slow computer."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display


class RelayedWidget(anywidget.AnyWidget):
    """Talks to its script by way of `relay`, a plain widget that is never shown.

    If a script takes over two seconds to load, anywidget still draws it, but silently drops every
    later message to it.
    """

    relay_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self.relay = widgets.Label()
        # By this prefix, a widget manager knows that one widget needs another.
        super().__init__(relay_id=f"IPY_MODEL_{self.relay.model_id}", **traits)


def show(widget: Any, alt: str) -> None:
    """Display a widget in a way that suits ipywidgets 7, which Colab has, as well as 8."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": alt}, raw=True)  # type: ignore[no-untyped-call]
