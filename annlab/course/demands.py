"""What a statement may demand of a function besides its values, and what it may rely on."""

import contextlib
import functools
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from annlab.course.exercise import Function

CHANGED = "Your function changes an array that it is given. Work on a copy, and return that."
NOT_WHOLE = "The result holds floats, such as 2.0, which cannot pick out rows. Keep whole numbers."
Form = tuple[int, str]  # How many lists deep the arrays of a result lie, and their type.


def arrays_in(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for part in value:
            yield from arrays_in(part)
    elif isinstance(value, np.ndarray | np.generic | float):
        yield np.asarray(value)


def contents(value: Any) -> list[Any]:
    return [(array.shape, array.tobytes()) for array in arrays_in(value)]


def has_floats(value: Any) -> bool:
    return any(array.size and array.dtype.kind == "f" for array in arrays_in(value))


def form_of(result: Any) -> Form | None:
    """Return None unless the result is an array, or lists that hold nothing but arrays."""
    if isinstance(result, np.ndarray):
        return 0, "int" if result.dtype.kind in "iu" else ""
    forms = set(map(form_of, result)) if isinstance(result, list | tuple) else set()
    form = forms.pop() if len(forms) == 1 else None
    return form and (form[0] + 1, form[1])


def in_form(result: Any, depth: int, dtype: str) -> Any:
    if depth and result is not None:
        return [in_form(part, depth - 1, dtype) for part in result]
    return None if result is None else np.asarray(result, dtype or None)


@contextlib.contextmanager
def parts_giving_arrays(function: Function, forms: dict[str, Form]) -> Iterator[None]:
    """A list passes for an array in an earlier exercise, so it must do here too."""
    names = getattr(function, "__globals__", {})
    parts = {name: names[name] for name in forms if callable(names.get(name))}

    def call(name: str, *arguments: Any, **keywords: Any) -> Any:
        return in_form(parts[name](*arguments, **keywords), *forms[name])

    names.update({name: functools.partial(call, name) for name in parts})
    try:
        yield
    finally:
        names.update(parts)


@contextlib.contextmanager
def same_luck() -> Iterator[None]:
    """Give an answer that sets no seed the same random numbers at every check."""
    entropy: Any = np.random.bit_generator
    old_style: Any = np.random  # Its functions share one state, which the learner may be using.
    states = entropy.randbits, old_style.get_state(), random.getstate()
    entropy.randbits = random.Random(0).getrandbits
    old_style.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        entropy.randbits = states[0]
        old_style.set_state(states[1])
        random.setstate(states[2])
