"""Each fast kernel means the same as its plain sum."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from annlab._support import speed
from annlab._support.arrays import all_finite
from annlab._support.fast_convolution import (
    Patches,
    convolve,
    gradient_for_filters,
    gradient_for_pixels,
)

SHAPES = [(1, 1), (10, 3), (4, 10, 3), (100, 50), (300, 300), (3, 200, 150)]


@pytest.fixture(params=[(shape, dtype) for shape in SHAPES for dtype in ("f4", "f8")], ids=str)
def table(request):
    shape, dtype = request.param
    return np.random.default_rng(0).normal(size=shape).astype(dtype)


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
    torch = pytest.importorskip("torch")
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


def windows(x, z, size, stride):
    """Yield each place in the map z, with the pixels of x that lie under it."""
    for r, c in np.ndindex(z.shape[2:]):
        rows, columns = (slice(k * stride, k * stride + size) for k in (r, c))
        yield np.s_[:, :, r, c], np.s_[:, :, rows, columns]


@given(st.integers(1, 4), st.integers(1, 3), st.integers(0, 2), st.integers(0, 99))
def test_the_three_calls_of_convolution_are_the_chapters_three_sums(size, stride, padding, seed):
    rng = np.random.default_rng(seed)
    x, W, b = (rng.normal(size=shape) for shape in [(2, 3, 5, 7), (4, 3, size, size), (4, 1)])
    patches = Patches(x, size, stride, padding)
    z = convolve(patches, W, b)
    g, padded = rng.normal(size=z.shape), np.pad(x, [(0, 0), (0, 0), *[(padding, padding)] * 2])
    dW, dx = np.zeros_like(W), np.zeros_like(padded)
    for place, patch in windows(padded, z, size, stride):
        assert_allclose(z[place], b.T + np.einsum("fkij,nkij->nf", W, padded[patch]))
        dW += np.einsum("nf,nkij->fkij", g[place], padded[patch])
        dx[patch] += np.einsum("nf,fkij->nkij", g[place], W)
    assert_allclose(gradient_for_filters(g, patches), dW)
    inside = np.s_[:, :, padding : padding + 5, padding : padding + 7]
    assert_allclose(gradient_for_pixels(g, W, patches), dx[inside])


@given(st.integers(1, 4), st.integers(1, 3), st.booleans(), st.integers(0, 99))
def test_pooling_is_its_plain_loop(size, stride, largest, seed):
    rng = np.random.default_rng(seed)
    layer = (ann.MaxPool2D if largest else ann.AveragePool2D)(size, stride)
    x = rng.normal(size=(2, 3, 5, 7))
    z = layer.forward(x)
    g, dx = rng.normal(size=z.shape), np.zeros_like(x)
    for place, patch in windows(x, z, size, stride):
        kept = (np.max if largest else np.mean)(x[patch], axis=(2, 3), keepdims=True)
        assert_allclose(z[place], kept[..., 0, 0])
        dx[patch] += g[place][..., None, None] * (x[patch] == kept if largest else 1 / size**2)
    assert_allclose(layer.backward(g), dx)
