import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.live.runner import Runner
from tests.claims.playground_links import linked_settings

# Rounding decides whether the boldest of best_score's three rates diverges. Only the best counts.
one_rate_may_diverge = pytest.mark.filterwarnings(
    "ignore:(overflow|invalid value) encountered:RuntimeWarning"
)


def test_the_loop_is_sound_and_the_start_stalls_it(chapter, seed):
    assert chapter.data.x.std(axis=0) == approx([1, 1], abs=0.15)
    stalled, sound = (chapter.network(8, name, seed=seed) for name in ("small_uniform", "he"))
    assert chapter.loop(stalled, chapter.data) == approx(0.5, abs=0.05)
    assert chapter.loop(sound, chapter.data) > 0.9


def test_the_written_loop_is_the_one_that_train_runs(chapter):
    ours, theirs = (chapter.network(2, "he", dtype=float) for _ in range(2))
    chapter.loop(ours, chapter.data, epochs=3)
    ann.train(theirs, chapter.data, optimizer=ann.SGD(0.1), epochs=3)
    assert ours.theta == approx(theirs.theta)


def test_equal_units_stay_equal_and_zeros_pass_no_gradient(chapter):
    net = chapter.network(1, lambda shape, *_: np.full(shape, 0.1), dtype=float)
    chapter.loop(net, chapter.data, epochs=3)
    W = net.layers[0].W.value
    assert np.ptp(W, axis=1) == approx(0, abs=1e-9) and np.abs(W - 0.1).min() > 1e-4
    assert not chapter.sizes_by_layer(chapter.network(3, "zeros", "sigmoid")).any()


def test_a_small_layer_multiplies_the_mean_square_by_a_seventy_fifth(seed):
    rng = np.random.default_rng(seed)
    W, a = ann.initializers.small_uniform((32, 20_000), 32, 32, rng), rng.random(32)
    assert np.mean(W**2) == approx(1 / 1200, rel=0.02)
    assert np.mean(ann.relu(a @ W) ** 2) / np.mean(a**2) == approx(1 / 75, rel=0.06)


@pytest.mark.parametrize(("units", "steady"), [(200, 0.1), (800, 0.05)])
def test_the_steadiest_spread_in_the_figure_is_that_of_he(chapter, units, steady):
    def drift(spread):
        z = chapter.sums_by_layer(spread, units)
        return abs(np.log(np.mean(z[-1] ** 2) / np.mean(z[0] ** 2)))

    assert min(chapter.fading_signal.controls["spread"].values, key=drift) == steady


def test_deltas_vanish_hold_steady_or_explode(chapter, seed):
    def sizes(*start):
        return chapter.sizes_by_layer(chapter.network(8, *start, seed=seed, dtype=float))

    def factor(*start):
        deltas = sizes(*start)[0]
        return (deltas[0] / deltas[-1]) ** (1 / 7)

    assert [factor("he"), factor("glorot", "tanh")] == approx([1, 1], abs=0.25)
    assert factor("small_uniform") < 0.15 and factor(chapter.unit_normal) > 3
    assert factor("glorot", "sigmoid") < 0.3 and factor("he", "sigmoid") < 0.4
    assert sizes("small_uniform")[1].max() < 1e-7


@one_rate_may_diverge
def test_small_weights_suit_one_layer_and_not_eight(chapter, seed):
    assert chapter.best_score(1, "small_uniform", seed) > 0.9
    assert chapter.best_score(1, "he", seed) > 0.9
    assert chapter.best_score(8, "small_uniform", seed) < 0.55
    assert chapter.best_score(8, "he", seed) > 0.97


def test_adam_hides_small_weights_until_the_network_is_deep(chapter, seed):
    def score(depth):
        nets = chapter.network(depth, "small_uniform", seed=seed, copies=2)
        ann.train(nets, chapter.data, optimizer=ann.Adam([0.001, 0.01]), epochs=40)
        return ann.accuracy(chapter.data.y, nets.classify(chapter.data.x)).max()

    assert score(4) > 0.9
    assert score(16) < 0.55


