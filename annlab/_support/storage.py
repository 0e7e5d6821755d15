"""How a network keeps all of its parameters in one long vector."""

from __future__ import annotations

import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from annlab._support.arrays import Array, Shape
from annlab._support.speed import aligned_zeros


def copy_into(array: Array, numbers: ArrayLike, name: str) -> None:
    try:
        if numbers is None:
            raise TypeError("None is not a number")
        array[...] = numbers
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} needs numbers shaped {array.shape} ({error}).") from None


class Stored:
    """The book-keeping behind a `Parameter`."""

    def __init__(self, start: ArrayLike, learned: bool) -> None:
        value = np.array(start, dtype=float, order="C")
        self._shape = value.shape
        self._learned = self.meant_to_learn = learned
        self._storage: Storage | None = None
        self.live_in(value, np.zeros_like(value))
        self.mark_as_drawn()

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    def live_in(self, value: Array, grad: Array) -> None:
        self._value, self._grad = value, grad

    def mark_as_drawn(self) -> None:
        self._drawn = None if self._storage else zlib.crc32(self._value.tobytes())

    def was_chosen(self) -> bool:
        """Say whether it has been set or trained, so that a new network must not draw it again."""
        return self._drawn is None or self._drawn != zlib.crc32(self._value.tobytes())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_storage": None}  # A copy belongs to no network.

    def __array__(self, *arguments: Any, **keywords: Any) -> Array:
        raise TypeError("A Parameter keeps its numbers in .value. Write self.W.value, say.")


class Storage:
    """theta comes first in the vector, and then whatever is not learnt."""

    def __init__(self, parameters: list[Any], stack: Shape, dtype: DTypeLike) -> None:
        # This order never changes, so one network's `state` fits another, whatever is frozen.
        self.parameters = sorted(parameters, key=lambda p: not p.meant_to_learn)
        self.stack, self.dtype = stack, np.dtype(dtype)
        self.order: list[Any] = []
        self.views: list[Array] = []
        self.lay_out()

    def lay_out(self) -> None:
        self.order, self.is_stale = sorted(self.parameters, key=lambda p: not p.learned), False
        like = np.empty((*self.stack, sum(p.size for p in self.order)), self.dtype)
        self.numbers, slopes = aligned_zeros(like), aligned_zeros(like)
        for view in self.views:  # Writing to one that a user still holds would do nothing.
            view.flags.writeable = False
        start = 0
        for p in self.order:
            place, shape = np.s_[..., start : start + p.size], self.stack + p.shape
            value, grad = self.numbers[place].reshape(shape), slopes[place].reshape(shape)
            value[...], grad[...] = p.value, p.grad
            p.live_in(value, grad)
            p._storage, p._drawn = self, None
            start += p.size
        learned = sum(p.size for p in self.order if p.learned)
        self.theta, self.gradient = self.numbers[..., :learned], slopes[..., :learned]
        self.views = [self.numbers, self.theta, self.gradient, *(p.value for p in self.order)]

    def current(self) -> Storage:
        """Catch up with any freezing. Doing it late means that many changes cost one copy."""
        if self.is_stale:
            self.lay_out()
        return self

    @property
    def state(self) -> Array:
        if self.order == self.parameters:
            return self.numbers
        state = np.concatenate([p.value.reshape(*self.stack, -1) for p in self.parameters], -1)
        state.flags.writeable = False
        return state

    def assign(self, name: str, numbers: ArrayLike) -> None:
        if name != "state" or self.order == self.parameters:
            return copy_into(getattr(self, name), numbers, name)
        copy_into(state := np.empty_like(self.numbers), numbers, name)
        ends = np.cumsum([p.size for p in self.parameters])
        for p, part in zip(self.parameters, np.split(state, ends[:-1], axis=-1), strict=True):
            p.value = part.reshape(p.value.shape)
