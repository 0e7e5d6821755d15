"""Optimisers: rules for moving the parameters θ, given their gradient g and a learning rate η."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.checks import require_between
from annlab._support.memories import Memories
from annlab._support.slips import is_own, lacks, take_result
from annlab._support.speed import cache_sized_blocks, forget_tiny_values
from annlab._support.stacks import per_member

EPSILON = 1e-8  # Added below a fraction, so that we never divide by zero.


class Optimizer:
    """What every optimiser shares. For a stack, each setting here may have a value per network.

    `weight_decay` shrinks every parameter by η times that share at each step, apart from the
    gradient. `clip` is the greatest length that the gradient may have.

    It keeps a separate memory for each array that it steps, and so for each network.

    >>> theta = np.array([1.0, 2.0])
    >>> ann.SGD(0.1).step(theta, np.array([10.0, -10.0]))
    >>> theta
    array([0., 3.])
    """

    memories = 0  # How many arrays like θ the rule carries from step to step.

    def __init__(
        self,
        learning_rate: ArrayLike = 0.01,
        *,
        weight_decay: ArrayLike | None = None,
        clip: ArrayLike | None = None,
    ) -> None:
        self.learning_rate, self.weight_decay, self.clip = learning_rate, weight_decay, clip
        require_between(learning_rate, "The learning rate", 0)
        for name, setting in [("weight_decay", weight_decay), ("clip", clip)]:
            require_between(0 if setting is None else setting, name, 0)
        self.t = 0

    @cached_property
    def remembered(self) -> Memories:
        return Memories()

    def update(self, theta: Array, g: Array, eta: Any, /, *memory: Any) -> Array | None:
        """Change any memory in place. Change theta in place too, or return its new value."""
        raise lacks(self, "update(self, theta, g, eta)", "changes theta")

    def step(self, theta: Array, g: Array, rate_factor: float = 1.0) -> None:
        """Take one step, changing theta in place. A schedule supplies `rate_factor`."""
        memory = self.remembered.of(theta, self)
        stack = theta.shape[:-1]
        eta = float(rate_factor) * per_member(self.learning_rate, "The learning rate", theta, stack)
        if self.clip is not None:
            g = clip_length(g, per_member(self.clip, "clip", theta, stack))
        if self.weight_decay is not None:
            theta *= 1 - eta * per_member(self.weight_decay, "weight_decay", theta, stack)
        self.t = memory.steps = memory.steps + 1
        for theta_block, g_block, *arrays in self._blocks(theta, g, *memory.arrays):
            take_result(self, theta_block, self.update(theta_block, g_block, eta, *arrays))
        if self.t % 64 == 0:
            forget_tiny_values([theta, *memory.arrays])

    def _blocks(self, *arrays: Array) -> list[Sequence[Array]]:
        # A rule of the user's own may need the whole of theta at once, to find its length, say.
        return [arrays] if is_own(type(self)) else cache_sized_blocks(*arrays)

    def fresh(self) -> Optimizer:
        """Return an optimiser with the same settings that has taken no steps."""
        twin = copy.copy(self)
        twin.t, twin.remembered = 0, Memories()
        return twin


def clip_length(g: Array, limit: Any) -> Array:
    """Shorten g to at most `limit`, keeping its direction."""
    squares = np.square(g, dtype=float)  # In float32, a huge gradient's square would overflow.
    length = np.sqrt(squares.sum(axis=-1, keepdims=True))
    factor = np.minimum(1, limit / (length + 1e-6))  # The 1e-6 avoids dividing by zero.
    return g * factor.astype(g.dtype)


class SGD(Optimizer):
    """Plain gradient descent: a step straight downhill."""

    def update(self, theta: Array, g: Array, eta: Any) -> None:
        theta -= eta * g


class Momentum(Optimizer):
    """Gradient descent with a velocity v, which keeps the share `beta` of itself at each step."""

    memories = 1

    def __init__(self, learning_rate: ArrayLike = 0.01, beta: float = 0.9, **shared: Any) -> None:
        super().__init__(learning_rate, **shared)
        self.beta = as_share(beta, "beta")

    def update(self, theta: Array, g: Array, eta: Any, v: Array) -> None:
        v *= self.beta
        v += g
        theta -= eta * v


class Nesterov(Momentum):
    """Momentum that looks one step ahead, and so brakes sooner."""

    def update(self, theta: Array, g: Array, eta: Any, v: Array) -> None:
        v *= self.beta
        v += g
        theta -= eta * (g + self.beta * v)


class AdaGrad(Optimizer):
    """Divide each parameter's step by the root of s, the sum of its squared gradients so far."""

    memories = 1

    def update(self, theta: Array, g: Array, eta: Any, s: Array) -> None:
        s += g**2
        theta -= eta * g / (np.sqrt(s) + EPSILON)


class RMSProp(Optimizer):
    """AdaGrad that forgets: s is a running average, so the steps do not dwindle away."""

    memories = 1

    def __init__(self, learning_rate: ArrayLike = 1e-3, beta: float = 0.99, **shared: Any) -> None:
        super().__init__(learning_rate, **shared)
        self.beta = as_share(beta, "beta")

    def update(self, theta: Array, g: Array, eta: Any, s: Array) -> None:
        s *= self.beta
        s += (1 - self.beta) * g**2
        theta -= eta * g / (np.sqrt(s) + EPSILON)


class Adam(Optimizer):
    """Momentum and RMSProp together: the recent mean gradient over its recent root mean square.

    >>> theta = np.zeros(2)
    >>> ann.Adam(0.1).step(theta, np.array([1000.0, -0.01]))
    >>> theta.round(4)
    array([-0.1,  0.1])
    """

    memories = 2

    def __init__(
        self,
        learning_rate: ArrayLike = 1e-3,
        beta1: float = 0.9,
        beta2: float = 0.999,
        **shared: Any,
    ) -> None:
        super().__init__(learning_rate, **shared)
        self.beta1, self.beta2 = as_share(beta1, "beta1"), as_share(beta2, "beta2")

    def update(self, theta: Array, g: Array, eta: Any, v: Array, s: Array) -> None:
        v *= self.beta1
        v += g
        s *= self.beta2
        s += g**2
        # v and s are weighted sums. Dividing each by the total of its weights makes it a mean.
        v_bar = v / ((1 - self.beta1**self.t) / (1 - self.beta1))
        s_bar = s / ((1 - self.beta2**self.t) / (1 - self.beta2))
        theta -= eta * v_bar / (np.sqrt(s_bar) + EPSILON)


def as_share(value: float, name: str) -> float:
    if np.ndim(value):
        raise ValueError(f"{name} is one number, shared by all the networks of a stack.")
    require_between(value, name, 0, below=1)
    return float(value)
