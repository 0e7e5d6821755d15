import numpy as np
from pytest import approx

import annlab as ann


def test_the_reused_layers_keep_their_weights_and_stay_still(chapter):
    before = chapter.net.state.copy()
    ann.train(chapter.reused, ann.datasets.blobs(classes=3))
    assert chapter.reused.theta.size == 16 * 3 + 3
    assert np.array_equal(chapter.net.state, before)
    assert np.array_equal(chapter.reused.layers[0].layers[0].W.value, chapter.net.layers[0].W.value)


def test_the_layers_are_right_and_learn(chapter):
    assert ann.gradcheck(chapter.gated, chapter.training.x[:5])
    assert chapter.gated_score > 0.97


def test_the_loss_is_pytorchs_huber_loss(chapter, torch):
    a, y = np.random.default_rng(0).normal(0, 2, (2, 9, 2))
    theirs = torch.nn.functional.huber_loss(torch.tensor(a), torch.tensor(y))
    assert chapter.Huber()(a, y)[0] == approx(theirs.item())
    assert ann.gradcheck(chapter.Huber(), a, y)


def test_the_outlier_pulls_the_squared_error_alone(chapter, seed):
    assert chapter.fitted_slope(chapter.Huber(), seed) == approx(2, abs=0.15)
    assert chapter.fitted_slope(ann.MeanSquaredError(), seed) > 7


def test_the_optimiser_learns(chapter, seed):
    assert chapter.sign_score(seed) > 0.95


def test_the_slip_is_named(chapter):
    assert "Forgetful.backward must overwrite self.s.grad" in str(chapter.complaint)
