"""What the playground and the drawing pad share: a conversation, in JSON, with web/live."""

import os
from typing import Any, ClassVar

from annlab.figures.figure import PUBLISHING, display_for_page

MIME_TYPE = "application/vnd.annlab.live+json"
Message = dict[str, Any]


class LiveFigure:
    kind: ClassVar[str]
    prompt: ClassVar[str]
    caption: ClassVar[str]
    alt: ClassVar[str]

    def opening(self) -> Message:
        """Return what the browser needs to draw the first picture, with no Python to ask."""
        raise NotImplementedError

    def respond(self, message: Message) -> Message:
        raise NotImplementedError

    def saved(self) -> bytes:
        """Return the file, if any, from which the page makes this figure again."""
        return b""

    def describe(self) -> Message:
        words = {"prompt": self.prompt, "caption": self.caption, "alt": self.alt}
        return {"kind": self.kind, "opening": self.opening(), **words}

    def _ipython_display_(self) -> None:
        if os.environ.get(PUBLISHING):
            return display_for_page({MIME_TYPE: self.describe() | {"file": self.saved().hex()}})
        from annlab.figures.relay import show
        from annlab.live.live_widget import LiveWidget

        show(LiveWidget(self.describe(), self.respond), self.alt)
