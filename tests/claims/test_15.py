"""The chapter trains on all of MNIST, so these tests read the numbers that its page prints."""

import math

import numpy as np
from pytest import approx

import annlab as ann
from tests.claims.prose import says


def test_the_worked_numbers():
    assert ann.MLP([784, 10]).theta.size == 7850
    assert ann.MLP([784, 128, 10]).theta.size == 101_770
    assert [ann.CosineDecay(10)(t) for t in (0, 5, 10)] == approx([1, 0.5, 0])


def test_the_pairs_of_digits(page):
    training, _ = ann.datasets.small_mnist()
    assert says(page, f"Of the {math.comb(len(np.unique(training.y)), 2)} possible pairs")


def test_a_count_of_200_mistakes_varies_by_14(page, printed):
    n = len(ann.datasets.mnist()[1])
    error = printed["held_out['more time']"] / 100
    mistakes = round(n * error, -2)
    spread = math.sqrt(mistakes * (1 - mistakes / n))
    assert says(
        page,
        f"With some {mistakes:.0f} mistakes that is {spread:.0f} digits, "
        f"or {100 * spread / n:.2f} of a percentage point",
    )


def test_the_linear_model_beats_the_baseline_but_underfits(printed):
    assert printed["np.mean(validation.y == np.bincount(training.y).argmax())"] < 12
    error = 100 - printed["1 - held_out['linear']"]
    assert 7 < error < 10
    assert printed["fitted['linear']"] == approx(error, abs=1.5)


def test_a_hidden_layer_helps_but_leaves_a_high_training_error(printed):
    assert printed["held_out['hidden layer']"] < 0.65 * (100 - printed["1 - held_out['linear']"])
    assert printed["fitted['hidden layer']"] > 3


def test_validation_picks_the_middle_rate(printed):
    assert printed["best_rate"] == 0.005
    assert printed["tried[best_rate]"] < min(printed["tried[0.0005]"], printed["tried[0.05]"]) - 0.3
    assert printed["tried[best_rate]"] < 0.65 * printed["held_out['hidden layer']"]
    assert printed["tried[0.0005]"] == approx(printed["held_out['hidden layer']"], abs=0.6)


def test_more_time_fits_the_training_digits_and_gains_little(printed):
    assert printed["fitted['more time']"] < 0.1
    assert printed["held_out['more time']"] == approx(printed["held_out['better steps']"], abs=0.35)
    assert printed["held_out['more time']"] == approx(2, abs=0.4)


def test_augmentation_narrows_the_gap_from_both_sides(printed):
    fitted, held_out = printed["fitted['augmentation']"], printed["held_out['augmentation']"]
    assert held_out < 0.8 * printed["held_out['more time']"]
    assert fitted > printed["fitted['more time']"] + 0.5
    assert held_out - fitted < 0.8


def test_augmentation_smooths_the_weights(printed):
    assert printed["smoothness(warped_run)"] > printed["smoothness(plain_run)"] + 0.08


def test_the_larger_network_gains_modestly_on_validation(printed):
    before, after = printed["held_out['augmentation']"], printed["held_out['larger network']"]
    assert 0.6 * before < after < before


def test_mistakes_gather_in_a_few_pairs_and_among_the_unsure(printed):
    assert printed["np.sort(either_way, axis=None)[-5:].sum() / mistakes.sum()"] > 2 * 100 * 5 / 45
    assert printed["unsure.mean()"] < 5
    assert printed["unsure[wrong].mean()"] > 40


def test_static_gets_a_clear_favourite(printed):
    assert printed["static_confidence"] > 30


def test_the_reader_reaches_its_target_on_the_test_digits(printed):
    assert printed["1 - error"] >= 98.4
    assert printed["tested['linear'] * len(test)"] > 4 * printed["error * len(test)"]
