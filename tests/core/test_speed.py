"""Each trick means the same as its plain line, at sizes on both sides of where it switches."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from annlab._support import speed
from annlab._support.arrays import all_finite

torch = pytest.importorskip("torch")

SHAPES = [(1, 1), (10, 3), (4, 10, 3), (100, 50), (300, 300), (3, 200, 150)]


@pytest.fixture(params=[(shape, dtype) for shape in SHAPES for dtype in ("f4", "f8")], ids=str)
def table(request):
    shape, dtype = request.param
    return np.random.default_rng(0).normal(size=shape).astype(dtype)


@pytest.mark.parametrize(
    ("trick", "plain"),
    [
        (speed.at_least_zero, lambda a: np.maximum(a, 0)),
        (speed.sum_of_rows, lambda a: a.sum(axis=-2, keepdims=True)),
        (speed.sum_of_each_row, lambda a: a.sum(axis=-1, keepdims=True)),
        (speed.sum_of_table, lambda a: a.sum(axis=(-2, -1))),
        (speed.largest_in_each_row, lambda a: a.max(axis=-1, keepdims=True)),
        (speed.aligned_zeros, np.zeros_like),
    ],
)
def test_a_trick_gives_the_plain_result(table, trick, plain):
    spoilt = table.copy()
    spoilt.flat[-1] = np.nan
    for array in (table, table.mT, spoilt):
        assert_allclose(trick(array), plain(array), atol=1e-4, strict=True)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_product_is_written_in_place(table, dtype):
    into = np.empty((table.mT @ table).shape, dtype)
    speed.write_product(table.mT, table, into=into)
    assert_allclose(into, table.mT @ table, atol=1e-3)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_one_bad_number_is_found_wherever_it_is(table, bad):
    assert all_finite(table)
    for place in (0, table.size // 2, -1):
        spoilt = table.copy()
        spoilt.flat[place] = bad
        assert not all_finite(spoilt)
        assert not all_finite(spoilt.mT)


def test_numbers_whose_sum_overflows_are_still_finite():
    assert all_finite(np.full((300, 300), 3e38, np.float32))


def test_aligned_zeros_start_on_a_line(table):
    assert speed.aligned_zeros(table).ctypes.data % 64 == 0


def test_adam_in_blocks_matches_pytorch():
    rng = np.random.default_rng(0)
    theta = rng.normal(size=2 * speed.BLOCK + 7)
    tensor = torch.tensor(theta)
    ours, theirs = ann.Adam(0.01), torch.optim.Adam([tensor], 0.01)
    for g in rng.normal(size=(3, len(theta))):
        tensor.grad = torch.tensor(g)
        ours.step(theta, g)
        theirs.step()
    assert_allclose(theta, tensor, atol=1e-12)


def test_a_pooling_window_may_have_more_cells_than_a_byte_can_count():
    x = np.arange(17.0 * 17).reshape(1, 1, 17, 17)
    layer = ann.MaxPool2D(17)
    assert_array_equal(layer.backward(np.ones_like(layer.forward(x))), x == x.max())
