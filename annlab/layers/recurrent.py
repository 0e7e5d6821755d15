"""Layers that read a sequence one step at a time, carrying a hidden state h along."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array, Shape, row_per_step
from annlab._support.checks import require_count
from annlab.activations import sigmoid
from annlab.initializers import glorot
from annlab.layer import Layer, Parameter


def four_blocks(z: Array) -> Array:
    """Cut a table into four, each with a quarter of its columns."""
    return z.reshape(len(z), 4, -1).swapaxes(0, 1).copy()


@dataclass(eq=False)
class SequenceLayer(Layer):
    """The walk through time. Step t works out z = x[t] W + h[t] U + b, and from it h[t + 1]."""

    inputs: int
    units: int
    every_step: bool = False

    fixed = ("inputs", "units", "every_step")
    sums_per_unit = 1

    def __post_init__(self) -> None:
        require_count(self.inputs, "inputs")
        require_count(self.units, "units")
        width = self.sums_per_unit * self.units
        self.W = Parameter(np.zeros((self.inputs, width)), penalized=True)
        self.U = Parameter(np.zeros((self.units, width)), penalized=True)
        self.b = Parameter(np.zeros((1, width)))
        self.initialize(self.rng)

    def initialize(self, rng: np.random.Generator) -> None:
        self.W.value = glorot(self.W.shape, self.inputs, self.W.shape[1], rng)
        self.U.value = glorot(self.U.shape, self.units, self.U.shape[1], rng)

    def step(self, t: int, z: Array) -> Array:
        """Return the new hidden state, given the weighted sums at step t."""
        raise NotImplementedError

    def step_back(self, t: int, dh: Array) -> Array:
        """Return dC/dz at step t, given dC/dh for the state that it made."""
        raise NotImplementedError

    def forward(self, x: Array) -> Array:
        n, steps, _ = x.shape
        from_inputs = x @ self.W.value + self.b.value
        self.x, self.h = x, [np.zeros((n, self.units), from_inputs.dtype)]
        for t in range(steps):
            z = from_inputs[:, t] + self.h[t] @ self.U.value
            self.h.append(self.step(t, z))
        return np.stack(self.h[1:], axis=1) if self.every_step else self.h[-1]

    def backward(self, g: Array) -> Array:
        n, steps, _ = self.x.shape
        dz = np.zeros((n, steps, self.sums_per_unit * self.units), g.dtype)
        dh = np.zeros_like(self.h[0]) if self.every_step else g
        for t in reversed(range(steps)):
            if self.every_step:  # Then this state was an output too.
                dh = dh + g[:, t]
            dz[:, t] = self.step_back(t, dh)
            dh = dz[:, t] @ self.U.value.T
        # Every step used the same weights, so their gradient is a sum over the steps.
        h_before = np.stack(self.h[:-1], axis=1)
        self.W.grad = row_per_step(self.x).T @ row_per_step(dz)
        self.U.grad = row_per_step(h_before).T @ row_per_step(dz)
        self.b.grad = row_per_step(dz).sum(axis=0)
        return dz @ self.W.value.T

    def check(self, example: Shape) -> None:
        if len(example) != 2 or example[1] != self.inputs:
            raise ValueError(
                f"it needs each example shaped (steps, {self.inputs}), but gets {example}. "
                "For one number at each step, use x[:, :, None]. "
                "A recurrent layer that feeds another needs every_step=True."
            )


@dataclass(eq=False)
class Recurrent(SequenceLayer):
    """The plain recurrent layer, h = tanh(xW + hU + b), for x shaped (n, steps, inputs).

    It returns the last state (n, units), or with `every_step` all of them (n, steps, units).

    >>> ann.Recurrent(1, 8).forward(np.zeros((3, 20, 1))).shape
    (3, 8)
    """

    def step(self, t: int, z: Array) -> Array:
        return np.tanh(z)

    def step_back(self, t: int, dh: Array) -> Array:
        return dh * (1 - self.h[t + 1] ** 2)


@dataclass(eq=False)
class LSTM(SequenceLayer):
    """A recurrent layer with a memory c, guarded by input, forget and output gates i, f and o.

    Shapes are as for `Recurrent`. W, U and b hold four blocks: i, f, the candidate memory, o.

    >>> ann.LSTM(1, 8, every_step=True).forward(np.zeros((3, 20, 1))).shape
    (3, 20, 8)
    """

    sums_per_unit = 4

    def initialize(self, rng: np.random.Generator) -> None:
        super().initialize(rng)
        self.b.value[:, self.units : 2 * self.units] = 1  # Start with the forget gates mostly open.

    def forward(self, x: Array) -> Array:
        self.c = [np.zeros((len(x), self.units), x.dtype)]
        self.gates: list[tuple[Array, ...]] = []
        return super().forward(x)

    def step(self, t: int, z: Array) -> Array:
        z_i, z_f, z_candidate, z_o = four_blocks(z)
        i, f, o = sigmoid(z_i), sigmoid(z_f), sigmoid(z_o)
        candidate = np.tanh(z_candidate)
        self.c.append(f * self.c[t] + i * candidate)
        squashed = np.tanh(self.c[t + 1])
        self.gates.append((i, f, candidate, o, squashed))  # For the backward pass.
        return o * squashed

    def backward(self, g: Array) -> Array:
        self.dc = np.zeros_like(self.c[0])
        return super().backward(g)

    def step_back(self, t: int, dh: Array) -> Array:
        i, f, candidate, o, squashed = self.gates[t]
        dc = self.dc + dh * o * (1 - squashed**2)
        self.dc = dc * f
        dz_i = dc * candidate * i * (1 - i)
        dz_f = dc * self.c[t] * f * (1 - f)
        dz_candidate = dc * i * (1 - candidate**2)
        dz_o = dh * squashed * o * (1 - o)
        return np.concatenate([dz_i, dz_f, dz_candidate, dz_o], axis=1)
