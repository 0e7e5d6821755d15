from itertools import combinations

import numpy as np
from pytest import approx

import annlab as ann
from annlab.live.runner import Runner
from tests.claims.playground_links import linked_settings
from tests.claims.prose import says


def steps_of(optimizer, gradients):
    theta, path = np.zeros(np.shape(gradients)[1:] or 1), [0]
    for g in gradients:
        optimizer.step(theta, np.full_like(theta, g))
        path.append(theta[0])
    return -np.diff(path)


def test_a_sample_is_right_on_average(page):
    def slope(slopes):
        """At w = 0 and x = 1, the slope of one example's squared error is -2y."""
        net, y = ann.MLP([1, 1], dtype=float), -np.array(slopes)[:, None] / 2
        net.theta[:] = 0
        ann.backprop(net, ann.MeanSquaredError(), np.ones_like(y), y)
        return net.gradient[0]

    slopes = [-5, -3, -1, 1]
    pairs = [slope(pair) for pair in combinations(slopes, 2)]
    assert says(page, "slopes ${}$, ${}$, ${}$ and ${}$.".format(*slopes))
    assert says(page, f"The mean is ${slope(slopes):g}$.")
    assert says(page, f"anything from ${min(pairs):g}$ to ${max(pairs):g}$")
    assert says(page, f"the six possible pairs average exactly ${np.mean(pairs):g}$")


def test_the_batches_of_an_epoch(chapter, page):
    sizes = []

    def note_size(x, rng):
        sizes.append(len(x))
        return x

    net = ann.MLP([49, 10])
    ann.train(net, chapter.digits, epochs=1, batch_size=32, augment=note_size)
    *full, last = sizes
    assert says(
        page,
        f"With {sum(sizes):,} examples and a batch size of {max(sizes)}, an epoch has "
        f"{len(sizes)} iterations: {len(full)} full batches, and a last one of {last}.",
    )


def test_four_times_the_batch_halves_the_noise(chapter, seed):
    x, y = chapter.points
    slopes = -2 * y * x[:, 0]
    rng = np.random.default_rng(seed)
    small, large = (rng.choice(slopes, (4000, size)).mean(axis=1).std() for size in (5, 20))
    assert small / large == approx(2, rel=0.1)


def test_small_batches_get_there_but_do_not_rest(chapter, seed):
    noisy, exact = chapter.line_path(5, 2, seed=seed), chapter.line_path(200, 80)
    start, reached = chapter.line_cost(noisy[[0, 20]])
    assert reached < start / 8
    assert noisy[60:].std(axis=0).min() > 100 * exact[60:].std(axis=0).max()


def test_sorted_digits_leave_a_network_that_says_nine(chapter, seed):
    unstirred, stirred = (chapter.from_sorted_digits(seed, shuffle) for shuffle in (False, True))
    assert chapter.score(stirred) > 0.75
    assert chapter.score(unstirred) < 0.25
    assert np.mean(unstirred.classify(chapter.held_back.x) == 9) > 0.85
    assert np.mean(np.sort(chapter.digits.y)[-300:] == 9) > 0.9


def test_a_seed_repeats_a_run_exactly(chapter, seed):
    first, again, other = (chapter.from_sorted_digits(s, True) for s in (seed, seed, seed + 1))
    assert np.array_equal(first.theta, again.theta)
    assert np.abs(first.theta - other.theta).max() > 0.01


def test_for_the_same_work_small_batches_win(chapter, seed):
    assert chapter.best_score(seed, 10, epochs=5) > chapter.best_score(seed, 3000, epochs=5) + 0.2


