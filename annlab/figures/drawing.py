"""What a figure draws at each setting of its controls, wherever it is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from annlab.figures.controls import Control
from annlab.figures.marks import Encoded
from annlab.figures.panel import Panel
from annlab.training.run import DivergenceError


@dataclass(repr=False)
class Drawing:
    draw: Callable[..., Any]
    controls: dict[str, Control]
    caption: str
    alt: str
    prompt: str
    runs_off: bool = False

    @property
    def start(self) -> list[int]:
        return [control.start for control in self.controls.values()]

    def __call__(self, **values: Any) -> Any:
        return self.draw(**(self.values_at(self.start) | values))

    def values_at(self, positions: Sequence[int]) -> dict[str, Any]:
        pairs = zip(self.controls.items(), positions, strict=True)
        return {name: control.values[position] for (name, control), position in pairs}

    def frame(self, positions: Sequence[int]) -> Encoded:
        """Return what to show when each control is at the given position in its list."""
        try:
            result = self.draw(**self.values_at(positions))
        except DivergenceError as error:
            return {"panels": [], "readout": "", "notice": str(error)}
        parts = list(result) if isinstance(result, list | tuple) else [result]
        panels = [part.encode() for part in parts if isinstance(part, Panel)]
        lines = [part for part in parts if isinstance(part, str)]
        if not panels or len(panels) + len(lines) < len(parts):
            raise TypeError(f"{self!r} must return a Panel, or a tuple of panels and strings.")
        return {"panels": panels, "readout": "\n".join(lines), "notice": ""}

    def __repr__(self) -> str:
        return f"The figure {self.draw.__name__}"