def test_in_the_playground_only_the_he_start_learns(page, seed):
    small, he = map(Runner, linked_settings(page, seed))
    for _ in range(80):
        small.advance()
        he.advance()
    assert small.history.loss == approx([np.log(2)] * 80, abs=0.02)
    assert min(he.history.loss) < 0.2


def test_a_faint_gradient_costs_ten_times_the_steps_and_no_multiplications(chapter, seed):
    faint, healthy = (chapter.count_work(name, seed) for name in ("small_uniform", "he"))
    assert faint[0] < healthy[0] / 100
    assert faint[1] == healthy[1] == 2 * 32 + 2 * 32 * 32 + 32 * 2
    assert 10 * healthy[2] < faint[2] < 8000


@pytest.mark.parametrize("sums", [[10.0, 30.0], [1.0, 3.0]])
def test_normalising_removes_the_scale(sums):
    assert ann.LayerNorm(2).forward(np.array([sums]))[0] == approx([-1, 1], abs=1e-4)
    assert ann.BatchNorm(1).forward(np.array([sums]).T)[:, 0] == approx([-1, 1], abs=1e-4)


@pytest.mark.parametrize(("kind", "felt"), [(ann.BatchNorm, True), (ann.LayerNorm, False)])
def test_only_batch_normalisation_ties_examples_together(chapter, kind, felt):
    one, other = (chapter.rows_or_columns(kind=kind, z=z)[1].marks[0].values for z in (1, 9))
    assert (np.abs(one - other)[:3].max() > 0.1) == felt


@one_rate_may_diverge
def test_batch_normalisation_rescues_the_poor_start(chapter, seed):
    assert chapter.best_score(8, "small_uniform", seed, normalization="batch") > 0.95


def test_early_stopping_keeps_an_earlier_and_better_epoch(chapter, seed):
    runs = [chapter.run_until(rule, seed) for rule in (ann.EarlyStopping(25), None)]
    early, late = (run.validation_loss[run.kept_epoch - 1] for run in runs)
    assert late > 1.4 * early
    assert runs[0].kept_epoch < np.argmax(np.array(runs[1].loss) <= 0.07)


def test_a_running_mean_lags_half_an_epoch(chapter, seed):
    net, data = chapter.network(2, "he", seed=seed), chapter.data
    history = ann.train(net, data, optimizer=ann.SGD(0.002), batch_size=8, validation=data)
    ends, running = np.array(history.validation_loss), np.array(history.loss)
    lag = (running[1:] - ends[1:]) / (ends[:-1] - ends[1:])
    assert lag[0] == approx(0.5, abs=0.25)


def test_luck_matters_with_four_units_and_little_with_sixteen(chapter, seed):
    narrow, wide = (chapter.twelve_starts(units, 12 * seed)[1][-1] for units in (4, 16))
    assert np.ptp(narrow) > 0.1
    assert np.quantile(wide, 0.8) < 0.03
    assert np.ptp(wide) < np.ptp(narrow) / 2


def test_each_patient_shows_its_symptom(chapter, seed):
    a, b, c, d, f = (chapter.patient(case, seed) for case in "ABCDF")
    assert np.all((a[:, -1] > 0.5) & (a[:, -1] < a[:, 0]))
    assert b[:, 10:] == approx(np.log(2), abs=0.04)
    assert c[0, -1] < 0.1 and c[1].min() > np.log(2)
    assert d[:, -1].max() < 0.15
    assert f[0, -10:].mean() < 0.66 and f[1, -10:].mean() > np.log(2)


def test_too_large_a_rate_makes_the_loss_leap(chapter):
    def largest_leap(case):
        return np.median([np.diff(chapter.patient(case, seed)[1]).max() for seed in range(5)])

    assert largest_leap("E") > 3 * largest_leap("D")


def test_a_sound_network_memorises_ten_examples(chapter, seed):
    net = chapter.network(2, "he", seed=seed)
    history = ann.train(net, chapter.data[:10], optimizer=ann.Adam(0.01), epochs=300)
    assert history.loss[-1] < 0.01