def test_the_full_batch_trains_but_gains_little_for_its_work(chapter, seed):
    small, medium, full = (chapter.best_score(seed, size, size // 10) for size in (10, 100, 3000))
    assert medium > small + 0.015
    assert 0.84 < full < medium + 0.06
    assert chapter.best_score(seed, 100, epochs=50) > full - 0.005


def test_small_batches_pull_ahead_in_the_playground(page, seed):
    full, small = map(Runner, linked_settings(page, seed))
    for _ in range(15):
        full.advance()
        small.advance()
    assert small.history.loss[-1] < 0.8 * full.history.loss[-1]


def test_noise_crosses_a_low_ridge_but_not_a_high_one(chapter, seed):
    def across(ridge, stochastic):
        return np.sum(chapter.walkers(seed, ridge, stochastic)[-1] < 0)

    assert across(0.15, True) > 70
    assert across(0.8, True) <= 1
    assert across(0.15, False) == across(0.8, False) == 0


def test_momentum_favours_the_steady_direction():
    steady, zigzag = (steps_of(ann.Momentum(1), g) for g in ([1] * 200, [1, -1] * 100))
    assert steady[[0, 1, 2, -1]] == approx([1, 1.9, 2.71, 10])
    assert zigzag[[0, 1, 2, -1]] == approx([1, -0.1, 0.91, -0.53], abs=0.005)
    assert steady[-1] / zigzag[-2] == approx(19)


def test_momentum_in_the_ravine(chapter):
    def cost(*settings):
        return chapter.ravine(*chapter.ravine_path(*settings)[-1])

    assert cost(0.013, 0.8) < cost(0.018, 0) / 1000
    assert cost(0.021, 0) > 100
    swings = [np.abs(chapter.ravine_path(0.013, beta)[5:, 1]).max() for beta in (0, 0.8)]
    assert swings[1] > 10 * swings[0]
    assert chapter.ravine_path(0.013, 0.95)[:, 0].max() > 1
    assert cost(0.01, 0.9, ann.Nesterov) < cost(0.01, 0.9) / 2
    assert cost(0.018, 0.8) < 1 < cost(0.018, 0.8, ann.Nesterov)


def test_nesterovs_code_keeps_the_look_ahead_point(chapter):
    theta, v = np.array([-4, 0.6]), np.zeros(2)
    for kept in chapter.ravine_path(0.01, 0.9, ann.Nesterov):
        ahead = theta - 0.01 * 0.9 * v
        assert kept == approx(ahead)
        v = 0.9 * v + chapter.ravine_gradient(*ahead)
        theta = theta - 0.01 * v


def test_the_scale_of_the_gradient_drops_out():
    for g in (100, 0.01):
        assert steps_of(ann.AdaGrad(1), [g] * 9) == approx(np.arange(1, 10) ** -0.5, rel=1e-4)
        assert steps_of(ann.RMSProp(1), [g] * 999)[[0, -1]] == approx([10, 1], rel=1e-3)
        assert steps_of(ann.Adam(1), [g] * 9) == approx(np.ones(9), rel=1e-4)
        assert abs(steps_of(ann.Adam(1), [g, -g] * 50)[-1]) < 0.1


def test_the_three_races(chapter):
    straight, slanting, plateau = (
        {kind: np.hypot(*path[-1]) for kind, path in paths.items()}
        for paths in chapter.races.values()
    )
    for kind in (ann.AdaGrad, ann.RMSProp, ann.Adam):
        assert straight[kind] < straight[ann.SGD] / 5
        assert np.hypot(*chapter.races["plateau"][kind][:10].T).min() < 1
        assert plateau[kind] < 0.3
    for kind in (ann.SGD, ann.Momentum, ann.Nesterov):
        assert slanting[kind] == approx(straight[kind])
        assert np.hypot(*chapter.races["plateau"][kind][:20].T).min() > 2.5
    assert min(slanting[ann.AdaGrad], slanting[ann.RMSProp]) > slanting[ann.SGD] / 2
    assert slanting[ann.Adam] > 2 * slanting[ann.Momentum]
    for kind in (ann.SGD, ann.Nesterov):
        path = chapter.races["plateau"][kind]
        assert np.hypot(*path.T).min() < 0.5
        assert plateau[kind] > 3


def test_no_racer_is_held_back_by_the_range_of_rates(chapter):
    rates = chapter.RACE_RATES
    assert (len(rates), rates[0], rates[-1]) == approx((14, 0.002, 20), rel=0.2)
    for surface, (cost, gradient, start, _) in chapter.SURFACES.items():
        for kind, best in chapter.races[surface].items():
            for rate in (rates[0] / 2, rates[-1] * 2):
                with np.errstate(all="ignore"):
                    beyond = cost(*chapter.follow(kind(rate), gradient, start, 60).T).mean()
                assert beyond > cost(*best.T).mean() or np.isnan(beyond)


def test_each_optimiser_has_its_own_best_rate(chapter, seed):
    sgd, momentum, adam = (
        chapter.scores_by_rate(seed, kind) for kind in (ann.SGD, ann.Momentum, ann.Adam)
    )
    near_one = np.abs(chapter.rates - 1).argmin()
    assert adam[0] > sgd[0] + 0.3
    assert sgd[near_one] > adam[near_one] + 0.3
    assert np.ptp([sgd.max(), momentum.max(), adam.max()]) < 0.12
    assert min(np.sum(adam > 0.7), np.sum(momentum > 0.7)) > np.sum(sgd > 0.7)


def test_a_falling_rate_settles_unless_it_falls_too_soon(chapter, seed):
    final = {
        name: chapter.excess_cost(schedule(0), seed)[-20:].mean()
        for name, schedule in chapter.SCHEDULES.items()
    }
    assert max(final["steps"], final["exponential"], final["cosine"]) < final["constant"] / 10
    assert final["far too quick"] > 50 * final["constant"]
