import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.optimizers import clip_length
from tests.claims.prose import says


def test_the_worked_states_and_deltas(chapter):
    assert chapter.states([1, 0, 0], 0.5) == approx([0.762, 0.363, 0.180], abs=5e-4)
    assert chapter.states([0, 0, 1], 0.5)[-1] == approx(0.762, abs=5e-4)
    x, u = np.array([1.0, 0, 0]), np.array([0.5])

    def last_state():
        return chapter.states(x, u[0])[-1]

    # With w = 1, the slope for an input is that step's delta.
    assert ann.numerical_gradient(last_state, x) == approx([0.088, 0.420, 0.968], abs=1e-3)
    assert ann.numerical_gradient(last_state, u) == approx([0.67], abs=5e-3)


def test_the_other_worked_numbers():
    assert ann.Network([ann.Recurrent(1, 16)]).theta.size == 288
    assert ann.Network([ann.LSTM(1, 16)]).theta.size == 4 * 288
    assert clip_length(np.array([30.0, 40.0]), 1) == approx([0.6, 0.8])
    usual, wide_open = ann.sigmoid(np.array([1.0, 4.0]))
    assert [usual, wide_open, wide_open**50] == approx([0.73, 0.982, 0.40], abs=5e-3)


def test_fifty_steps_back(page):
    def left(u):
        """At a state of 0 the slope of tanh is 1, so each step back multiplies by u alone."""
        (layer,) = ann.Network([ann.Recurrent(1, 1)], dtype=float).layers
        layer.W.value, layer.U.value = [[1]], [[u]]
        layer.forward(np.zeros((1, 51, 1)))
        return layer.backward(np.ones((1, 1)))[0, 0, 0]

    assert says(page, f"$0.5$ fifty times, and about $10^{{{np.log10(left(0.5)):.0f}}}$ is left")
    assert says(page, f"$1.5$, fifty steps give over {left(1.5) // 1e8 * 100:.0f} million")


def test_the_plain_gradient_vanishes_or_explodes_unless_the_scale_is_near_one(chapter, seed):
    small, middling, large = (
        chapter.reach(ann.Recurrent(1, 32), scale, seed)[50] for scale in (0.5, 1, 3)
    )
    assert small < 1e-10
    assert 1e-4 < middling < 100
    assert large > 1e4


def test_open_forget_gates_carry_the_gradient_but_do_not_cap_it(chapter, seed):
    assert 0.1 < chapter.reach(chapter.lstm(4), 0.5, seed)[50] < 100
    assert chapter.reach(chapter.lstm(1), 0.5, seed)[50] < 1e-3
    assert chapter.reach(chapter.lstm(4), 3, seed)[50] > 10


def test_the_paths_through_h_are_what_lift_the_gradient(chapter, seed):
    assert 0.1 < chapter.reach(chapter.lstm(4), 0, seed)[50] < 1
    assert chapter.reach(chapter.lstm(4), 0.5, seed)[50] > 2


def test_next_year_depends_mostly_on_the_last_few(chapter):
    def error(past):
        x, y = chapter.with_ones(chapter.training.x[:, -past:]), chapter.training.y[:, 0]
        return np.std(x @ np.linalg.lstsq(x, y, rcond=None)[0] - y)

    assert error(3) < 1.25 * error(22)


def test_no_target_leaves_its_period(chapter):
    periods = {(1722, 1889): chapter.training, (1890, 1944): chapter.validation}
    for (first, last), data in (periods | {(1945, 2008): chapter.test}).items():
        targets = np.concatenate([data.y[:, 0], data.y[-1, 1:]])
        assert 100 * targets == approx(chapter.spots[first - 1700 : last - 1699])
        assert data.x[1:, -1, 0] == approx(data.y[:-1, 0])


def test_the_naive_forecast_is_worst_half_a_cycle_ahead(chapter):
    naive = chapter.errors["naive"]
    assert naive.argmax() == 4
    assert naive[10] < 0.5 * naive[4]


def test_the_test_years_hold_six_unusually_active_cycles(chapter):
    recent, early = chapter.spots[chapter.years >= 1945], chapter.spots[chapter.years <= 1889]
    assert recent.mean() > 1.5 * early.mean()
    assert np.sum((recent[:-1] < 50) & (recent[1:] >= 50)) == 6


@pytest.fixture(scope="module")
def networks(chapter):
    return [[chapter.fit(kind, seed) for kind in (ann.Recurrent, ann.LSTM)] for seed in range(5)]


def test_one_year_ahead_the_plain_network_beats_naive_and_matches_linear(chapter, networks, seed):
    plain, lstm = (chapter.misses(net, chapter.test)[0] for net in networks[seed])
    assert plain < 0.8 * chapter.errors["naive"][0]
    assert plain == approx(chapter.errors["linear"][0], rel=0.25)
    assert lstm > plain


def test_linear_regression_often_beats_the_plain_network(chapter, networks):
    errors = np.array([chapter.misses(plain, chapter.test)[0] for plain, _ in networks])
    assert np.sum(errors > chapter.errors["linear"][0]) >= 2


def test_the_validation_years_do_not_tell_the_networks_apart(chapter):
    plain, lstm = (
        chapter.misses(chapter.forecasters[name], chapter.validation)[0]
        for name in ("recurrent", "LSTM")
    )
    assert lstm == approx(plain, rel=0.15)


def test_five_years_ahead_the_last_cycle_wins_and_the_peaks_are_too_low(chapter, networks, seed):
    assert chapter.winner(5) == "last cycle"
    x, y = chapter.test
    peaks = y[:, 4] > 1
    for net in networks[seed]:
        error = chapter.misses(net, chapter.test)[4]
        assert 0.95 * chapter.errors["last cycle"][4] < error < 0.7 * chapter.errors["naive"][4]
        assert net(x)[peaks, 4].mean() < 0.8 * y[peaks, 4].mean()


def test_the_seed_can_move_an_error_by_more_than_the_gap_to_the_winner(chapter, networks):
    scores = [[chapter.misses(net, chapter.test) for net in pair] for pair in networks]
    gap = chapter.errors["LSTM"][4] - chapter.errors["last cycle"][4]
    assert np.ptp(scores, axis=0)[1, 4] > 1.3 * gap
