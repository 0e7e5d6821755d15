"""Controls. Each offers a short list of values, so a page can hold a frame for every setting."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from annlab._support.checks import require_count


class Control:
    kind = "slider"

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.label = label
        self.values = [v.item() if isinstance(v, np.generic) else v for v in values]
        texts = values if isinstance(values, Mapping) else map(as_text, self.values)
        self.texts = [str(text) for text in texts]
        if len(self.texts) < 2 or len(set(self.texts)) < len(self.texts):
            raise ValueError(f"{label!r} needs two or more different values, not {self.texts}.")
        if start is not None and as_text(start) not in self.texts:
            raise ValueError(f"{label!r} cannot start at {start!r}. Choose one of {self.texts}.")
        self.start = 0 if start is None else self.texts.index(as_text(start))
        if isinstance(values, Mapping):
            self.values = list(values.values())

    def describe(self) -> dict[str, Any]:
        return {"kind": self.kind, "label": self.label, "texts": self.texts, "start": self.start}


def as_text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return (str(value) if isinstance(value, int) else f"{value + 0:g}").replace("-", "−", value < 0)


class Slider(Control):
    """A slider from `low` to `high` in steps of `step`, or over a list of values given as `low`.

    >>> Slider("weight", -1, 1, step=0.5).values
    [-1.0, -0.5, 0.0, 0.5, 1.0]
    >>> Slider("units", [1, 2, 4, 8], start=4).start
    2
    """

    def __init__(
        self,
        label: str,
        low: float | Iterable[Any],
        high: float | None = None,
        step: float = 1,
        *,
        start: Any = None,
    ) -> None:
        if isinstance(low, Iterable):
            values = low
        elif high is None or step <= 0:
            raise ValueError(f"{label!r} needs low, high and a positive step, or a list of values.")
        else:
            values = [round(low + i * step, 10) for i in range(int((high - low) / step + 1e-9) + 1)]
        if isinstance(start, int | float) and not isinstance(values, Mapping):
            values = list(values)
            start = next((value for value in values if np.isclose(value, start)), start)
        super().__init__(label, values, start)


class LogSlider(Slider):
    """A slider of `steps` values, each the same multiple of the last, to two significant figures.

    >>> LogSlider("rate", 0.01, 1, steps=5).values
    [0.01, 0.032, 0.1, 0.32, 1.0]
    """

    def __init__(
        self, label: str, low: float, high: float, steps: int, *, start: float | None = None
    ) -> None:
        require_count(steps, "steps", least=2)
        values = [float(f"{value:.2g}") for value in np.geomspace(low, high, steps)]
        super().__init__(label, values, start=start)


class Play(Slider):
    """A slider with buttons to play and to step. It takes the same arguments as `Slider`."""

    kind = "play"


class Choice(Control):
    """One of several options: a list of names, or a dictionary from names to values."""

    kind = "choice"


class Toggle(Control):
    """A tick box, which gives False or True."""

    kind = "toggle"

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, [False, True], start)
