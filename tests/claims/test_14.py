import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.live.runner import Runner
from tests.claims.playground_links import linked_settings
from tests.claims.prose import says


def test_the_worked_numbers(chapter):
    assert chapter.untreated.theta.size == 722
    assert chapter.weights_of(chapter.untreated).size == 672
    net = ann.MLP([2, 1])
    net.layers[0].W.value = [[3], [-4]]
    assert ann.L2(0.1).value(net) == approx(1.25)


def test_the_worked_ensemble(page):
    def error(answers, truth):
        return ann.MeanSquaredError()(answers, np.full(len(answers), truth))[0]

    answers = np.array([4.0, 8.0])
    alone, together = error(answers, 5), error([answers.mean()], 5)
    assert says(page, "the right answer is 5, and two models say {:g} and {:g}.".format(*answers))
    assert says(page, f"with a mean of {alone:g}. Their average, {answers.mean():g}, has")
    assert says(page, f"only {together:g}. The saving of {error(answers, answers.mean()):g} is")


@pytest.mark.parametrize(("optimizer", "same"), [(ann.SGD, True), (ann.Adam, False)])
def test_a_penalty_is_weight_decay_for_plain_descent_alone(optimizer, same):
    start, g = np.array([3.0, -4.0]), np.array([0.0, 1.0])
    penalised, decayed = start.copy(), start.copy()
    optimizer(0.1).step(penalised, g + 0.1 * start)
    optimizer(0.1, weight_decay=0.1).step(decayed, g)
    assert np.allclose(penalised, decayed) == same
    assert decayed[0] == approx(0.99 * start[0])


def test_the_untreated_network_is_mostly_right_but_worse_than_fifty_fifty(chapter, seed):
    net, (x, y) = chapter.fit(seed), chapter.validation
    assert chapter.loss(net, chapter.points(seed)) < 0.1
    assert chapter.loss(net) > 1
    assert ann.accuracy(y, net.classify(x)) > 0.7
    confidence = ann.softmax(net(x)).max(axis=1)
    assert np.mean(confidence[net.classify(x) != y] > 0.99) > 0.3


def test_a_penalty_helps_until_it_is_overdone(chapter, seed):
    nets = chapter.fit(seed, copies=9, penalty=ann.L2(chapter.strengths))
    losses, (x, y) = chapter.loss(nets), chapter.validation
    assert losses.min() < losses[0] / 3
    assert losses[-1] == approx(np.log(2), abs=0.01)
    accuracies = ann.accuracy(y, nets.classify(x))
    assert 0 < accuracies.max() - accuracies[0] < 0.1


def test_l1_leaves_far_more_weights_at_zero(chapter, seed):
    l1, l2 = (
        np.mean(np.abs(chapter.weights_of(chapter.fit(seed, penalty=kind(0.003)))) < 0.01)
        for kind in (ann.L1, ann.L2)
    )
    assert l1 > 0.85 and l1 > l2 + 0.3


def test_the_penalty_wins_the_race_in_the_playground(page, seed):
    plain, penalised = map(Runner, linked_settings(page, seed))
    for _ in range(300):
        plain.advance()
        penalised.advance()
    assert penalised.history.validation_loss[-1] < 0.7 * plain.history.validation_loss[-1]


def test_dropout_helps_less_than_the_penalty_and_seed_2_flatters_it(chapter, seed):
    none, half, most = chapter.loss(chapter.fit(seed, copies=3, dropout=[0, 0.5, 0.9]))
    assert half < 0.95 * none
    assert half < 0.85 if seed == 2 else half > np.log(2)
    assert chapter.loss(chapter.fit(seed, penalty=ann.L2(0.02))) < min(half, most)
    assert most < np.log(2)


def test_patience_gains_a_little_with_some_seeds_and_nothing_with_others(chapter):
    def kept(seed, patience):
        return min(chapter.slow_fit(seed, stop=ann.EarlyStopping(patience))[1].validation_loss)

    gains = [kept(seed, 1) - kept(seed, 10) for seed in range(5)]
    assert gains[2] > 0.005
    assert min(gains) == 0 and max(gains) < 0.08


def test_the_run_in_the_figure(chapter):
    kept = [min(run.validation_loss) for run in chapter.stopped.values()]
    assert np.all(np.diff(kept) <= 0)
    assert chapter.whole_run.validation_loss[-1] > 1.4 * min(chapter.stopped[10].validation_loss)


def test_stopping_on_the_test_set_flatters_by_three_points(chapter, seed):
    reported, actual = chapter.peeking(seed)
    assert actual > reported + 0.03


def test_a_true_augmentation_helps_and_a_false_one_harms(chapter, seed):
    plain, helped, harmed = (
        chapter.digit_accuracy(augment, seed)
        for augment in (None, chapter.gentle, chapter.upside_down)
    )
    assert helped > plain + 0.015
    assert harmed < plain - 0.04


def test_an_ensemble_beats_its_average_member(chapter, seed):
    alone, together = chapter.bagging(seed)
    assert together < 0.6 * alone


def test_every_treatment_helps_with_or_without_a_penalty(chapter, seed):
    results = chapter.compare(seed)
    untreated = results.pop("none")
    assert max(results.values()) < 0.85 * untreated
    for name in ("L2 penalty", "L1 penalty", "early stopping", "augmentation"):
        assert results[name] < 0.45
