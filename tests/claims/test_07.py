import math

import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.live.runner import Runner
from tests.claims.playground_links import linked_settings
from tests.claims.prose import says


def test_the_worked_numbers(chapter):
    cost = chapter.cost
    assert [cost(w) for w in (0, 2.5)] == approx([17, ((2.5 - 3) ** 2 + (7.5 - 5) ** 2) / 2])
    assert [(cost(h) - cost(0)) / h for h in (0.1, 0.01)] == approx([-17.5, -17.95])
    assert chapter.descend(chapter.slope, 0.0, 0.05, 2) == approx([0, 0.9, 1.35])


def test_the_orders_of_the_hidden_units(chapter, page):
    units = chapter.fit(0).layers[0].b.size
    assert says(page, f"Twelve hidden units can be ordered in {math.factorial(units):,} ways")


@pytest.mark.parametrize("rate", [0.05, 0.1, 0.15, 0.2, 0.21])
def test_each_step_multiplies_the_distance_by_one_factor(chapter, rate):
    distance = chapter.descend(chapter.slope, 0.0, rate, 5) - 1.8
    assert distance[1:] == approx((1 - 10 * rate) * distance[:-1])


def test_the_gradient_of_the_two_parameter_cost(chapter, seed):
    theta = np.random.default_rng(seed).normal(size=2)

    def cost():
        return np.mean((theta[0] * chapter.km + theta[1] - chapter.fare) ** 2)

    assert chapter.gradient(theta) == approx(ann.numerical_gradient(cost, theta))
    assert chapter.gradient([1, 2]) == approx([0, 0])
    w, b = theta
    assert cost() == approx(5 * w**2 + 4 * w * b + b**2 - 18 * w - 8 * b + 17)


def test_replacing_the_weight_ends_twenty_times_worse(chapter, seed):
    subtracted, replaced = chapter.subtract_or_replace(np.random.default_rng(seed).uniform(-1, 4))
    assert subtracted == approx(0.8)
    assert replaced > 20 * subtracted


def test_the_best_rate_lies_between_a_slope_and_a_cliff(chapter, seed):
    # Near the cliff the cost spikes now and then, and rounding decides if the last step is a spike.
    final = np.median(chapter.costs_by_rate(seed)[-200:], axis=0)
    best = np.nanargmin(final)
    assert final[0] > 5 * final[best]
    assert not final[-1] < 1000 * final[best]
    first_to_fail = np.flatnonzero(~(final < 1))[0]
    assert chapter.rates[first_to_fail] < 6 * chapter.rates[best]
    a_third = np.argmin(np.abs(chapter.rates - chapter.rates[first_to_fail] / 3))
    assert final[a_third] < min(2 * final[best], final[0] / 4)


def test_doubling_a_small_rate_halves_the_steps(chapter):
    def steps(rate):
        return np.argmax(chapter.cost(chapter.descend(chapter.slope, 0.0, rate, 2000)) < 0.9)

    assert steps(0.001) / steps(0.002) == approx(2, rel=0.05)


def test_the_walk_ends_in_the_valley_where_it_began(chapter):
    ends = [chapter.two_valleys(start=s, step=30)[0].marks[-1].x for s in (-1.6, 0.1, 0.2, 1.6)]
    assert np.sign(ends).tolist() == [-1, -1, 1, 1]
    assert chapter.bumpy(ends[-1]) > chapter.bumpy(ends[0]) + 0.9


def test_the_walk_lingers_at_the_saddle_and_then_leaves(chapter):
    lingering = []
    for offset in [1e-2, 1e-5, 1e-8]:
        w1, w2 = chapter.descend(chapter.saddle_gradient, np.array([1.0, offset]), 0.05, 130).T
        cost = w1**2 + (w2**2 - 1) ** 2
        assert cost[-1] < 0.001
        lingering.append(np.sum(np.abs(cost - 1) < 0.1))
    assert 3 < lingering[0] < lingering[1] < lingering[2]


def test_very_different_weights_fit_equally_well(chapter, seed):
    first, second = chapter.fit(seed), chapter.fit(seed + 1)
    twin, (x, y) = chapter.reverse_units(first), chapter.wave
    assert twin(x) == approx(first(x), abs=1e-5)
    assert ann.rmse(y, second(x)) == approx(ann.rmse(y, first(x)), rel=0.15)
    for other in (twin, second):
        assert np.linalg.norm(other.theta - first.theta) > 0.7 * np.linalg.norm(first.theta)


def test_the_saddle_gradient(chapter, seed):
    w = np.random.default_rng(seed).normal(size=2)
    measured = ann.numerical_gradient(lambda: w[0] ** 2 + (w[1] ** 2 - 1) ** 2, w)
    assert chapter.saddle_gradient(w) == approx(measured)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_race_in_the_playground(page):
    timid, good = linked_settings(page)
    timid, good, bold = map(Runner, [timid, good, good | {"rate": "3"}])
    for _ in range(60):
        for runner in (timid, good, bold):
            runner.advance()
    assert timid.history.loss[-1] > 5 * good.history.loss[-1]
    assert bold.history.diverged
