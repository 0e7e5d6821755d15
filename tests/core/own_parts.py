"""Layers as a student would write them."""

import numpy as np

import annlab as ann


class Gain(ann.Layer):
    def __init__(self, width, offset=0.0):
        self.offset = offset
        self.s = ann.Parameter(np.ones(width))

    def initialize(self, rng):
        self.s.value = rng.uniform(0.5, 1.5, self.s.shape)

    def forward(self, x):
        self.x = x
        return self.s.value * x + self.offset

    def backward(self, g):
        self.s.grad = (g * self.x).sum(axis=0)
        return self.s.value * g


class Block(ann.Layer):
    """It holds layers, and does nothing to pass on seeds or prediction mode."""

    def __init__(self, width):
        self.dense = ann.Dense(width, width)
        self.rest = [ann.BatchNorm(width), ann.Tanh(), ann.Dropout(0.3)]

    def forward(self, x):
        for layer in [self.dense, *self.rest]:
            x = layer.forward(x)
        return x

    def backward(self, g):
        for layer in reversed([self.dense, *self.rest]):
            g = layer.backward(g)
        return g


class Both(ann.Layer):
    """The sum of two layers that it is handed."""

    def __init__(self, left, right):
        self.sides = {"left": left, "right": right}

    def forward(self, x):
        return sum(side.forward(x) for side in self.sides.values())

    def backward(self, g):
        return sum(side.backward(g) for side in self.sides.values())
