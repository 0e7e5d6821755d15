"""Finding, and replacing, what a layer holds in its attributes, lists and dictionaries."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TypeVar

Kind = TypeVar("Kind")
CONTAINERS = (dict, list, tuple)


def held_by(holder: object, kind: Any) -> Iterator[tuple[str, Any]]:
    """Yield each thing of this kind, with a name such as "blocks.0", without looking inside it."""
    for name, value in vars(holder).items():
        if isinstance(value, kind):
            yield name, value
        elif isinstance(value, CONTAINERS):
            yield from found_in(value, name, kind)


def found_in(value: Any, name: str, kind: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, kind):
        yield name, value
    elif isinstance(value, CONTAINERS):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from found_in(item, f"{name}.{key}", kind)


def replace_held(holder: object, kind: type[Kind], replacement: Callable[[Kind], Any]) -> None:
    def replaced(value: Any) -> Any:
        if isinstance(value, kind):
            return replacement(value)
        if isinstance(value, dict):
            return {key: replaced(item) for key, item in value.items()}
        if isinstance(value, CONTAINERS):
            return getattr(value, "_make", type(value))(map(replaced, value))
        return value

    for name in {name.partition(".")[0] for name, _ in held_by(holder, kind)}:
        vars(holder)[name] = replaced(vars(holder)[name])


def shallow_copy(thing: Kind) -> Kind:
    twin = object.__new__(type(thing))
    vars(twin).update(vars(thing))
    return twin


REBUILD = (
    "A network's layers are fixed once it is built. Build a new one, as in "
    "ann.Network([*net.layers[:-1], ann.Dense(16, 2)]). The old layers keep their weights."
)


def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
    raise TypeError(REBUILD)


class FixedList(list[Kind]):
    """A list of layers, which can be read and sliced but not changed."""

    append = extend = insert = pop = remove = clear = reverse = sort = refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


class FixedDict(dict[Any, Any]):
    pop = popitem = clear = update = setdefault = __setitem__ = __delitem__ = __ior__ = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
