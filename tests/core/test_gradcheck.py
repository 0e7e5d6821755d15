"""A gradient check is worth only as much as the mistakes that it catches."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann

X = np.random.default_rng(0).normal(size=(3, 3))


class Homemade(ann.Layer):
    """xW + b, with one of the slips that learners make in its backward pass."""

    def __init__(self, slip=None):
        self.slip = slip
        self.W = ann.Parameter(np.arange(9).reshape(3, 3) / 9)
        self.b = ann.Parameter(np.zeros(3))

    def forward(self, x):
        self.x = x
        return x @ self.W.value + self.b.value

    def backward(self, g):
        dW = self.x.T @ g
        self.W.grad = {
            "transposes": dW.T,
            "accumulates": self.W.grad + dW,
            "is a little out": 1.001 * dW,
            "gives NaN": np.nan,
        }.get(self.slip, dW)
        if self.slip != "forgets":
            self.b.grad = g.mean(axis=0) if self.slip == "averages" else g.sum(axis=0)
        dx = g @ self.W.value.T
        return {"flips": -dx, "ignores g": np.ones_like(g) @ self.W.value.T, "is silent": None}.get(
            self.slip, dx
        )


@pytest.mark.parametrize(
    ("slip", "culprit"),
    [
        ("transposes", "W"),
        ("accumulates", "W"),
        ("is a little out", "W"),
        ("gives NaN", "W"),
        ("forgets", "b"),
        ("averages", "b"),
        ("flips", "x"),
        ("ignores g", "x"),
    ],
)
def test_it_names_the_wrong_gradient_and_no_other(slip, culprit):
    check = ann.gradcheck(Homemade(slip), X)
    assert not check
    assert [line[0] for line in repr(check).splitlines() if "WRONG" in line] == [culprit]


def test_a_right_layer_passes():
    assert ann.gradcheck(Homemade(), X)


def test_a_backward_pass_that_returns_nothing():
    with pytest.raises(ValueError, match="must return dC/dx"):
        ann.gradcheck(Homemade("is silent"), X)


def test_a_softmax_that_passes_back_nothing_cannot_hide_behind_its_constant_sum():
    class Lazy(ann.Softmax):
        def backward(self, g):
            return 0 * g

    assert not ann.gradcheck(Lazy(), X)


def test_it_finds_the_layer_in_a_network():
    net = ann.Network([ann.Dense(3, 3), ann.Tanh(), Homemade("averages")])
    assert "layer 2 b: WRONG" in repr(ann.gradcheck(net, X))


@pytest.mark.parametrize("copies", [None, 2])
def test_a_float32_network_passes_and_is_left_alone(copies):
    net = ann.MLP([3, 4, 2], "tanh", normalization="batch", dropout=0.3, copies=copies)
    before = net.state.copy()
    assert ann.gradcheck(net, X)
    assert ann.gradcheck(net.layers[0], np.broadcast_to(X, net.stack + X.shape))
    assert_array_equal(net.state, before, strict=True)


def test_numerical_gradient_puts_the_values_back():
    w = X.copy()
    assert_allclose(ann.numerical_gradient(lambda: np.sin(w).sum(), w), np.cos(X), atol=1e-8)
    assert_array_equal(w, X)


@pytest.mark.parametrize("model", [ann.Dense(2, 3), ann.MLP([2, 3, 1])], ids=["layer", "network"])
def test_an_input_of_the_wrong_width_is_explained(model):
    with pytest.raises(ValueError, match="needs 2 inputs for each example, but gets 5"):
        ann.gradcheck(model, np.ones((4, 5)))
