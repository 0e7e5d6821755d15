"""What a user assigns takes effect, or is refused."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from tests.core.own_parts import Block

REFUSED = (AttributeError, TypeError, ValueError)


def learns(net, data):
    before = net(data.x)
    ann.train(net, data, optimizer=ann.Adam(0.03), epochs=2)
    return not np.allclose(before, net(data.x))


def test_the_update_of_chapter_7_is_gradient_descent(moons):
    by_hand, trained = ann.MLP([2, 8, 2]), ann.MLP([2, 8, 2])
    for _ in range(20):
        ann.backprop(by_hand, ann.CrossEntropy(), *moons[0])
        by_hand.theta = by_hand.theta - 0.5 * by_hand.gradient
    ann.train(trained, moons[0], optimizer=ann.SGD(0.5), epochs=20, batch_size=None)
    assert_allclose(by_hand(moons[1].x), trained(moons[1].x), atol=1e-5)


def test_assigning_state_copies_a_network_and_both_learn_on(moons):
    a, b = (ann.MLP([2, 4, 2], normalization="batch", seed=seed) for seed in (0, 1))
    assert learns(a, moons[0])
    b.state = a.state.copy()
    assert_array_equal(b(moons[1].x), kept := a(moons[1].x))
    assert learns(b, moons[0])
    assert_array_equal(a(moons[1].x), kept)


@pytest.mark.parametrize("before_building", [False, True])
def test_assigning_an_array_to_a_parameter(moons, before_building):
    layer = ann.Dense(2, 2)
    net = None if before_building else ann.Network([layer])
    layer.W, layer.b.value = np.eye(2), 1
    net = net or ann.Network([layer])
    assert_array_equal(net([[2, 3]]), [[3, 4]])
    assert learns(net, moons[0])


@pytest.mark.parametrize("name", ["theta", "gradient", "state"])
@pytest.mark.parametrize("value", [np.zeros(5), None, "zeros"])
def test_numbers_that_do_not_fit_are_refused(name, value):
    with pytest.raises(ValueError, match=rf"{name} needs numbers shaped \(6,\)"):
        setattr(ann.MLP([2, 2]), name, value)


@pytest.mark.parametrize(
    "change",
    [
        "net.layers[-1] = ann.Dense(2, 3)",
        "net.layers.append(ann.ReLU())",
        "net.layers += [ann.ReLU()]",
        "net.layers = net.layers[:-1]",
        "del net.layers[0]",
        "net.layers.pop()",
        "net.layers[0].layers[0] = ann.ReLU()",
        "net.layers[0].layers = []",
        "net.layers[1].dense = ann.Dense(2, 2)",
        "net.layers[1].rest[0] = ann.BatchNorm(2)",
        "net.layers[1].rest = [ann.ReLU()]",
        "net.layers[1].extra = ann.Dense(2, 2)",
        "net.layers[2].units = 3",
    ],
)
def test_changing_the_layers_is_refused_with_the_way_to_do_it(change):
    net = ann.Network([ann.Chain([ann.Dense(2, 2)]), Block(2), ann.Dense(2, 2)])
    with pytest.raises(REFUSED, match=r"ann\.Network\(\[\*net\.layers"):
        exec(change, {"net": net, "ann": ann})


def test_the_advised_way_to_replace_the_last_layer_trains_and_saves(moons, tmp_path):
    old = ann.MLP([2, 16, 3])
    ann.train(old, ann.datasets.blobs(classes=3))
    kept, new = old.state.copy(), ann.Network([*old.layers[:-1], ann.Dense(16, 2)], seed=5)
    assert_array_equal(new.layers[0].W.value, old.layers[0].W.value)
    assert learns(new, moons[0])
    assert_array_equal(old.state, kept)
    new.save(tmp_path / "new.npz")
    assert_array_equal(ann.load(tmp_path / "new.npz")(moons[1].x), new(moons[1].x))


def every_kind():
    return ann.Network([
        ann.Conv2D(1, 2, 2), ann.BatchNorm(2), ann.LeakyReLU(), ann.MaxPool2D(2, 1),
        ann.AveragePool2D(2, 1), ann.Flatten(), ann.Dropout(0.25), ann.Dense(8, 3),
        ann.LayerNorm(3), ann.Dense(3, 2),
    ])  # fmt: skip


SETTINGS = [
    (number, name)
    for number, layer in enumerate(every_kind().layers)
    for name, value in vars(layer).items()
    if not name.startswith("_") and isinstance(value, int | float | str | tuple)
]


@pytest.mark.parametrize(("number", "name"), SETTINGS)
def test_each_setting_changes_training_and_is_saved_or_is_refused(number, name, tmp_path):
    changed, plain = every_kind(), every_kind()
    old = getattr(changed.layers[number], name)
    new = {str: "zeros", tuple: (2,), bool: not old}.get(type(old)) or old + old + (old == 0)
    try:
        setattr(changed.layers[number], name, new)
    except AttributeError as error:
        assert "new" in str(error)
        return
    changed.save(tmp_path / "net.npz")
    nets = changed, ann.load(tmp_path / "net.npz"), plain
    for net in nets:
        ann.train(net, np.random.default_rng(0).normal(size=(6, 1, 5, 5)), [0, 1] * 3, epochs=2)
    assert nets[0].state.tolist() == nets[1].state.tolist() != plain.state.tolist()


@pytest.mark.parametrize(
    "change",
    [
        "net.dtype = np.float64",
        "net.stack = (2,)",
        "net.layers[2].rate = 1.5",
        "net.layers[0].W = ann.Parameter(np.zeros((2, 3)))",
        "net.layers[0].W = np.zeros((3, 2))",
        "net.layers[0].W.shape = (3, 2)",
        "net.classes = 'ab'",
    ],
)
def test_other_refusals_leave_the_network_as_it_was(moons, change):
    net = ann.MLP([2, 3, 2], dropout=0.1)
    with pytest.raises(REFUSED):
        exec(change, {"net": net, "ann": ann, "np": np})
    untouched = ann.MLP([2, 3, 2], dropout=0.1)
    assert ann.train(net, moons[0]).loss == ann.train(untouched, moons[0]).loss


def test_a_parameter_that_is_frozen_stays_still_until_it_is_thawed(moons):
    net = ann.MLP([2, 4, 2])
    W, optimizer = net.layers[0].W, ann.Adam(0.03, weight_decay=0.5)
    ann.train(net, moons[0], optimizer=optimizer)
    W.learned, before = False, W.value.copy()
    ann.train(net, moons[0], optimizer=optimizer, penalty=ann.L2(0.1))
    assert_array_equal(W.value, before)
    assert net.theta.size == 14 and "W (2, 4) frozen" in repr(net)
    W.learned = True
    ann.train(net, moons[0], optimizer=optimizer)
    assert not np.allclose(W.value, before)


def test_state_means_the_same_whatever_is_frozen(moons):
    a, b = ann.MLP([2, 4, 2], seed=1), ann.MLP([2, 4, 2], seed=2)
    b.layers[0].freeze()
    b.state = a.state
    assert_array_equal(b(moons[0].x), a(moons[0].x))
    assert_array_equal(b.state, a.state)


def test_a_view_that_freezing_has_outdated_cannot_be_written_to():
    net = ann.MLP([2, 4, 2])
    theta = net.theta
    net.layers[0].freeze()
    assert net.theta.size == 10
    with pytest.raises(ValueError, match="read-only"):
        theta -= 1


def test_a_network_with_nothing_left_to_learn_is_refused(moons):
    with pytest.raises(ValueError, match="unfreeze"):
        ann.train(ann.Network([ann.Dense(2, 2).freeze()]), moons[0])


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, ann.MLP.copy, lambda n: pickle.loads(pickle.dumps(n))]
)
def test_every_kind_of_copy_is_independent_and_both_learn(moons, twin_of):
    net = ann.MLP([2, 4, 2])
    twin, before = twin_of(net), net(moons[0].x)
    assert learns(twin, moons[0])
    assert_array_equal(net(moons[0].x), before)
    assert learns(net, moons[0])
