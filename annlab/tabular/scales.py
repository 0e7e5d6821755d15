"""Bringing a column of numbers to a scale that suits a network, whatever its tail."""

from dataclasses import dataclass, replace

import numpy as np

from annlab._support.arrays import Array
from annlab.data.scaling import Standardizer

FARTHEST = 10  # No training value ends up further from 0 than this.


@dataclass
class Scale:
    """Take the logarithm if there is a `knee`, clip to `floor` and `ceiling`, and standardise.

    The logarithm is arcsinh(value / knee), which is straight near 0, so 0 is allowed.
    """

    centre: float = 0
    spread: float = 1
    knee: float | None = None
    floor: float | None = None
    ceiling: float | None = None

    @classmethod
    def learn(cls, values: Array, most_wild: float = 1) -> "Scale":
        """`most_wild` is the largest share of the values that may be clipped."""
        scale, different = cls(), np.unique(values)
        # Among the different values, a common one such as 0 or 999 counts only once.
        edge = max(len(different) // 20, 1)
        if len(different) >= 5:
            low, middle, high = different[[edge, len(different) // 2, -1 - edge]]
            if low > 0 and high - middle > 4 * (middle - low):
                scale.knee = float(low)
                low, high = scale.bent(np.array([low, high]))
            reach = 3 * (high - low)
            clipped = replace(scale, floor=float(low - reach), ceiling=float(high + reach))
            if clipped.is_wild(values).mean() <= most_wild:
                scale = clipped
        tamed = scale(values)
        standard = Standardizer(tamed)
        scale.centre = float(standard.centre)
        # A column that is nearly always 0 has a tiny deviation, and would make huge inputs.
        least = np.abs(tamed - scale.centre).max() / FARTHEST
        scale.spread = float(max(standard.spread, least) if standard.spread else 0)
        return scale

    def bent(self, values: Array) -> Array:
        return np.arcsinh(values / self.knee) if self.knee else values

    def is_wild(self, values: Array) -> Array:
        if self.floor is None or self.ceiling is None:
            return np.zeros(len(values), bool)
        return (self.bent(values) < self.floor) | (self.bent(values) > self.ceiling)

    def __call__(self, values: Array) -> Array:
        tamed = within(self.bent(values), self.floor, self.ceiling)
        return (tamed - self.centre) / (self.spread or np.inf)

    def inverse(self, scaled: Array) -> Array:
        bent = scaled * self.spread + self.centre
        return np.sinh(np.minimum(bent, 100)) * self.knee if self.knee else bent

    def describe(self, values: Array) -> str:
        wild = int(self.is_wild(values).sum())
        tail = "; a long tail, so its logarithm is used" * bool(self.knee)
        return tail + f"; {wild:,} wild, and clipped" * bool(wild)


def within(values: Array, least: float | None, most: float | None) -> Array:
    return values.clip(-np.inf if least is None else least, np.inf if most is None else most)
