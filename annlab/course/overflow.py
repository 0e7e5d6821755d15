"""Noticing an overflow in the browser, where WebAssembly gives `np.errstate` no flags to read."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np


def checked(ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
    """Apply a NumPy operation, and raise the error that NumPy would if it overflowed."""
    plain = [np.asarray(x) if isinstance(x, Watched) else x for x in inputs]
    if "out" in options:
        outs = options["out"] if isinstance(options["out"], tuple) else (options["out"],)
        options["out"] = tuple(np.asarray(out) for out in outs)
    can_overflow = ufunc.__name__ in ("exp", "exp2", "expm1", "power", "cosh", "sinh")
    was_finite = can_overflow and all(np.isfinite(x).all() for x in plain)
    result = getattr(ufunc, method)(*plain, **options)
    if was_finite and np.any(np.isinf(result) & options.get("where", True)):
        raise FloatingPointError(f"overflow encountered in {ufunc.__name__}")
    return watched(result)


class Watched(np.ndarray[Any, Any]):
    def __array_ufunc__(self, *arguments: Any, **options: Any) -> Any:
        return checked(*arguments, **options)


def watched(value: Any) -> Any:
    return value.view(Watched) if isinstance(value, np.ndarray) else value


@contextlib.contextmanager
def watching_exp() -> Iterator[None]:
    """Watch `np.exp` as well as the arguments, since `np.asarray` turns those back to plain."""
    exp = np.exp
    vars(np)["exp"] = lambda *inputs, **options: checked(exp, "__call__", *inputs, **options)
    try:
        yield
    finally:
        vars(np)["exp"] = exp
