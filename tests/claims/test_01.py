import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.prose import says


@pytest.fixture(scope="module")
def ten_lines(page):
    (cell,) = [b.text for b in page.blocks if b.kind == "code" and "reader = ann.MLP" in b.text]
    return cell.strip()


def test_the_ink_rule_tells_0_from_1_but_not_9_from_4(chapter):
    assert chapter.ink_rule(chapter.best_cut) > 0.93
    assert chapter.best_for_9_or_4 < 0.58


def test_the_worked_miss(page):
    guess = ann.Neuron([20], 40, "linear")([3])
    high, low = (ann.MeanAbsoluteError()([guess], [took])[0] for took in (112, 94))
    assert says(page, rf"$20 \times 3 + 40 = {guess:g}$ seconds")
    assert says(page, f"took 112, we missed by {high:g}. If it took 94, we missed by {low:g}.")
    both, _ = ann.MeanAbsoluteError()([guess, guess], [112, 94])
    assert says(page, f"For those two timings it is {both:g} seconds")


def test_the_sliders_can_meet_the_prompt(chapter):
    slopes, intercepts = (control.values for control in chapter.fit_by_hand.controls.values())
    assert sum(chapter.error(s, i) < 12 for s in slopes for i in intercepts) >= 2


def test_nudging_finds_a_line_near_the_true_one(chapter, seed):
    slope, intercept = chapter.fit_line(seed)
    assert 5 < chapter.error(slope, intercept) < chapter.error(30, 20) + 0.1
    assert slope == approx(30, abs=3)
    assert intercept == approx(20, abs=12)


def test_a_perfect_fit_predicts_worse_than_a_line(chapter, seed):
    *_, line_seen, line_unseen = chapter.fit_curve(1, seed)
    *_, wiggle_seen, wiggle_unseen = chapter.fit_curve(11, seed)
    assert wiggle_seen < 0.001 and line_seen > 5
    assert wiggle_unseen > 1.2 * line_unseen


def test_the_line_wins_on_sets_that_nobody_picked(chapter, seed):
    seeds = range(100 * seed, 100 * seed + 100)
    lines, wiggles = (chapter.held_back_errors(degree, seeds) for degree in (1, 11))
    assert np.sum(lines < wiggles) >= 95
    assert wiggles.mean() > 2.5 * lines.mean()
    assert chapter.wiggle_unseen > 1.3 * wiggles.mean()


def test_other_timings_can_leave_the_line_much_further_off(chapter):
    def intercept(seed):
        return chapter.fit_curve(1, seed)[0](0)

    assert max(abs(intercept(seed) - 20) for seed in range(100)) > 2 * abs(chapter.intercept - 20)


def test_the_reader_is_ten_lines_and_leaves_the_test_digits_alone(chapter, ten_lines):
    assert len(ten_lines.splitlines()) == 10
    assert ten_lines.startswith("training, validation, _ =")
    assert (len(chapter.training), len(chapter.validation)) == (50_000, 10_000)


def test_the_reader_bears_light_damage_but_not_a_shift(chapter, ten_lines, seed):
    _, *training_lines = ten_lines.replace("seed=0", f"seed={seed}").splitlines()
    names = {"ann": ann, "training": chapter.training, "validation": chapter.validation}
    exec("\n".join(training_lines), names)
    assert names["score"] > 0.955
    clean, light, patchy, heavy, moved = chapter.stress(names["reader"], seed).values()
    assert min(light, patchy) > clean - 0.06
    assert max(heavy, moved) < 0.45


def test_the_reader_can_be_confident_and_wrong(chapter):
    x, y = chapter.validation[:1000]
    moved = np.roll(x.reshape(-1, 28, 28), 4, axis=2).reshape(-1, 784)
    shares = ann.softmax(chapter.reader(moved))
    assert np.mean((shares.argmax(axis=1) != y) & (shares.max(axis=1) > 0.9)) > 0.1
