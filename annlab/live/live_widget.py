"""A live figure in Jupyter, where the kernel does the answering."""

from collections.abc import Callable
from typing import Any

import traitlets

from annlab._support.locations import ASSETS
from annlab.figures.relay import RelayedWidget


class LiveWidget(RelayedWidget):
    _esm = (ASSETS / "live-widget.js").read_text(encoding="utf-8")
    _css = (ASSETS / "live-widget.css").read_text(encoding="utf-8")
    description = traitlets.Dict().tag(sync=True)

    def __init__(self, description: dict[str, Any], respond: Callable[[Any], Any]) -> None:
        super().__init__(description=description)
        self.respond = respond
        self.relay.on_msg(self.answer)

    def answer(self, widget: Any, request: dict[str, Any], buffers: Any) -> None:
        try:
            self.relay.send({"id": request["id"], "reply": self.respond(request["message"])})
        except Exception as error:
            self.relay.send({"id": request["id"], "error": f"{type(error).__name__}: {error}"})
            raise
