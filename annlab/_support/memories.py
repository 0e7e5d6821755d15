"""What an optimiser remembers, kept apart for each array that it steps."""

import copy
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.slips import is_own, try_optimizer
from annlab._support.speed import aligned_zeros


@dataclass
class Memory:
    arrays: list[Array]
    steps: int = 0


class Memories:
    """An array that is new to it, but equal to one that it has just left, carries on from that one.

    So a network that has been copied, or saved and loaded, trains on as the original would.
    """

    def __init__(self) -> None:
        self.by_place: dict[Any, tuple[weakref.ref[Array], Memory]] = {}
        self.latest: tuple[Array, Memory] | None = None
        self.bookmark: tuple[Array, Memory] | None = None

    def of(self, theta: Array, optimizer: Any) -> Memory:
        if self.latest and self.latest[0] is theta:
            return self.latest[1]
        if not isinstance(theta, np.ndarray) or theta.dtype.kind != "f":
            raise TypeError("step changes theta in place, so theta must be an array of floats.")
        owner = theta.base if isinstance(theta.base, np.ndarray) else theta
        place = theta.ctypes.data, theta.shape, theta.strides
        known, memory = self.by_place.get(place, (lambda: None, None))
        if known() is not owner or memory is None:
            memory = self.begin(theta, optimizer)
            self.by_place = {
                k: entry for k, entry in self.by_place.items() if entry[0]() is not None
            }
            self.by_place[place] = weakref.ref(owner), memory
        self.latest = theta, memory
        return memory

    def begin(self, theta: Array, optimizer: Any) -> Memory:
        for earlier, memory in filter(None, [self.latest, self.bookmark]):
            if earlier.dtype == theta.dtype and np.array_equal(earlier, theta):
                return copy.deepcopy(memory)
        if is_own(type(optimizer)):
            self.check(optimizer)
        return Memory([aligned_zeros(theta) for _ in range(optimizer.memories)])

    def check(self, optimizer: Any) -> None:
        if not self.latest:
            return try_optimizer(optimizer)
        for name, value in vars(optimizer).items():
            if isinstance(value, np.ndarray) and value.shape == self.latest[0].shape:
                raise ValueError(
                    f"{type(optimizer).__name__} keeps self.{name} from other parameters. Make a "
                    "new optimiser for these, or set `memories`, so that update is handed one."
                )

    def mark(self, theta: Array, optimizer: Any) -> None:
        """Note where a run starts, in case a saved copy is to start from there too."""
        if (memory := self.of(theta, optimizer)).steps:
            self.bookmark = theta.copy(), copy.deepcopy(memory)

    def forget(self, members: Any) -> None:
        """Clear the latest memory, or its rows for some members of a stack."""
        if self.latest and np.any(members):
            memory = self.latest[1]
            memory.steps *= not np.all(members)
            for array in memory.arrays:
                array[members] = 0

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"by_place": {}}
