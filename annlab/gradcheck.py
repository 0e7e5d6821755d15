"""Gradient checking: comparing what `backward` says with what small nudges show."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite
from annlab._support.dataframes import in_order
from annlab._support.guards import require_fit
from annlab.layer import Layer, all_layers
from annlab.layers.assembly import draw_start, parameters_of, require_layers
from annlab.losses import Loss
from annlab.network import Network

CostAndClaims = tuple[Callable[[], float], dict[str, tuple[Array, Array]]]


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
    model: Layer | Network | Loss,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    h: float = 1e-6,
    tolerance: float = 1e-5,
    seed: int = 0,
) -> GradientCheck:
    """Check the backward pass of a layer or a network on the batch x, in float64, on a copy.

    For a loss, x is a batch of outputs and y their targets. Keep x away from kinks, such as ReLU's
    at zero, where a nudge sees two different slopes.

    >>> check = ann.gradcheck(ann.Dense(2, 3), [[0.5, -1.0]])
    >>> check.passed, list(check.errors)
    (True, ['x', 'W', 'b'])
    >>> ann.gradcheck(ann.CrossEntropy(), [[0.5, -1.0]], [1]).passed
    True
    """
    x = as_finite(in_order(x, getattr(model, "columns", None)), "x").copy()
    if isinstance(model, Loss) != (y is not None):
        raise TypeError(
            f"Write gradcheck(loss, outputs, y) for a loss, or gradcheck(layer, x) for a layer or "
            f"a network. This is a {type(model).__name__}."
        )
    cost, claims = (
        loss_claims(model, x, y) if isinstance(model, Loss) else claims_of(model, x, seed)
    )
    errors = {}
    for name, (values, claimed) in claims.items():
        measured = numerical_gradient(cost, values, h)
        # The floor keeps rounding noise from failing a gradient that is really zero.
        size = max(np.abs(measured).max(), np.abs(claimed).max(), 1e-3)
        errors[name] = float(np.abs(measured - claimed).max() / size)
    return GradientCheck(errors, tolerance)


def loss_claims(loss: Loss, outputs: Array, y: Any) -> CostAndClaims:
    return lambda: np.sum(loss(outputs, y)[0]), {"outputs": (outputs, loss(outputs, y)[1])}


def claims_of(model: Layer | Network, x: Array, seed: int) -> CostAndClaims:
    """Return a cost, and each array that it depends on with the gradient that `backward` claims."""
    if isinstance(model, Network):
        model(x)  # This explains an x that does not fit.
        layers = model.copy(np.float64).layers
        x = np.broadcast_to(x, model.stack + x.shape).copy()
    else:
        layers = require_layers([copy.deepcopy(model)])
        draw_start(layers, [seed])
        if x.ndim == 2:  # With more axes, the first may be a stack's.
            require_fit(model, x.shape[1:])
    for p in parameters_of(layers):
        p.live_in(p.value.astype(float), np.zeros(p.value.shape))

    def forward() -> Array:
        for number, layer in enumerate(all_layers(layers)):
            layer.rng = np.random.default_rng([seed, number])  # Drop the same units each time.
        a = x.copy()
        for layer in layers:
            a = layer.forward(a)
        return a

    # Any cost will do. With a random weight on each output, mistakes cannot cancel by luck.
    weights = np.random.default_rng(seed + 1).normal(size=forward().shape)
    for _ in range(2):  # Twice, to catch a backward pass that adds to its gradients.
        forward()
        g = weights.copy()
        for layer in reversed(layers):
            g = layer.backward(g)
    claims = {"x": (x, g)} | {
        f"layer {number} {name}" if len(layers) > 1 else name: (p.value, p.grad)
        for number, layer in enumerate(layers)
        for name, p in layer.parameters().items()
        if p.learned
    }
    return lambda: float(np.sum(weights * forward())), claims
