import numpy as np

import annlab as ann
from annlab.course import Part, WriteClass


class Starter(ann.Layer):
    def __init__(self, s):
        self.s = ann.Parameter(s)

    def forward(self, x): ...

    def backward(self, g): ...


class Solution(ann.Layer):
    def __init__(self, s):
        self.s = ann.Parameter(s)

    def forward(self, x):
        self.x = x
        return self.s.value * x

    def backward(self, g):
        self.s.grad = np.sum(g * self.x)
        return self.s.value * g


def forward(kind, s, x):
    return kind(s).forward(x)


def backward(kind, s, x):
    layer = kind(s)
    layer.forward(x)
    return layer.backward(np.cos(x)), layer.s.grad


def cases(rng):
    for n in [1, 3]:
        yield {"s": rng.normal(), "x": rng.normal(size=(n, 2))}


exercise = WriteClass(
    title="A layer that scales",
    statement="Multiply the input by a learnt number $s$.\n\n![A box](box.svg)",
    name="Scale",
    starter=Starter,
    solution=Solution,
    cases=cases,
    parts={"forward": Part(1, use=forward), "backward": Part(2.5, use=backward)},
    mistakes=[],
    hints=[],
)
