"""What keeps a layer honest: an assignment takes effect or is refused, and prediction is pure."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np

from annlab._support.arrays import Array, Shape
from annlab._support.nesting import (
    REBUILD,
    FixedDict,
    FixedList,
    held_by,
    replace_held,
    shallow_copy,
)
from annlab._support.slips import checked_backward, checked_forward, is_own
from annlab._support.storage import Stored

AnyLayer = TypeVar("AnyLayer", bound="Guarded")
SET_BY_THE_NETWORK = ("stack", "in_network")


@dataclass
class Arguments:
    """How a layer of the user's own was made, so that loading can make it again."""

    by_position: tuple[Any, ...]
    by_name: dict[str, Any]


class Guarded:
    fixed: tuple[str, ...] = ()  # The settings that cannot change once the layer is made.
    stack: Shape = ()  # (copies,) once the layer is in a stack.
    in_network = False

    def __new__(cls, *by_position: Any, **by_name: Any) -> Self:
        layer = super().__new__(cls)
        if is_own(cls):
            vars(layer)["_made_with"] = Arguments(by_position, by_name)
        return layer

    def __init_subclass__(cls) -> None:
        wrappers: dict[str, Any] = {"initialize": marking_as_drawn}
        if is_own(cls):
            wrappers |= {"forward": checked_forward, "backward": checked_backward}
        for name in wrappers.keys() & vars(cls).keys():
            setattr(cls, name, wrappers[name](vars(cls)[name]))

    def __setattr__(self, name: str, value: Any) -> None:
        old = self.__dict__.get(name)
        if type(value) is type(old) is np.ndarray and name != "rate":
            self.__dict__[name] = value  # This is what `forward` does at every step.
        elif isinstance(old, Stored) and not isinstance(value, Stored | None):
            old.value = value  # type: ignore[attr-defined]
        else:
            check_assignment(self, name, value, old)
            super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"in_network": False}  # A copy belongs to no network.

    def check_setting(self, name: str, value: Any) -> None:
        """Raise a ValueError if an attribute may not have this value."""


def check_assignment(layer: Guarded, name: str, value: Any, old: Any) -> None:
    kind = type(layer).__name__
    if name in SET_BY_THE_NETWORK and (not is_own(type(layer)) or layer.in_network):
        raise AttributeError(f"A layer's {name} is set by its network. Build a new network.")
    if name in layer.fixed and (name in vars(layer) or layer.in_network):
        raise AttributeError(f"A {kind}'s {name} cannot be changed. Make a new {kind}. {REBUILD}")
    if layer.in_network and value is not old:
        if isinstance(old, Stored):
            raise AttributeError(f"To change the numbers, write layer.{name}.value = array.")
        if isinstance(old, FixedList | FixedDict | Guarded) or holds_parts(value):
            raise AttributeError(f"{kind} must make {name} in __init__, and keep it. {REBUILD}")
        if name == "rng":
            vars(layer)["_keeps_rng"] = True
    layer.check_setting(name, value)


def holds_parts(value: Any) -> bool:
    # A long list is what a layer remembers of a batch, and its first item shows that.
    first = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(first, Guarded | Stored)


def marking_as_drawn(initialize: Callable[..., None]) -> Callable[..., None]:
    """Tell starting weights from those that a user has set, which a network must keep."""

    @functools.wraps(initialize)
    def wrapper(self: Any, rng: Any) -> None:
        initialize(self, rng)
        for parameter in self.parameters().values():
            parameter.mark_as_drawn()

    return wrapper


def require_fit(layer: Any, example: Shape, name: str = "") -> None:
    try:
        layer.check(example)
    except ValueError as error:
        raise ValueError(f"{name or repr(layer)} does not fit: {error}") from None


class NoRandomness:
    def __init__(self, layer: object) -> None:
        self.kind = type(layer).__name__

    def __getattr__(self, name: str) -> Any:
        raise TypeError(
            f"{self.kind} draws random numbers in forward, so its predictions would be random. "
            "Give it a method predict(self, x) that draws none."
        )


def for_prediction(layer: AnyLayer) -> AnyLayer:
    """Return a throwaway copy, in which each inner layer's `forward` is its `predict`."""

    def predicting(inner: Any) -> Any:
        def forward(x: Array) -> Array:
            require_fit(inner, np.shape(x)[len(inner.stack) + 1 :])
            return inner.predict(x)

        twin = for_prediction(inner)
        vars(twin)["forward"] = forward
        return twin

    twin = shallow_copy(layer)
    vars(twin)["rng"] = NoRandomness(layer)
    if any(held_by(twin, Guarded)):
        replace_held(twin, Guarded, predicting)
    return twin
