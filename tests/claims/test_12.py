import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.prose import says


def test_the_worked_numbers():
    y, rejected = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [186, 4, 2, 8], axis=1)
    scores = [score(y, rejected) for score in (ann.precision, ann.recall, ann.f1)]
    assert scores == approx([8 / 12, 8 / 10, 16 / 22])
    assert 1 / scores[2] == approx((1 / scores[0] + 1 / scores[1]) / 2)
    everything = np.ones(200, int)
    assert (ann.precision(y, everything) + ann.recall(y, everything)) / 2 == approx(0.525)
    assert 0.09 < ann.f1(y, everything) < 0.1


def test_the_worked_standard_error(chapter, page, seed):
    error = chapter.contest(20, 100, seed).std()
    assert says(page, f"90% on 100 examples has a standard error of {error:.0f} points")
    assert says(page, f"probably between {90 - 2 * error:.0f} and {90 + 2 * error:.0f}")


def test_the_piles_and_the_empty_box(chapter):
    piles = chapter.training, chapter.validation, chapter.test
    assert [(len(pile), pile.y.sum()) for pile in piles] == [(2400, 120), (800, 40), (800, 40)]
    y = chapter.test.y
    assert (ann.accuracy(y, 0 * y), ann.recall(y, 0 * y)) == (0.95, 0)
    assert chapter.bill(y, 0 * y) == 100


def test_validation_labels_change_weights_only_through_a_decision(chapter, seed):
    assert chapter.effect_of_lying(seed) == 0
    assert chapter.effect_of_lying(seed, stop=ann.EarlyStopping(10)) > 0.5


def test_the_first_network_barely_beats_the_box_and_misses_many_cracks(chapter, seed):
    x, y = chapter.validation
    verdicts = chapter.inspector(chapter.training, seed=seed)[0].classify(x)
    assert 0.95 < ann.accuracy(y, verdicts) < 0.98
    assert ann.recall(y, verdicts) < 0.7


def test_the_threshold_trades_and_rarity_lowers_precision_alone(chapter):
    (low_p, low_r), (high_p, high_r) = (chapter.tray_scores(5, t)[2:] for t in (0.02, 0.5))
    assert low_r > high_r + 0.3 and high_p > low_p + 0.3
    (rare_p, rare_r), (common_p, common_r) = (chapter.tray_scores(s, 0.1)[2:] for s in (2, 50))
    assert common_p > rare_p + 0.4
    assert rare_r == approx(common_r, abs=0.08)


def test_a_threshold_of_one_in_eleven_is_nearly_the_cheapest(chapter, seed):
    x, y = chapter.cups(20_000, seed=10 + seed)
    p = ann.sigmoid(chapter.chosen(x)[:, 0])
    bills = [chapter.bill(y, p > threshold) for threshold in (1 / 11, 0.01, 0.04, 0.2, 0.5)]
    assert bills[0] < 1.08 * min(bills)
    assert bills[0] < 0.8 * bills[-1]


def test_the_validation_set_bears_out_the_threshold(chapter, seed):
    x, y = chapter.validation
    p = ann.sigmoid(chapter.inspector(chapter.training, seed=seed)[0](x)[:, 0])
    high, ours, low = (chapter.bill(y, p > threshold) for threshold in (1 / 2, 1 / 11, 1 / 100))
    assert ours < 0.9 * min(high, low)


@pytest.mark.parametrize("score", ["accuracy", "recall"])
@pytest.mark.parametrize("n", [800, 3200])
def test_scores_spread_by_their_standard_error(chapter, seed, score, n):
    scores, true, count = chapter.many_scores(score, n, seed)
    error = np.sqrt(true * (1 - true) / count)
    assert scores.std() == approx(error, rel=0.2)
    assert np.mean(np.abs(scores - true) < 2 * error) > 0.88


def test_the_mean_of_the_folds_is_twice_as_steady_as_one(chapter, seed):
    scores = np.array([chapter.cross_validate(chapter.few, 5, 4 * seed + k) for k in range(4)])
    assert scores.mean(axis=1).std() < scores.std() / 2


def test_the_rate_matters_most_and_many_candidates_are_almost_tied(chapter, seed):
    losses, rates = np.array([result[:2] for result in chapter.search(16, seed)]).T
    assert losses[rates.argmin()] > 1.5 * losses.min()
    assert np.median(losses[rates > 0.03]) < 1.1 * losses.min()
    assert np.sum(losses < 1.1 * losses.min()) >= 4


def test_the_winner_is_flattered_by_four_points(chapter, seed):
    seen, fresh = chapter.winners(50, 200, seed)
    assert seen > 94
    assert fresh == approx(90, abs=0.4)


def test_only_labels_tell_a_good_model_from_a_bad_one(chapter, seed):
    y = chapter.training.y
    (sure, right), (also_sure, wrong) = (chapter.sure_and_right(v, seed) for v in (y, 1 - y))
    assert sure == approx(also_sure, abs=0.01)
    assert right > 0.94 and wrong < 0.06


def test_the_final_inspector_is_less_accurate_than_the_box_and_far_cheaper(chapter):
    assert ann.accuracy(chapter.test.y, chapter.rejected) < 0.945
    assert chapter.bill(chapter.test.y, chapter.rejected) < 60


def test_the_test_set_was_kind(chapter):
    tested, long_run = (chapter.test.y, chapter.rejected), (chapter.future.y, chapter.scrap)
    recall = ann.recall(*long_run)
    assert ann.recall(*tested) > recall + 0.03
    assert chapter.bill(*tested) + 3 < chapter.bill(*long_run) < 50
    assert 2 * np.sqrt(recall * (1 - recall) / 40) > 0.1
