"""Schedules: the factor on the learning rate after t epochs, where t may be a fraction."""

import math
from dataclasses import KW_ONLY, dataclass

from annlab._support.checks import require_between, require_count

FIRST_FACTOR = 0.01  # A warm-up starts just above zero, so that its first step is not wasted.


@dataclass
class Schedule:
    """A steady rate, after a straight climb over the first `warmup` epochs.

    >>> [round(ann.Schedule(warmup=2)(t), 3) for t in range(4)]
    [0.01, 0.505, 1.0, 1.0]
    """

    _: KW_ONLY
    warmup: float = 0

    def __post_init__(self) -> None:
        require_between(self.warmup, "warmup", 0)

    def __call__(self, t: float) -> float:
        if t < self.warmup:
            return FIRST_FACTOR + (1 - FIRST_FACTOR) * t / self.warmup
        return self.decay(t - self.warmup)

    def decay(self, t: float) -> float:
        """Return the factor t epochs after the warm-up ended."""
        return 1.0


@dataclass
class StepDecay(Schedule):
    """Multiply the rate by `factor` each time that another `every` epochs have passed.

    >>> [ann.StepDecay(every=2, factor=0.5)(t) for t in range(5)]
    [1.0, 1.0, 0.5, 0.5, 0.25]
    """

    every: int
    factor: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(self.every, "every")
        require_between(self.factor, "factor", 0)

    def decay(self, t: float) -> float:
        return math.pow(self.factor, t // self.every)


@dataclass
class ExponentialDecay(Schedule):
    """Shrink the rate smoothly, by `factor` over each epoch."""

    factor: float

    def __post_init__(self) -> None:
        super().__post_init__()
        require_between(self.factor, "factor", 0)

    def decay(self, t: float) -> float:
        return math.pow(self.factor, t)


@dataclass
class CosineDecay(Schedule):
    """Follow half a cosine wave down to zero, which it reaches after `epochs` in all.

    >>> [round(ann.CosineDecay(4)(t), 2) for t in range(5)]
    [1.0, 0.85, 0.5, 0.15, 0.0]
    """

    epochs: int

    def __post_init__(self) -> None:
        require_count(self.epochs, "epochs")
        require_between(self.warmup, "warmup", 0, below=self.epochs)

    def decay(self, t: float) -> float:
        progress = min(t / (self.epochs - self.warmup), 1)
        return (1 + math.cos(math.pi * progress)) / 2
