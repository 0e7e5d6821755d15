"""Distortions, against PyTorch's image sampler.

Two channels of each test image hold its own row and column numbers. Once distorted, they show
where each pixel came from, whatever random numbers were drawn.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann

N, ROWS, COLUMNS = 100, 24, 30
GRID = np.indices((ROWS, COLUMNS))
PLACES = (GRID[0] - (ROWS - 1) / 2) + 1j * (GRID[1] - (COLUMNS - 1) / 2)
MIDDLE = np.s_[..., 8:-8, 10:-10]  # Nothing from outside the image reaches this far in.


def distort(**settings):
    """Return random pictures, their distortions, and each pixel's source as a complex number."""
    rng = np.random.default_rng(0)
    pictures = rng.random((N, ROWS, COLUMNS))
    x = np.stack(np.broadcast_arrays(pictures, PLACES.real, PLACES.imag), axis=1)
    warped = ann.Distort(**settings)(x, rng)
    return pictures, warped[:, 0], warped[:, 1] + 1j * warped[:, 2]


def read_at(torch, pictures, sources):
    grid = np.stack([sources.imag / (COLUMNS - 1), sources.real / (ROWS - 1)], axis=-1) * 2
    tensors = torch.tensor(pictures[:, None]), torch.tensor(grid)
    return torch.nn.functional.grid_sample(*tensors, align_corners=True)[:, 0].numpy()


@pytest.mark.parametrize(
    ("shift", "rotation", "zoom"), [(3, 0, 0), (0, 20, 0), (0, 0, 0.2), (2, 15, 0.1)]
)
def test_shifts_rotations_and_zooms(torch, shift, rotation, zoom):
    pictures, warped, sources = distort(shift=shift, rotation=rotation, zoom=zoom)
    # Multiplying by a complex number turns and scales, and adding one shifts.
    turn, move = np.polyfit(PLACES[MIDDLE].ravel(), sources[MIDDLE].reshape(N, -1).T, 1)
    expected = read_at(torch, pictures, turn[:, None, None] * PLACES + move[:, None, None])
    assert_allclose(warped, expected, atol=1e-4)
    amounts = [move.real, move.imag, np.angle(turn, deg=True), 1 / abs(turn) - 1]
    for drawn, limit in zip(amounts, [shift, shift, rotation, zoom], strict=True):
        assert_allclose([drawn.min(), drawn.max()], [-limit, limit], rtol=0.15, atol=1e-4)
        assert np.abs(drawn).max() <= limit + 1e-4


def test_elastic_distortion_is_smooth_and_of_the_size_asked_for(torch):
    pictures, warped, sources = distort(elastic=1.5)
    assert_allclose(warped[MIDDLE], read_at(torch, pictures, sources)[MIDDLE], atol=1e-4)
    pushes = (sources - PLACES)[MIDDLE]
    assert_allclose([pushes.real.std(), pushes.imag.std()], 1.5, rtol=0.15)
    assert 0.05 < np.diff(pushes).std() / pushes.std() < 0.3


def test_no_distortion_changes_nothing():
    pictures, warped, _ = distort()
    assert_array_equal(warped, pictures)


def test_flat_images_are_treated_as_squares():
    x, warp = np.random.default_rng(0).random((3, 1, 6, 6)), ann.Distort(shift=1, rotation=9)
    flat = warp(x.reshape(3, 36), np.random.default_rng(1))
    assert_array_equal(flat, warp(x, np.random.default_rng(1)).reshape(3, 36))


@pytest.mark.parametrize(
    ("flip", "axes"), [(True, [(), 2]), ("vertical", [(), 1]), ("both", [(), 1, 2, (1, 2)])]
)
@pytest.mark.parametrize("shift", [0, 1e-7])
def test_each_flip_is_as_likely_as_the_others(flip, axes, shift):
    image = np.arange(12.0).reshape(2, 2, 3)
    results = ann.Distort(flip=flip, shift=shift)(np.array([image] * 800), np.random.default_rng(0))
    shares = [np.isclose(results, np.flip(image, a), atol=1e-4).all((1, 2, 3)).mean() for a in axes]
    assert shares == pytest.approx([1 / len(axes)] * len(axes), abs=0.06)
    assert sum(shares) == pytest.approx(1)
