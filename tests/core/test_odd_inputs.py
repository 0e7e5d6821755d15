import numpy as np
import pytest

import annlab as ann


class Block(ann.Layer):
    def __init__(self):
        self.inner = [ann.Dense(2, 3), ann.Tanh(), ann.Dense(3, 2)]

    def forward(self, x):
        for layer in self.inner:
            x = layer.forward(x)
        return x

    def backward(self, g):
        for layer in reversed(self.inner):
            g = layer.backward(g)
        return g


def test_layers_inside_a_layer_are_trained_and_checked():
    net = ann.Network([Block()])
    before = net.theta.copy()
    ann.train(net, ann.datasets.moons(), epochs=1)
    assert before.size == 17 and np.all(net.theta != before)
    check = ann.gradcheck(Block(), [[0.5, -1.0]])
    assert check and "inner.2.W" in check.errors


def test_weights_cannot_be_whole_numbers():
    with pytest.raises(ValueError, match="float32 or float64"):
        ann.MLP([2, 2], dtype=int)


def test_a_network_given_a_whole_data_set_asks_for_its_inputs():
    with pytest.raises(TypeError, match=r"data\.x"):
        ann.MLP([2, 2])(ann.datasets.moons())


def test_one_row_of_logits_with_one_label():
    value, gradient = ann.CrossEntropy()([0.0, 0.0], 1)
    assert value == pytest.approx(np.log(2))
    assert gradient == pytest.approx([0.5, -0.5])


@pytest.mark.parametrize(
    "rule", [ann.SGD, ann.Momentum, ann.Nesterov, ann.AdaGrad, ann.RMSProp, ann.Adam]
)
def test_an_optimizer_moves_a_lone_number_as_it_moves_a_vector(rule):
    lone, vector = np.array(1.0), np.array([1.0])
    rule(0.1).step(lone, np.array(2.0))
    rule(0.1).step(vector, np.array([2.0]))
    assert lone == vector[0] < 1
