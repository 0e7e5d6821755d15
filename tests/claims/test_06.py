import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.prose import says


@pytest.mark.parametrize(("guess", "absolute", "squared"), [(22, 5.2, 98), (26, 7.2, 82)])
def test_the_table_of_scores(chapter, guess, absolute, squared):
    y_hat = np.full(5, float(guess))
    assert ann.MeanAbsoluteError()(y_hat, chapter.minutes)[0] == approx(absolute)
    assert ann.MeanSquaredError()(y_hat, chapter.minutes)[0] == approx(squared)


def test_the_median_and_the_mean_are_the_best_guesses(chapter):
    guesses, errors = chapter.guesses, chapter.errors
    assert guesses[np.abs(errors).mean(axis=1).argmin()] == approx(22)
    assert (errors**2).mean(axis=1) == approx((guesses - 26) ** 2 + 82)


def test_only_squared_error_follows_the_outlier(chapter):
    late = chapter.stops == 8
    none, some, more = (chapter.best_lines(chapter.usual + d * late) for d in (0, 20, 40))
    assert more[0][0] - none[0][0] == approx(2)
    assert more[1] == approx(some[1])
    assert more[1][0] == approx(2, abs=0.15)


def test_absolute_error_stays_with_the_rest_wherever_the_delay_is(chapter):
    for late in chapter.stops:
        _, line = chapter.best_lines(chapter.usual + 40 * (chapter.stops == late))
        assert np.abs(np.polyval(line, chapter.stops) - chapter.usual).max() < 2.5


def test_the_worked_losses(page):
    def log_loss(p, y=1):
        return ann.BinaryCrossEntropy()([np.log(p / (1 - p))], [y])[0]

    squared = [ann.MeanSquaredError()([p], [1.0])[0] for p in (1e-2, 1e-6)]
    assert says(page, "Their losses are {:.2f} and {:.2f}".format(*squared))
    assert says(page, f"a half costs {log_loss(0.5):.2f}. One in 100 costs {log_loss(1e-2):.1f},")
    assert says(page, f"one in a million costs {log_loss(1e-6):.1f}.")
    late, _ = ann.CrossEntropy()(np.log([[0.1, 0.7, 0.2]]), [2])
    assert says(page, rf"$-\log 0.2 = {late:.2f}$")
    assert [ann.Hinge()([z], [1])[0] for z in (0.4, 3.0)] == approx([0.6, 0])
    likelihood = np.exp(-sum(log_loss(2 / 3, y) for y in (1, 1, 0)))
    assert says(page, rf"\tfrac23 \times \tfrac23 \times \tfrac13 = {likelihood:.3f}$")


@pytest.mark.parametrize("y", [0, 1])
def test_the_losses_and_their_slopes(chapter, y):
    z = np.linspace(-5, 5, 21)
    p = ann.sigmoid(z)

    def slope(name):
        return (chapter.LOSSES[name](z + 1e-6, y) - chapter.LOSSES[name](z - 1e-6, y)) / 2e-6

    assert chapter.LOSSES["cross-entropy"](z, y) == approx(-np.log(p if y else 1 - p))
    assert slope("cross-entropy") == approx(p - y, abs=1e-6)
    assert slope("squared error") == approx(2 * (p - y) * p * (1 - p), abs=1e-6)


def test_a_confidently_wrong_neuron_learns_ten_times_sooner_with_cross_entropy(chapter, seed):
    w, b = np.random.default_rng(seed).uniform([-6.2, -0.5], [-5.8, 0.5])
    squared, entropy = (chapter.learn(loss, w, b, steps=700) for loss in chapter.RIVALS.values())
    assert chapter.steps_to_learn(squared) > 10 * chapter.steps_to_learn(entropy)
    for path in (squared, entropy):
        assert path[-1] == approx([np.log(9), 0], abs=0.1)


def test_only_squared_error_moves_more_slowly_when_it_is_more_wrong(chapter):
    def first_step(name, w):
        return np.linalg.norm(chapter.paths[name, w][1] - chapter.paths[name, w][0])

    assert first_step("squared error", -6.0) < 0.05 * first_step("squared error", -0.5)
    assert first_step("cross-entropy", -6.0) > 1.3 * first_step("cross-entropy", -0.5)
    assert chapter.steps_to_learn(chapter.paths["squared error", -0.5]) < 10


def test_the_slopes_for_three_outcomes():
    z = np.log([[0.1, 0.7, 0.2]])
    slopes = ann.numerical_gradient(lambda: np.log(np.exp(z).sum()) - z[0, 2], z)
    assert slopes.ravel() == approx([0.1, 0.7, -0.8])
    assert ann.CrossEntropy()(z, [2])[1] == approx(slopes)


def test_an_untrained_digit_reader_costs_about_log_ten(seed):
    x, y = ann.datasets.small_mnist()[1]
    cost, _ = ann.CrossEntropy()(ann.MLP([784, 32, 10], seed=seed)(x), y)
    assert cost == approx(2.30, abs=0.3)


def test_the_bell_prefers_the_mean_and_the_peak_the_median(chapter):
    errors = chapter.candidates[:, None] - chapter.minutes
    best = [height(errors).prod(axis=1).argmax() for height in chapter.NOISES.values()]
    assert chapter.candidates[best] == approx([26, 22])


def test_only_one_fixed_spread_agrees_with_squared_error(chapter, seed):
    guesses, costs = np.array(list(chapter.best_guesses(seed).values())).T
    assert guesses[1:3] == approx(guesses[0])
    assert costs[1] == approx(365 * costs[0])
    assert 5 * costs[0] < costs[2] < costs[1] / 5
    assert max(guesses[3:]) < guesses[0] - 3
