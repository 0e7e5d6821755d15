import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import annlab as ann

RNG = np.random.default_rng(0)


@pytest.mark.parametrize("shape", [(4, 5, 3), (3, 3, 3)])
@pytest.mark.parametrize("weights", [None, [1.0, 2.0, 5.0]])
def test_cross_entropy_over_steps_against_pytorch(torch, shape, weights):
    z, y = RNG.normal(size=shape), RNG.integers(3, size=shape[:2])
    logits = torch.tensor(z, requires_grad=True)
    weight = weights and torch.tensor(weights, dtype=float)
    expected = torch.nn.functional.cross_entropy(
        logits.mT, torch.tensor(y), weight, reduction="none"
    ).mean()
    expected.backward()
    loss = ann.CrossEntropy(class_weights=weights)
    assert_allclose(loss(z, y)[0], expected.item())
    assert_allclose(loss(z, y)[1], logits.grad)
    assert ann.gradcheck(loss, z, y)


def test_squared_error_over_steps():
    a, y = RNG.normal(size=(2, 4, 5, 1))
    for targets in (y, y[..., 0]):
        assert_allclose(ann.MeanSquaredError()(a, targets)[0], np.mean((a - y) ** 2))


@pytest.mark.parametrize("labels", [[0, 1], ["off", "on"]])
def test_a_network_learns_a_label_for_each_step(labels):
    bits = np.random.default_rng(1).integers(2, size=(300, 6))
    data = ann.Dataset(bits[..., None], np.array(labels)[np.pad(bits, [(0, 0), (1, 0)])[:, :-1]])
    net = ann.Network([ann.Recurrent(1, 8, every_step=True), ann.LayerNorm(8), ann.Dense(8, 2)])
    history = ann.train(net, data[:260], validation=data[260:], optimizer=ann.Adam(0.03))
    assert history.validation_loss[-1] < 0.05
    assert ann.accuracy(data.y[260:], net.classify(data.x[260:])) == 1


def test_one_label_for_a_whole_sequence_is_not_spread_over_its_steps():
    net = ann.Network([ann.Recurrent(1, 2, every_step=True)])
    with pytest.raises(ValueError, match=r"each of 4 steps.*every_step"):
        ann.train(net, np.ones((4, 4, 1)), [0, 1, 0, 1])


@pytest.mark.parametrize("weights", ["balanced", {"rare": 6}])
@pytest.mark.parametrize("copies", [None, 2])
def test_class_weights_against_scikit_learn(weights, copies):
    rng = np.random.default_rng(2)
    is_rare = rng.random(200) < 0.15
    x, y = rng.normal(size=(200, 2)) + is_rare[:, None], np.where(is_rare, "rare", "common")
    net, loss = ann.MLP([2, 1], copies=copies), ann.BinaryCrossEntropy(class_weights=weights)
    ann.train(net, x, y, loss=loss, optimizer=ann.Momentum(0.3), batch_size=None, epochs=200)
    theirs = LogisticRegression(C=1e9, class_weight=weights, tol=1e-8).fit(x, y)
    assert_allclose(net.theta.reshape(-1, 3)[-1], [*theirs.coef_[0], *theirs.intercept_], atol=2e-3)


def test_weights_do_not_depend_on_how_the_batches_fall():
    data, loss = (
        ann.Dataset(np.ones((10, 1)), [0] * 9 + [1]),
        ann.CrossEntropy(class_weights="balanced"),
    )
    runs = [
        ann.train(ann.MLP([1, 2]), data, loss=loss, optimizer=ann.SGD(0), batch_size=size).loss
        for size in (1, 3, None)
    ]
    assert_allclose(runs, [runs[-1]] * 3, rtol=1e-5)


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (ann.CrossEntropy(class_weights=[1, 2, 3]), "each of the 2 classes"),
        (ann.CrossEntropy(class_weights={"1": 2}), r"names '1'.*\[0, 1\]"),
        (ann.CrossEntropy(class_weights="auto"), "balanced"),
        (ann.CrossEntropy(class_weights=[1, -1]), "at least 0"),
        (ann.MeanSquaredError(class_weights=[1, 2]), "no classes"),
    ],
)
def test_weights_that_make_no_sense(loss, words):
    with pytest.raises(ValueError, match=words):
        ann.train(ann.MLP([2, 2]), np.eye(2), np.eye(2), loss=loss)
