"""Working out every frame of a figure in advance, for a page that has no Python behind it."""

import base64
import gzip
import itertools
import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from annlab.figures.drawing import Drawing
from annlab.figures.marks import Encoded

MOST_FRAMES = 3000
MOST_BYTES = 400_000


class Table:
    """Numbers each distinct value, so that what many frames share is stored once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def add(self, value: Any) -> int:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
        return self.numbers.setdefault(text, len(self.numbers))

    def to_json(self) -> str:
        return f"[{','.join(self.numbers)}]"


def publish(figure: Drawing) -> Encoded:
    """Return all that a page needs: the words, the controls, the first frame and the whole grid."""
    if missing := [name for name in ("caption", "alt", "prompt") if not getattr(figure, name)]:
        raise ValueError(f"{figure!r} needs {' and '.join(missing)} before it can be published.")
    sizes = [len(control.values) for control in figure.controls.values()]
    size = f"{' × '.join(map(str, sizes))} = {math.prod(sizes):,} frames"
    if math.prod(sizes) > MOST_FRAMES:
        raise ValueError(
            f"{figure!r} has {size}, and the limit is {MOST_FRAMES:,}. "
            "Use fewer controls, or larger steps."
        )
    marks, layouts, panels = Table(), Table(), Table()
    frames, drawings, axes = [], [], []
    for positions in itertools.product(*map(range, sizes)):
        frame = frame_at(figure, positions)
        stored = [
            [panel["title"], layouts.add(panel["layout"]), [marks.add(m) for m in panel["marks"]]]
            for panel in frame["panels"]
        ]
        frames.append([[panels.add(panel) for panel in stored], frame["readout"], frame["notice"]])
        drawings.append(hash(str([panel[2] for panel in stored])))
        axes.append(hash(str([panel[1] for panel in stored])) % 2**50 if stored else np.nan)
    check_controls(figure, np.reshape(drawings, sizes), np.reshape(axes, sizes))
    text = f"[{marks.to_json()},{layouts.to_json()},{panels.to_json()},{json.dumps(frames)}]"
    packed = gzip.compress(text.encode(), compresslevel=7, mtime=0)
    if len(packed) > MOST_BYTES:
        raise ValueError(
            f"{figure!r} takes {len(packed) // 1000} kB for its {size}, and the limit is "
            f"{MOST_BYTES // 1000} kB. Use fewer frames, fewer points or coarser heat maps."
        )
    return {
        "name": figure.draw.__name__,
        "caption": figure.caption,
        "alt": figure.alt,
        "prompt": figure.prompt,
        "controls": [control.describe() for control in figure.controls.values()],
        "first": figure.frame(figure.start),
        "grid": base64.b64encode(packed).decode(),
    }


def frame_at(figure: Drawing, positions: Sequence[int]) -> Encoded:
    pairs = zip(figure.controls.items(), positions, strict=True)
    setting = ", ".join(f"{name} = {control.texts[i]}" for (name, control), i in pairs)
    try:
        frame = figure.frame(positions)
    except Exception as error:
        raise RuntimeError(f"{figure!r} failed at {setting}: {error!r}") from error
    off = [mark["kind"] for panel in frame["panels"] for mark in panel["marks"] if "off" in mark]
    if off and not figure.runs_off:
        raise ValueError(
            f"{figure!r} has a mark ({off[0]}) outside its axes at {setting}. Widen them, or "
            "give the figure runs_off=True, and an arrow will point to the mark."
        )
    return frame


def check_controls(figure: Drawing, drawings: Any, axes: Any) -> None:
    """Each array has an axis for each control, and a fingerprint for each frame."""
    for k, (name, control) in enumerate(figure.controls.items()):
        if not np.diff(drawings, axis=k).any():
            raise ValueError(f"{figure!r} draws the same marks whatever {name} is. Use or drop it.")
        if control.kind in ("slider", "play") and (np.abs(np.diff(axes, axis=k)) > 0).any():
            raise ValueError(
                f"{figure!r} changes its axes as {name} moves. Give them fixed limits."
            )
