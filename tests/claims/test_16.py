"""The chapter trains on all of MNIST, so claims about its networks read the page's numbers."""

from types import SimpleNamespace

import matplotlib
import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.prose import says


@pytest.fixture(scope="module")
def quick(page):
    """The names from the cells that need no trained network."""
    wanted = ["def shifted", "def sliding", "def convolve", "def placements", "def mismatch"]
    names = {"__name__": "__main__"}
    with matplotlib.rc_context():
        for block in page.blocks:
            if block.runs_in_build and any(words in block.text for words in wanted):
                exec(compile(block.text, page.name, "exec"), names)
    return SimpleNamespace(**names)


def test_the_worked_numbers(quick, page):
    edge = quick.FILTERS["left edge"]
    patches = [np.array([row] * 3) for row in ([0, 0, 1], [0, 0, 0], [1, 1, 1])]
    assert [quick.convolve(patch, edge).item() for patch in patches] == [3, 0, 0]
    net = ann.Network([ann.Conv2D(1, 16, 5)])
    assert (net.theta.size, net(np.zeros((1, 1, 28, 28))).size) == (416, 9216)
    dense = ann.Network([ann.Dense(784, 9216)]).theta.size
    assert says(page, rf"(784 + 1) = {dense:,}$".replace(",", "{,}"))
    block = np.array([[[[1.0, 5.0], [3.0, 2.0]]]])
    assert ann.MaxPool2D(2).forward(block).item() == 5
    assert ann.AveragePool2D(2).forward(block).item() == 2.75


def test_the_worked_gradient():
    x, w, delta = np.array([3.0, 1, 2]), np.array([0.5, -3]), np.array([1.0, 4])

    def cost():
        return delta @ np.correlate(x, w)

    assert ann.numerical_gradient(cost, w)[0] == approx(7)
    assert ann.numerical_gradient(cost, x)[1] == approx(w[1] + 4 * w[0])


def test_the_formulas_are_what_the_layer_does(quick, seed):
    rng = np.random.default_rng(seed)
    x, delta = rng.normal(size=(6, 6)), rng.normal(size=(4, 4))
    (layer,) = ann.Network([ann.Conv2D(1, 1, 3)], seed=seed, dtype=np.float64).layers
    w = layer.W.value[0, 0]
    assert layer.forward(x[None, None])[0, 0] == approx(quick.convolve(x, w))
    dx = layer.backward(delta[None, None])[0, 0]
    assert layer.W.grad[0, 0] == approx(quick.convolve(x, delta))
    assert dx == approx(quick.convolve(np.pad(delta, 2), w[::-1, ::-1]))


@pytest.mark.parametrize(("k", "s", "p"), [(3, 1, 0), (3, 2, 1), (5, 3, 2), (2, 3, 0), (5, 1, 2)])
def test_the_side_of_a_map(quick, k, s, p):
    side = ann.Conv2D(1, 1, k, s, p).forward(np.zeros((1, 1, 8, 8))).shape[-1]
    assert side == (8 + 2 * p - k) // s + 1
    assert quick.placements(size=k, stride=s, padding=p)[1].endswith(f"= {side}")


def test_how_far_a_second_layer_sees():
    pooled = ann.Network([ann.Conv2D(1, 1, 5), ann.MaxPool2D(2), ann.Conv2D(1, 1, 5)])
    assert pooled(np.zeros((1, 1, 14, 14))).size == 1
    with pytest.raises(ValueError, match="does not fit"):
        pooled(np.zeros((1, 1, 13, 13)))
    assert ann.Network([ann.Conv2D(1, 1, 3), ann.Conv2D(1, 1, 3)])(np.zeros((1, 1, 5, 5))).size == 1


def test_a_dense_layer_is_indifferent_to_the_order_of_the_pixels(seed):
    training, _ = ann.datasets.small_mnist()
    x, y = training[:200]
    order = np.random.default_rng(seed).permutation(784)
    plain = ann.MLP([784, 10], seed=seed, dtype=np.float64)
    shuffled = plain.copy()
    shuffled.layers[0].W.value = plain.layers[0].W.value[order]
    ann.train(plain, ann.Dataset(x, y), optimizer=ann.SGD(0.1), epochs=2)
    ann.train(shuffled, ann.Dataset(x[:, order], y), optimizer=ann.SGD(0.1), epochs=2)
    assert shuffled(x[:, order]) == approx(plain(x))


@pytest.mark.parametrize("pixels", [1, 2, 3])
def test_convolution_is_equivariant_and_far_from_invariant(quick, seed, pixels):
    still, slid = quick.mismatch("convolution", pixels, seed)
    assert still > 0.25
    assert slid < 1e-5


@pytest.mark.parametrize("wiring", ["stride 2", "2 × 2 pooling"])
def test_stride_and_pooling_are_equivariant_only_to_even_shifts(quick, seed, wiring):
    assert all(quick.mismatch(wiring, odd, seed)[1] > 0.2 for odd in (1, 3, 5))
    assert all(quick.mismatch(wiring, even, seed)[1] < 1e-5 for even in (2, 4, 6))


def test_pooling_over_the_whole_map_is_invariant(quick, seed):
    assert all(quick.mismatch("whole-map pooling", pixels, seed)[0] < 1e-5 for pixels in (1, 2, 3))


def test_a_shift_of_four_pixels_badly_hurts_the_dense_network(printed):
    assert printed["score(dense, validation)"] > 97
    assert printed["score(dense, validation, 4)"] < 88


def test_the_networks_are_of_one_size(printed):
    assert printed["cnn.theta.size"] == approx(printed["dense.theta.size"], rel=0.02)


def test_the_filters_are_no_longer_speckle(printed):
    assert printed["likeness"] > 0.12


def test_the_convolutional_network_bears_shifts_better_but_not_without_limit(printed):
    at_four = printed["curves['convolutional'][10]"]
    assert at_four > printed["curves['dense'][10]"] + 15
    assert printed["curves['convolutional'][12]"] < at_four - 8


def test_the_convolutional_network_reaches_its_target_on_the_test_digits(printed):
    assert printed["cnn_score"] >= 99.2
    assert printed["(1 - dense_score) * len(test)"] > 1.8 * printed["(1 - cnn_score) * len(test)"]
