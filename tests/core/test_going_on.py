"""A second call of `train` goes on where the first left off."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann

DIGITS = ann.datasets.small_mnist()[0][:60]
SCHEDULES = [None, ann.CosineDecay(6, warmup=1), ann.StepDecay(2, 0.5)]


def random_settings(schedule=None):
    augment = ann.Distort(shift=2, flip=True)
    return {"optimizer": ann.Adam(0.01), "augment": augment, "schedule": schedule}


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("between", ["nothing", "copy", "save"])
def test_six_calls_of_one_epoch_are_one_call_of_six(schedule, between, tmp_path):
    whole, net = (ann.MLP([784, 8, 10], dropout=0.3) for _ in range(2))
    ann.train(whole, DIGITS, epochs=6, **random_settings(schedule))
    settings = random_settings(schedule)
    for _ in range(6):
        ann.train(net, DIGITS, epochs=1, **settings)
        if between == "save":
            net.save(tmp_path / "net.npz")
            net = ann.load(tmp_path / "net.npz")
        net = net.copy() if between == "copy" else net
    assert_allclose(net.state, whole.state, atol=1e-6)


def test_forty_calls_with_a_new_optimiser_each_time_do_as_well_as_one_call():
    training, validation = ann.datasets.small_mnist()
    scores = []
    for calls, epochs in [(1, 40), (40, 1)]:
        net = ann.MLP([784, 128, 10], dropout=0.2)
        for _ in range(calls):
            ann.train(
                net, training[:2000], epochs=epochs, augment=ann.Distort(shift=2, rotation=10)
            )
        scores.append(ann.accuracy(validation.y, net.classify(validation.x)))
    assert scores[1] > max(scores[0] - 0.01, 0.93)


def test_no_sequence_of_seeds_repeats_a_shuffle():
    orders, net = [], ann.MLP([1, 2])

    def note(x, rng):
        orders.append(tuple(x[:, 0]))
        return x

    for seed in (0, 0, 1, 0, 1):
        ann.train(net, np.arange(20)[:, None], np.zeros(20), epochs=1, augment=note, seed=seed)
    assert len(set(orders)) == 5


def test_a_schedule_that_has_run_out_starts_again(moons):
    net = ann.MLP([2, 4, 2])
    for _ in range(2):
        before = net.theta.copy()
        ann.train(net, moons[0], epochs=3, schedule=ann.CosineDecay(3))
        assert np.abs(net.theta - before).max() > 1e-3


@pytest.mark.parametrize("kind", [ann.Momentum, ann.Nesterov, ann.AdaGrad, ann.RMSProp, ann.Adam])
def test_one_optimiser_keeps_two_arrays_apart(kind):
    shared, together, apart = kind(0.1), np.ones((2, 3)), np.ones((2, 3))
    own = [kind(0.1), kind(0.1)]
    for g in np.random.default_rng(0).normal(size=(5, 2, 3)):
        for row in range(2):
            shared.step(together[row], g[row])
            own[row].step(apart[row], g[row])
    assert_array_equal(together, apart)


def test_an_optimiser_starts_afresh_on_a_new_network(moons):
    optimizer = ann.Adam(0.03)
    losses = [ann.train(ann.MLP([2, 4, 2]), moons[0], optimizer=optimizer).loss for _ in range(3)]
    assert losses[0] == losses[1] == losses[2]


def test_an_optimiser_forgets_a_run_that_diverged():
    net, data, optimizer = ann.MLP([1, 1]), ann.datasets.noisy_curve(), ann.Momentum(1e30)
    with pytest.raises(ann.DivergenceError):
        ann.train(net, data, loss=ann.MeanSquaredError(), optimizer=optimizer)
    optimizer.learning_rate = 0.05
    assert ann.train(net, data, loss=ann.MeanSquaredError(), optimizer=optimizer).loss[-1] < 0.3


@pytest.mark.parametrize("stop", [None, ann.EarlyStopping(3)])
def test_the_best_member_is_neither_a_diverged_one_nor_just_the_last_one_running(stop):
    data, validation = (ann.datasets.noisy_curve(30, 0.3, seed) for seed in (0, 1))
    stack, loss = ann.MLP([1, 16, 1], "tanh", copies=4), ann.MeanSquaredError()
    history = ann.train(
        stack, data, loss=loss, optimizer=ann.SGD([1e4, 1e-5, 0.1, 0.003]), epochs=300,
        batch_size=5, validation=validation, stop=stop,
    )  # fmt: skip
    assert history.diverged.tolist() == [True, False, False, False]
    scores = [loss(stack.member(i)(validation.x), validation.y)[0] for i in (1, 2, 3)]
    assert loss(stack.best_member()(validation.x), validation.y)[0] == min(scores)
    assert_allclose(history.kept_loss[1:], scores, rtol=1e-4)
