import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.playground_links import race
from tests.claims.prose import says


def test_only_the_stack_with_tanh_bends(chapter, seed):
    def bend(activation):
        x, y = chapter.fine[:, 0], chapter.random_stack(activation, 4, seed)
        return np.abs(y - np.polyval(np.polyfit(x, y, 1), x)).max() / np.ptp(y)

    assert bend("linear") < 1e-9
    assert bend("tanh") > 0.1


def test_three_relus_make_a_peak():
    x = np.array([-2, -1, 0, 1, 2])
    assert ann.relu(x + 1) - 2 * ann.relu(x) + ann.relu(x - 1) == approx([0, 0, 1, 0, 0])


def test_the_slopes_agree_with_a_nudge(page):
    z, h = np.linspace(-5, 5, 21), 1e-6
    a = ann.sigmoid(z)
    assert (ann.sigmoid(z + h) - a) / h == approx(a * (1 - a), abs=1e-6)
    assert (ann.tanh(z + h) - ann.tanh(z)) / h == approx(1 - ann.tanh(z) ** 2, abs=1e-5)
    assert says(page, "its slope, $1 - a^2$, peaks at 1")
    assert ann.tanh(z) == approx(2 * ann.sigmoid(2 * z) - 1)
    assert says(page, f"$e^{{-0.01}} = {1 / ann.sigmoid(0.01) - 1:.5f}$")
    assert ann.sigmoid(0.1) == approx(0.525, abs=5e-4)
    assert ann.sigmoid(5.0) == approx(0.993, abs=5e-4)
    assert ann.Sigmoid().derivative([0.0, 5.0]) == approx([0.25, 0.0066], abs=5e-5)
    assert ann.ReLU().derivative([0.0]) == 0


def test_five_sigmoids_pass_on_less_than_a_thousandth_of_a_nudge():
    z = np.linspace(-5, 5, 101)
    a = z
    for _ in range(5):
        a = ann.sigmoid(a)
    assert (np.diff(a) / np.diff(z)).max() < 0.001


def test_activations_leave_the_range_from_0_to_1(chapter, seed):
    a = chapter.feed(seed)
    assert 0 < a["sigmoid"].min() < a["sigmoid"].max() < 1
    assert a["tanh"].min() < -0.9
    assert a["relu"].max() > 2.5


def test_step_and_relu_both_take_negative_fractions(chapter, seed):
    a = chapter.feed(seed)
    assert set(a["step"]) == {0, 1}
    assert [a["step"].mean(), np.mean(a["relu"] > 0)] == approx([0.5, 0.5], abs=0.06)


def test_the_step_learns_nothing_inside_and_the_kink_does_no_harm(chapter, seed):
    miss, moved = {}, {}
    for name in chapter.entrants:
        predictions, moved[name] = chapter.contest(name, seed)
        miss[name] = np.abs(predictions[-1] - chapter.taste).mean()
    assert moved["step"] < 1e-6
    assert moved["relu"] > 0.03
    assert miss["linear"] > 3 * miss["step"]
    assert miss["step"] > 2 * max(miss["relu"], miss["tanh"], miss["sigmoid"])


def test_a_dead_relu_stays_dead_and_a_leaky_one_recovers(chapter, seed):
    bias = np.random.default_rng(seed).uniform(-4.5, -3)
    assert np.ptp(chapter.after_an_accident("relu", bias)) == 0
    leaky = chapter.after_an_accident("leaky_relu", bias)
    assert leaky[-1] < 0.1 * leaky[0]


@pytest.mark.parametrize("activation", ["relu", "leaky_relu"])
def test_a_few_live_examples_are_enough(chapter, activation):
    assert chapter.after_an_accident(activation, bias=-1.0)[-1] < 0.02


def test_the_worked_softmax(page):
    z = np.array([2.0, 1.0, -1.0])
    assert ann.sigmoid(z) == approx([0.88, 0.73, 0.27], abs=0.005)
    shares, total = ann.softmax(z), np.exp(z[0] - ann.log_softmax(z)[0])
    assert says(page, "gives ${:.2f}$, ${:.2f}$ and ${:.2f}$".format(*total * shares))
    assert says(page, f"their total, about ${total:.1f}$")
    assert says(page, "about ${:.3f}$, ${:.3f}$ and ${:.3f}$".format(*shares))
    assert ann.softmax(z + 7) == approx(ann.softmax(z))
    assert ann.softmax(z[1:])[0] == approx(ann.sigmoid(z[1] - z[2]))


def test_in_the_playground_the_step_guesses_and_relu_learns(page, seed):
    step, relu = race(page, seed)
    assert step < 0.65
    assert relu > 0.85
