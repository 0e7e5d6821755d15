"""A live figure in the published page, where Pyodide does the answering."""

from functools import cache

from annlab.live.live_figure import LiveFigure, Message
from annlab.live.pad import DrawingPad
from annlab.live.playground import Playground
from annlab.network import load


@cache
def revive(kind: str, file: str) -> LiveFigure:
    return DrawingPad(load(file)) if kind == DrawingPad.kind else Playground()


def respond(kind: str, file: str, message: Message) -> Message:
    return revive(kind, file).respond(message)
