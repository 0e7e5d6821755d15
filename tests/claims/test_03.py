import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.live.runner import Runner
from tests.claims.playground_links import linked_settings


@pytest.mark.parametrize(("gate", "bias"), [("or", -0.5), ("and", -1.5)])
def test_the_gates_made_by_hand(gate, bias):
    x, y = ann.datasets.gate(gate)
    assert ann.Neuron([1, 1], bias, "step")(x).tolist() == y.tolist()


def test_the_table_of_mistakes_on_or():
    unit, rows = ann.Perceptron(2, 1), []
    for number in range(1, 6):
        for x, y in zip(*ann.datasets.gate("or"), strict=True):
            z, y_hat = unit.weighted_sum(x), unit(x)
            unit.perceptron_rule(x, y)
            if y_hat != y:
                rows.append([number, *x, z, y_hat, y, *unit.w, unit.b])
    assert rows == [
        [1, 0, 1, 0, 0, 1, 0, 1, 1],
        [2, 0, 0, 1, 1, 0, 0, 1, 0],
        [2, 1, 0, 0, 0, 1, 1, 1, 1],
        [3, 0, 0, 1, 1, 0, 1, 1, 0],
    ]


def test_a_correction_moves_its_own_sum_as_stated(seed):
    x, unit = np.random.default_rng(seed).normal(size=2), ann.Perceptron(2, 0.3)
    unit.perceptron_rule(x, 1)
    assert unit.weighted_sum(x) == approx(0.3 * (x @ x + 1))


def test_training_is_untidy_but_converges(chapter):
    rose = uncured = False
    for (name, _), (thetas, culprits) in chapter.lesson_runs.items():
        x, y = chapter.LESSONS[name][0]
        wrong = (thetas[:, :2] @ x.T + thetas[:, 2:] > 0) != y
        assert not wrong[-1].any()
        rose |= np.any(np.diff(wrong.sum(axis=1)) > 0)
        uncured |= any(wrong[k + 1, (x == c).all(axis=1)].any() for k, c in enumerate(culprits))
    assert rose and uncured


def test_a_narrow_gap_takes_five_times_the_mistakes(chapter):
    assert chapter.counts[0].mean() > 5 * chapter.counts[-1].mean()


def test_the_mistakes_stay_within_the_bound(chapter):
    for gap, counts in zip(chapter.gaps, chapter.counts, strict=True):
        longest, margin = np.linalg.norm([1.5 + gap, 1, 1]), gap / np.linalg.norm([1, 0, -0.5])
        assert counts.max() <= (longest / margin) ** 2


def test_from_zero_the_rate_makes_no_difference(chapter, seed):
    assert chapter.mistakes_to_converge(0.1, seed, 0.5) == chapter.mistakes_to_converge(0.1, seed)


def test_xor_falls_into_a_cycle_at_every_rate(chapter):
    for thetas, culprits in chapter.xor_runs.values():
        assert len(culprits) >= 40
        assert thetas[36] == approx(thetas[40])


def test_three_units_compute_xor(chapter):
    inner = np.column_stack([chapter.either(chapter.switches), chapter.both(chapter.switches)])
    assert chapter.one_only(inner).tolist() == [0, 1, 1, 0]


def test_the_worked_step_of_the_delta_rule():
    unit, x = ann.Perceptron(2, 0.1), np.array([1.0, 0.0])
    unit.b = 0.2
    unit.delta_rule(x, 1)
    assert [*unit.w, unit.b, unit.weighted_sum(x)] == approx([0.08, 0, 0.28, 0.36])


def test_distant_points_cost_the_delta_rule_four_verdicts_or_more(chapter, seed):
    near, far = chapter.contest(seed)[2], chapter.contest(seed, distance=8)[2]
    assert near["delta"][-1] == near["perceptron"][-1] == far["perceptron"][-1] == 0
    assert far["delta"][-1] >= 4


def test_on_overlapping_clouds_only_the_delta_rule_settles(chapter, seed):
    (x, y), units, wrong = chapter.contest(seed, spread=1)
    assert np.ptp(wrong["perceptron"][15:]) >= 3
    assert np.ptp(wrong["delta"][15:]) <= 1
    best = np.linalg.lstsq(np.column_stack([x, np.ones(60)]), 2 * y - 1)[0]
    assert [*units["delta"].w, units["delta"].b] == approx(best, abs=0.05)


def test_the_best_squared_misses_also_lose_those_verdicts(chapter, seed):
    x, y = chapter.contest(seed, distance=8)[0]
    table = np.column_stack([x, np.ones(60)])
    assert np.sum((table @ np.linalg.lstsq(table, 2 * y - 1)[0] > 0) != y) >= 4


def test_the_playground_learns_xor(page):
    runner = Runner(linked_settings(page)[0])
    for _ in range(200):
        runner.advance()
    x, y = runner.run.validation
    assert np.mean((runner.network(x).ravel() > 0) == y.ravel()) > 0.82
