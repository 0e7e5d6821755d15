"""How far a network has trained, so that the next call goes on from there."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from annlab._support.checks import require_count


@dataclass
class Journey:
    epochs: int = 0
    seed: int | None = None
    streams: list[np.random.Generator] = field(default_factory=list)
    schedule: str = ""
    schedule_began: int = 0

    def streams_for(self, seed: int, layers: int) -> list[np.random.Generator]:
        """Return a generator for the batches, and one for each layer. None repeats itself."""
        require_count(seed, "seed", least=0)
        if seed != self.seed or len(self.streams) != layers + 1:
            rng = np.random.default_rng([seed, self.epochs] if self.epochs else seed)
            self.seed, self.streams = int(seed), [rng, *rng.spawn(layers)]
        return self.streams

    def place_in(self, schedule: Any, epochs: int) -> int:
        """Return how many epochs of this schedule have passed, for a call that asks for more."""
        # A plain function has no settings by which we could know it again, and no known end.
        name = repr(schedule) if dataclasses.is_dataclass(schedule) else ""
        length = getattr(schedule, "epochs", np.inf)
        is_used_up = self.epochs - self.schedule_began >= length
        if not name or name != self.schedule or is_used_up or epochs >= length:
            self.schedule, self.schedule_began = name, self.epochs
        return self.epochs - self.schedule_began

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"streams": [rng.bit_generator.state for rng in self.streams]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Journey:
        journey = dataclasses.replace(cls(**data), streams=[])
        for state in data.get("streams", []):
            journey.streams.append(np.random.default_rng(0))
            journey.streams[-1].bit_generator.state = state
        return journey
