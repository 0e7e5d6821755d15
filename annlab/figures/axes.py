"""An axis has fixed limits, so that a figure holds still while its marks move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

RESOLUTION = 2000  # Positions travel as whole numbers: this many from one end to the other.
FAR = 500  # Points further off than this many axis lengths are drawn at that distance.


@dataclass
class Axis:
    """An axis from `low` to `high`. With no label it is not drawn, which suits diagrams.

    `ticks` is a list of places, or a dictionary from places to their text.
    """

    label: str = ""
    low: float = 0
    high: float = 1
    _: KW_ONLY
    log: bool = False
    ticks: Sequence[float] | Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        ends = np.array([self.low, self.high], float)
        if ends[0] == ends[1] or not np.isfinite(ends).all() or (self.log and ends.min() <= 0):
            raise ValueError(
                f"The axis {self.label!r} cannot run from {self.low} to {self.high}. "
                "Give two different finite limits, both above zero if it is logarithmic."
            )

    @classmethod
    def of(cls, label: str, names: Sequence[Any]) -> Axis:
        """Return an axis with one named place for each category, at 0, 1, 2 and so on."""
        return cls(label, -0.5, len(names) - 0.5, ticks=dict(enumerate(map(str, names))))

    def shares(self, values: ArrayLike) -> Any:
        """Return how far along the axis each value is: 0 at one end, and 1 at the other."""
        v = np.concatenate([[self.low, self.high], np.ravel(values)], dtype=float)
        with np.errstate(all="ignore"):
            if self.log:
                v = np.log(np.maximum(v, 1e-300))
            return np.clip((v[2:] - v[0]) / (v[1] - v[0]), -FAR, FAR)

    def place(self, values: ArrayLike) -> list[int | None]:
        return as_steps(self.shares(values))

    def describe(self) -> dict[str, Any]:
        ticks = self.ticks
        if ticks is not None and not isinstance(ticks, Mapping):
            ticks = {place: f"{place:g}".replace("-", "−", int(place < 0)) for place in ticks}
        return {
            "label": self.label,
            "domain": [float(self.low), float(self.high)],
            "log": self.log,
            "ticks": ticks and [[float(place), str(text)] for place, text in ticks.items()],
        }


def as_steps(shares: Any) -> list[int | None]:
    """Return positions along an axis, each as the change from the one before. NaN is None.

    Small repeated numbers are what makes a whole grid of frames compress so well.
    """
    known = ~np.isnan(shares)
    steps = np.full(len(shares), None)
    steps[known] = np.diff(np.round(RESOLUTION * shares[known]).astype(int), prepend=0)
    return steps.tolist()
