"""A Jupyter widget that goes on hearing from the kernel on a slow computer."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets


class RelayedWidget(anywidget.AnyWidget):
    """Talks to its script by way of `relay`, a plain widget that is never shown.

    If a script takes over two seconds to load, anywidget still draws it, but silently drops every
    later message to it.
    """

    relay_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self.relay = widgets.Label()
        super().__init__(relay_id=self.relay.model_id, **traits)
