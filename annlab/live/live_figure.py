"""What the playground and the drawing pad share: a conversation, in JSON, with web/live."""

import os
from typing import Any, ClassVar

from annlab.figures.figure import PUBLISHING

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

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if os.environ.get(PUBLISHING):
            return {MIME_TYPE: self.describe() | {"file": self.saved().hex()}}
        from annlab.live.live_widget import LiveWidget

        bundle: Any = LiveWidget(self.describe(), self.respond)._repr_mimebundle_(**options)
        return bundle[0] | {"text/plain": self.alt}
