"""Catching the usual slips in a layer, a loss or an optimiser of the user's own."""

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from annlab._support.arrays import Array

Method = Callable[..., Any]


def is_own(kind: type) -> bool:
    return not kind.__module__.startswith("annlab.")


def lacks(thing: object, method: str, duty: str) -> NotImplementedError:
    return NotImplementedError(f"{type(thing).__name__} needs a method {method}, which {duty}.")


def described(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array shaped {value.shape}"
    return "nothing" if value is None else f"a {type(value).__name__}"


@contextlib.contextmanager
def inside(thing: object, method: str, *arrays: Array) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        shapes = " and ".join(str(np.shape(array)) for array in arrays)
        error.add_note(f"This happened in {type(thing).__name__}.{method}, given {shapes}.")
        raise


def like(given: Array, result: Array) -> Array:
    """Undo any promotion from float32, which would slow every layer after this one."""
    both_float = given.dtype.kind == result.dtype.kind == "f"
    return result.astype(given.dtype, copy=False) if both_float else result


def checked_forward(forward: Method) -> Method:
    @functools.wraps(forward)
    def wrapper(self: Any, x: Any, *more: Any, **options: Any) -> Any:
        if type(self).forward is not wrapper:  # It was reached by way of super().
            return forward(self, x, *more, **options)
        x = np.array(x)  # A copy, since the layer before may need it unchanged.
        with inside(self, "forward", x):
            output = forward(self, x, *more, **options)
        if not isinstance(output, np.ndarray):
            raise TypeError(
                f"{type(self).__name__}.forward must return its output as an array, and it "
                f"returns {described(output)}."
            )
        vars(self)["_input_shape"] = x.shape
        return like(x, output)

    return wrapper


def checked_backward(backward: Method) -> Method:
    @functools.wraps(backward)
    def wrapper(self: Any, g: Any) -> Any:
        if type(self).backward is not wrapper:
            return backward(self, g)
        g = np.array(g)
        with inside(self, "backward", g):
            dx = backward(self, g)
        shape = vars(self).get("_input_shape", np.shape(dx) if isinstance(dx, np.ndarray) else "x")
        if not isinstance(dx, np.ndarray) or dx.shape not in (shape, (*self.stack, *shape)):
            raise ValueError(
                f"{type(self).__name__}.backward must return dC/dx, shaped like its input "
                f"{shape}, and it returns {described(dx)}."
            )
        return like(g, dx)

    return wrapper


def watch_for_slips(loss: Any) -> None:
    if is_own(loss) and "evaluate" in vars(loss):
        loss.evaluate = checked_evaluate(loss.evaluate)


def checked_evaluate(evaluate: Method) -> Method:
    @functools.wraps(evaluate)
    def wrapper(self: Any, outputs: Array, y: Array) -> Any:
        with inside(self, "evaluate", outputs, y):
            result = evaluate(self, np.array(outputs), np.array(y))
        name = f"{type(self).__name__}.evaluate"
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise ValueError(
                f"{name} must return two things, the mean loss and its gradient, and it returns "
                f"{described(result)}."
            )
        value, gradient = map(np.asarray, result)
        if value.shape != outputs.shape[:-2] or value.dtype == object:
            each = " for each network of the stack, with axis=(-2, -1)" * (outputs.ndim > 2)
            raise ValueError(
                f"{name} must return the mean loss first, as one number{each}, and it returns "
                f"{described(result[0])}."
            )
        if gradient.shape != outputs.shape:
            raise ValueError(
                f"{name} must return a gradient shaped like the outputs, {outputs.shape}, and it "
                f"returns {described(result[1])}."
            )
        return value[()], like(outputs, gradient)

    return wrapper


def try_optimizer(optimizer: Any) -> None:
    """Let a copy take some steps on a toy, and say what is wrong if they do nothing."""
    kind, count = type(optimizer).__name__, optimizer.memories
    if not all(hasattr(optimizer, name) for name in ("learning_rate", "weight_decay", "clip")):
        raise TypeError(f"{kind}.__init__ must begin with super().__init__(learning_rate).")
    try:
        inspect.signature(optimizer.update).bind(*[None] * (3 + count))
    except TypeError:
        raise TypeError(
            f"{kind}.update must take theta, g, eta, and then one array for each of its "
            f"`memories`, which is {count}. Set memories in the class to the number that it needs."
        ) from None
    theta, memory = np.ones(3), [np.zeros(3) for _ in range(count)]
    try:
        twin = copy.deepcopy(optimizer)
        for twin.t in range(1, 101):
            take_result(twin, theta, twin.update(theta, np.array([1.0, -2, 3]), 0.1, *memory))
    except Exception:
        return  # It may not suit a toy. Its first real step will show any real fault.
    if (theta == 1).all():
        raise ValueError(
            f"{kind}.update never changes theta. `theta = theta - ...` only makes a new array: "
            "write `theta -= ...`, or return the new theta."
        )
    if not all(map(np.any, memory)):
        raise ValueError(
            f"{kind}.update never changes one of its memories. `v = beta * v + g` only makes a new "
            "array, which is forgotten: write `v[...] = beta * v + g`."
        )


def take_result(optimizer: object, theta: Array, result: Any) -> None:
    """An `update` may return the new parameters, in place of changing them."""
    if result is None:
        return
    if isinstance(result, tuple) or np.shape(result) != theta.shape:
        raise ValueError(
            f"{type(optimizer).__name__}.update returns {described(result)}. It must change theta "
            f"in place, or return the new theta alone, shaped {theta.shape}."
        )
    theta[...] = result
