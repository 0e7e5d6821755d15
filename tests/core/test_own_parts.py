"""Layers, losses and optimisers of one's own work, and each usual slip names the user's class."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from tests.core.own_parts import Gain

DATA = ann.datasets.moons(40)
ERRORS = (ValueError, TypeError, NotImplementedError)


def mine(base, **methods):
    return type("Mine", (base,), {"__module__": __name__} | methods)


def adding(self, g):
    self.s.grad += (g * self.x).sum(axis=0)
    return self.s.value * g


def late(self, rng):
    self.extra = ann.Parameter([1.0])


LAYER_SLIPS = {
    r"Mine needs a method forward": {"forward": ann.Layer.forward},
    r"Mine needs a method backward": {"backward": ann.Layer.backward},
    r"Mine.forward must return its output.*nothing": {"forward": lambda self, x: None},
    r"Mine.forward must keep a row": {"forward": lambda self, x: x.sum(axis=0)},
    r"Mine.backward must return dC/dx.*nothing": {"backward": lambda self, g: None},
    r"Mine.backward must return dC/dx.*shaped \(2,\)": {"backward": lambda self, g: g.sum(axis=0)},
    r"Mine.backward must overwrite self.s.grad": {"backward": lambda self, g: g},
    r"Mine.backward must .* not \+=": {"backward": adding},
    r"(?s)in .value.*Mine.forward": {"forward": lambda self, x: x * self.s},
    r"Mine draws random.*predict": {"forward": lambda self, x: x + self.rng.normal()},
    r"Mine predicts differently": {"forward": lambda self, x: x + np.random.default_rng().normal()},
    r"Mine must make its parameters in __init__": {"initialize": late},
}


@pytest.mark.parametrize("words", LAYER_SLIPS)
@pytest.mark.parametrize("place", [0, 1])
def test_slips_in_a_layer(words, place):
    layers = [ann.Dense(2, 2)]
    layers.insert(place, mine(Gain, **LAYER_SLIPS[words])(2))
    with pytest.raises(ERRORS, match=words):
        ann.train(ann.Network(layers), DATA)


def test_a_layer_that_works_in_place_does_not_spoil_its_neighbour():
    def double(self, a):
        a *= 2
        return a

    doubler = mine(ann.Layer, forward=double, backward=double)
    assert ann.gradcheck(ann.Network([ann.Tanh(), ann.Residual([doubler()])]), DATA.x[:3])


def test_loading_asks_for_the_class_and_brings_back_later_changes(tmp_path):
    net = ann.Network([ann.Chain([Gain(2, offset=1.0)])])
    net.layers[0].layers[0].offset = 5.0
    net.save(tmp_path / "net.npz")
    with pytest.raises(ValueError, match=r"ann.load\(path, Gain\)"):
        ann.load(tmp_path / "net.npz")
    assert_array_equal(ann.load(tmp_path / "net.npz", Gain)(DATA.x), net(DATA.x))
    changed = type("Gain", (Gain,), {"__init__": lambda self, *_, **__: Gain.__init__(self, 3)})
    with pytest.raises(ValueError, match="not those that Gain would now have"):
        ann.load(tmp_path / "net.npz", changed)


def test_a_layer_made_with_a_function_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(ValueError, match=r"Gain was made with a function.*no code"):
        ann.Network([Gain(2, offset=lambda: 0)]).save(tmp_path / "net.npz")
    assert not any(tmp_path.iterdir())


def brier(self, z, y):
    p = ann.softmax(z)
    g = 2 * (p - y) / len(y)
    return np.sum((p - y) ** 2) / len(y), p * (g - np.sum(g * p, axis=1, keepdims=True))


def test_a_classification_loss_of_your_own():
    loss = mine(ann.Loss, evaluate=brier, takes_logits=True)()
    assert ann.gradcheck(loss, DATA.x, DATA.y)
    net, y = ann.MLP([2, 16, 2]), np.array(["up", "down"])[DATA.y]
    ann.train(net, DATA.x, y, loss=loss, optimizer=ann.Adam(0.05), epochs=60)
    assert ann.accuracy(y, net.classify(DATA.x)) > 0.95


def test_gradcheck_catches_a_loss_that_forgets_to_divide():
    loss = mine(ann.Loss, evaluate=lambda self, a, y: (np.mean((a - y) ** 2), 2 * (a - y)))()
    assert not ann.gradcheck(loss, DATA.x, 0 * DATA.x)
    with pytest.raises(TypeError, match=r"gradcheck\(loss, outputs, y\)"):
        ann.gradcheck(loss, DATA.x)


LOSS_SLIPS = {
    r"Mine needs a method evaluate": {},
    r"Mine.evaluate must return two things": {"evaluate": lambda self, a, y: np.mean(a)},
    r"Mine.evaluate must return the mean loss first": {"evaluate": lambda self, a, y: (a, a)},
    r"Mine.evaluate must return a gradient shaped": {"evaluate": lambda self, a, y: (0, a[0])},
    r"Mine is given class labels.*takes_logits = True": {"evaluate": brier, "takes_logits": False},
}


@pytest.mark.parametrize("words", LOSS_SLIPS)
def test_slips_in_a_loss(words):
    loss = mine(ann.Loss, **{"takes_logits": True} | LOSS_SLIPS[words])()
    with pytest.raises(ERRORS, match=words):
        ann.train(ann.MLP([2, 2]), DATA, loss=loss)


def test_an_optimiser_that_returns_the_new_parameters_learns():
    own = mine(ann.Optimizer, update=lambda self, theta, g, eta: theta - eta * g)(0.1)
    losses = [ann.train(ann.MLP([2, 2]), DATA, optimizer=o).loss for o in (own, ann.SGD(0.1))]
    assert losses[0] == losses[1]


def test_an_optimiser_of_your_own_sees_the_whole_of_a_large_theta():
    own = mine(ann.Optimizer, update=lambda self, theta, g, eta: theta - g / np.linalg.norm(g))()
    own.step(theta := np.zeros(200_000), np.ones(200_000))
    assert_allclose(np.linalg.norm(theta), 1)


def rebinding(self, theta, g, eta):
    theta = theta - eta * g


def forgetful(self, theta, g, eta, v):
    v = 0.9 * v + g
    theta -= eta * v


OPTIMIZER_SLIPS = {
    r"Mine needs a method update": {},
    r"Mine.update never changes theta": {"update": rebinding},
    r"Mine.update must take .*`memories`": {"update": forgetful},
    r"Mine.update never changes one of its memories": {"update": forgetful, "memories": 1},
    r"Mine.update returns a tuple": {"update": lambda self, theta, g, eta: (theta, g)},
    r"Mine.__init__ must begin with super": {"__init__": lambda self: None},
}


@pytest.mark.parametrize("words", OPTIMIZER_SLIPS)
def test_slips_in_an_optimiser(words):
    with pytest.raises(ERRORS, match=words):
        ann.train(ann.MLP([2, 2]), DATA, optimizer=mine(ann.Optimizer, **OPTIMIZER_SLIPS[words])())


@pytest.mark.parametrize("kind", ["Layer", "Loss", "Optimizer"])
def test_a_class_that_forgets_its_base(kind):
    part = mine(object)()
    with pytest.raises(TypeError, match=rf"class Mine\(ann.{kind}\)"):
        if kind == "Layer":
            ann.Network([part])
        ann.train(ann.MLP([2, 2]), DATA, **{kind.lower(): part})
