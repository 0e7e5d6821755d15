"""Gradient checking: comparing what `backward` says with what small nudges show."""

import copy
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite
from annlab.layer import Layer
from annlab.network import Network


def numerical_gradient(cost: Callable[[], float], values: Array, h: float = 1e-6) -> Array:
    """Estimate the slope of `cost()` for each entry of `values`, by nudging it h either way.

    >>> w = np.array([3.0, -1.0])
    >>> ann.numerical_gradient(lambda: np.sum(w**2), w).round(6)
    array([ 6., -2.])
    """
    if values.dtype != np.float64:
        raise ValueError(f"A small nudge is lost in {values.dtype}. Use an array of float64.")
    gradient = np.zeros_like(values)
    for index in np.ndindex(values.shape):
        original = values[index]
        values[index] = original + h
        above = cost()
        values[index] = original - h
        below = cost()
        values[index] = original
        gradient[index] = (above - below) / (2 * h)
    return gradient


@dataclass
class GradientCheck:
    """The relative error of each gradient, by name. It is true if all are within `tolerance`."""

    errors: dict[str, float]
    tolerance: float

    @property
    def passed(self) -> bool:
        return all(error <= self.tolerance for error in self.errors.values())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(
            f"{name}: {'ok' if error <= self.tolerance else 'WRONG'} (relative error {error:.0e})"
            for name, error in self.errors.items()
        )


def gradcheck(
    model: Layer | Network, x: ArrayLike, *, h: float = 1e-6, tolerance: float = 1e-5, seed: int = 0
) -> GradientCheck:
    """Check the backward pass of a layer or a network on the batch x, in float64, on a copy.

    Keep x away from kinks, such as ReLU's at zero, where a nudge sees two different slopes.

    >>> check = ann.gradcheck(ann.Dense(2, 3), [[0.5, -1.0]])
    >>> check.passed, list(check.errors)
    (True, ['x', 'W', 'b'])
    """
    x = as_finite(x, "x").copy()
    if isinstance(model, Network):
        model(x)  # This explains an x that does not fit.
        layers = model.copy(np.float64).layers
        x = np.broadcast_to(x, model.stack + x.shape).copy()
    else:
        layers = [copy.deepcopy(model)]
        if x.ndim == 2:  # With more axes, the first may be a stack's.
            try:
                model.check(x.shape[1:])
            except ValueError as error:
                raise ValueError(f"{model!r} does not fit x: {error}") from None
    parameters = {
        f"layer {number} {name}" if len(layers) > 1 else name: p
        for number, layer in enumerate(layers)
        for name, p in layer.parameters().items()
        if p.learned
    }
    for p in parameters.values():
        p.live_in(p.value.astype(float), np.zeros(p.value.shape))

    def forward() -> Array:
        a = x.copy()
        for layer in layers:
            layer.rng = np.random.default_rng(seed)  # Dropout must drop the same units each time.
            a = layer.forward(a)
        return a

    # Any cost will do. With a random weight on each output, mistakes cannot cancel by luck.
    weights = np.random.default_rng(seed + 1).normal(size=forward().shape)
    for _ in range(2):  # Twice, to catch a backward pass that adds to its gradients.
        forward()
        g = weights.copy()
        for layer in reversed(layers):
            g = layer.backward(g)
    if np.shape(g) != x.shape:
        raise ValueError(f"backward must return dC/dx, shaped {x.shape}, not {np.shape(g)}.")

    claims = {"x": (x, g)} | {name: (p.value, p.grad) for name, p in parameters.items()}
    errors = {}
    for name, (values, claimed) in claims.items():
        measured = numerical_gradient(lambda: float(np.sum(weights * forward())), values, h)
        # The floor keeps rounding noise from failing a gradient that is really zero.
        size = max(np.abs(measured).max(), np.abs(claimed).max(), 1e-3)
        errors[name] = float(np.abs(measured - claimed).max() / size)
    return GradientCheck(errors, tolerance)
