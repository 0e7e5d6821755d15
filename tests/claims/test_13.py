import numpy as np
from pytest import approx

import annlab as ann
from tests.claims.prose import says


def test_the_worked_split_of_the_error(page):
    def error(answers, truth):
        return ann.MeanSquaredError()(answers, np.full(len(answers), truth))[0]

    answers = np.array([2.1, 2.4, 2.7])
    each, total = [error([answer], 2.0) for answer in answers], error(answers, 2.0)
    bias, variance = answers.mean() - 2, error(answers, answers.mean())
    assert says(page, "the true depth is 2.0 m, the curves say {}, {} and {}.".format(*answers))
    assert says(page, "errors are {:g}, {:g} and {:g}, with a mean of {:g}.".format(*each, total))
    assert says(page, f"exactly: ${bias:g}^2 + {variance:g} = {total:g}$")


def test_the_counts_of_parameters():
    assert ann.MLP([784, 4, 10]).theta.size == 3190
    assert ann.MLP([784, 1, 200, 10]).theta.size == 3195
    assert ann.MLP([784, 64, 10]).theta.size > 50_000


def test_the_depth_at_noon(chapter):
    assert chapter.tide(12) == approx(2.0, abs=0.05)


def test_training_error_falls_while_validation_error_makes_a_u(chapter, seed):
    data = chapter.readings(16, seed=seed)
    curves = [chapter.fit(data, units) for units in (2, 5, 15)]
    old, new = ([chapter.error(c, d) for c in curves] for d in (data, chapter.fresh))
    assert old[0] > 0.5 > old[1] > 0.02
    assert old[2] == approx(0, abs=1e-6)
    assert new[0] > 2 * new[1]
    assert new[2] > new[1] + 0.03


def test_bias_variance_and_noise_add_up_to_the_error(chapter, seed):
    predictions, squared_bias, variance = chapter.many_fits(4, 16, seed)
    waves = np.random.default_rng(1000 + seed).normal(0, 0.5, predictions.shape)
    error = np.mean((predictions - chapter.tide(chapter.clock) - waves) ** 2)
    assert error == approx(squared_bias + variance + 0.25, rel=0.06)


def test_units_trade_bias_for_variance_and_data_cures_only_variance(chapter, seed):
    (stiff_bias, stiff_variance), (bias, variance), (later_bias, _), (_, later_variance) = (
        chapter.many_fits(units, n, seed)[1:]
        for units, n in [(3, 16), (15, 16), (3, 160), (15, 160)]
    )
    assert stiff_bias > 20 * bias and variance > 3 * stiff_variance
    assert later_bias > 0.8 * stiff_bias and later_variance < variance / 5


def test_a_large_bias_parameter_has_no_statistical_bias(chapter, seed):
    assert chapter.still_water(seed) == approx((3, 0), abs=0.02)


def test_more_examples_narrow_the_gap(chapter, seed):
    old, new = chapter.learning_curve(15, seed)
    assert np.all(np.diff(new) < 0)
    assert new[-1] < 0.7 * new[0] and old[-1] > old[0] + 0.2
    assert [old[-1], new[-1]] == approx([0.25, 0.25], abs=0.03)
    assert chapter.learning_curve(3, seed)[:, -1] == approx([0.6, 0.6], abs=0.05)


def test_random_labels_are_memorised(chapter, seed):
    old, new = chapter.memorise(1.0, seed)
    assert old[-1] < 0.02
    assert new[-1] == approx(0.9, abs=0.05)


def test_the_pattern_is_learnt_before_the_noise(chapter, seed):
    old, new = chapter.memorise(0.5, seed)
    assert new.argmin() < 15 and old[new.argmin()] > 0.15
    assert new[-1] > new.min() + 0.06


def test_a_low_rate_overfits_as_much_but_later(chapter, seed):
    slow, fast = chapter.losses_at(0.05, seed), chapter.losses_at(0.2, seed)
    assert np.abs(slow[3::4] - fast).mean() < 0.05
    assert slow[-1] == approx(fast[-1], abs=0.06)
    assert slow[-1] > slow.min() + 0.1
    assert slow.argmin() > 2.5 * fast.argmin()


def test_the_high_rate_looks_worse_after_120_steps_in_the_figure(chapter):
    assert chapter.by_rate[0.2][119] > chapter.by_rate[0.05][119] + 0.2


def test_64_times_the_units_generalise_no_worse(chapter):
    narrow, wide = (np.array([chapter.errors_at(u, seed) for seed in range(5)]) for u in (8, 512))
    assert narrow[:, 0].max() < 0.02
    gains = narrow[:, 1] - wide[:, 1]
    assert gains.min() > -0.01
    assert np.median(gains) > 0.03
