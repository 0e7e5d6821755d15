"""What `train` promises: its record, its stopping, its repeatability."""

import itertools
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.linear_model import Ridge

import annlab as ann

SQUARED = ann.MeanSquaredError()


def weights(net):
    return net.state.copy()


def test_the_epoch_loss_is_a_mean_over_examples_and_not_over_batches():
    net, data = ann.MLP([1, 1], initializer="zeros"), ann.Dataset(np.zeros((3, 1)), [0, 0, 3])
    history = ann.train(
        net, data, loss=ann.MeanAbsoluteError(), optimizer=ann.SGD(0), batch_size=2, epochs=1,
        shuffle=False,
    )  # fmt: skip
    assert history.loss == [1.0]


@pytest.mark.parametrize("batch_size", [10, 100])
def test_l2_leads_to_ridge_regression_at_any_batch_size(batch_size):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(100, 3))
    y = x @ [1, -2, 3] + 5
    net = ann.MLP([3, 1])
    ann.train(
        net, ann.Dataset(x, y), loss=SQUARED, penalty=ann.L2(1.0), batch_size=batch_size,
        optimizer=ann.SGD(0.002 * batch_size), schedule=ann.CosineDecay(100), epochs=100,
    )  # fmt: skip
    ridge = Ridge(alpha=100 / 2).fit(x, y)  # Its objective is ours times n.
    assert_allclose(net.theta, [*ridge.coef_, ridge.intercept_], atol=0.01)


@pytest.mark.parametrize(("batch_size", "sizes"), [(1, [1] * 7), (3, [3, 3, 1]), (None, [7])])
def test_each_epoch_sees_each_example_once_in_a_new_order(batch_size, sizes):
    batches = []

    def note(x, rng):
        batches.append(x[:, 0].tolist())
        return x

    data = ann.Dataset(np.arange(7)[:, None], np.zeros(7))
    ann.train(ann.MLP([1, 2]), data, epochs=2, batch_size=batch_size, augment=note, validation=data)
    assert [len(batch) for batch in batches] == sizes * 2
    first, second = np.concatenate(batches).reshape(2, 7).tolist()
    assert sorted(first) == sorted(second) == list(range(7))
    assert first != second


def test_each_curve_is_measured_when_the_history_says(moons):
    data, net, loss = moons[0], ann.MLP([2, 8, 2]), ann.CrossEntropy()
    at_start = loss(net(data.x), data.y)[0]
    history = ann.train(
        net, data, optimizer=ann.SGD(0.5), batch_size=None, validation=data, penalty=ann.L2(0.1),
        watch=lambda net: loss(net(data.x), data.y)[0],
    )  # fmt: skip
    assert_allclose(history.validation_loss, history.watched, rtol=1e-5)
    assert_allclose(history.loss, [at_start, *history.watched[:-1]], rtol=1e-5)
    assert "half an epoch" in ann.History.__doc__


def overfit(moons, **settings):
    net = ann.MLP([2, 32, 2], normalization="batch")
    settings = {"epochs": 30, "watch": weights, "optimizer": ann.Adam(0.1)} | settings
    return net, ann.train(net, moons[0], validation=moons[1], **settings)


def interrupted(moons, **settings):
    with pytest.raises(KeyboardInterrupt) as caught:
        overfit(moons, **settings)
    assert caught.value.network.history is caught.value.history
    assert f"keeps epoch {caught.value.history.kept_epoch}" in caught.value.__notes__[0]
    return caught.value.network, caught.value.history


def assert_has_the_best_weights(net, history):
    best = np.argmin(history.validation_loss)
    assert history.kept_epoch == best + 1 < history.epochs
    assert_array_equal(net.state, history.watched[best])


def test_early_stopping_waits_for_its_patience(moons):
    net, history = overfit(moons, stop=ann.EarlyStopping(3))
    assert history.epochs == history.kept_epoch + 3
    assert_has_the_best_weights(net, history)


def test_early_stopping_that_runs_into_the_epoch_limit(moons):
    net, history = overfit(moons, stop=ann.EarlyStopping(100))
    assert history.epochs == 30
    assert_has_the_best_weights(net, history)


def fail_at_batch(number, error):
    batches = itertools.count()

    def augment(x, rng):
        if next(batches) == number:
            raise error
        return x

    return augment


def test_ctrl_c_with_early_stopping(moons):
    ctrl_c = fail_at_batch(51, KeyboardInterrupt)
    net, history = interrupted(moons, stop=ann.EarlyStopping(100), augment=ctrl_c)
    assert history.interrupted
    assert len(history.loss) == len(history.validation_loss) == len(history.seconds) == 25
    assert_has_the_best_weights(net, history)


@pytest.mark.parametrize("finished", [0, 3])
def test_ctrl_c_goes_back_to_the_last_whole_epoch(moons, finished):
    start = weights(ann.MLP([2, 32, 2], normalization="batch"))
    net, history = interrupted(moons, augment=fail_at_batch(2 * finished + 1, KeyboardInterrupt))
    assert history.epochs == history.kept_epoch == finished
    assert_array_equal(net.state, [start, *history.watched][-1])


def test_an_error_in_a_callback_is_not_swallowed(moons):
    with pytest.raises(ZeroDivisionError):
        overfit(moons, augment=fail_at_batch(3, ZeroDivisionError))


@pytest.mark.parametrize("text", [str, object, np.dtypes.StringDType()])
def test_early_stopping_on_a_small_table_with_text_labels(text):
    iris = load_iris()
    training, validation, test = ann.split(
        ann.Dataset(iris.data, iris.target_names[iris.target].astype(text))
    )
    scale, net = ann.Standardizer(training.x), ann.MLP([4, 16, 3])
    history = ann.train(
        net, ann.Dataset(scale(training.x), training.y), optimizer=ann.Adam(0.01), epochs=200,
        validation=ann.Dataset(scale(validation.x), validation.y), stop=ann.EarlyStopping(),
    )  # fmt: skip
    assert history.kept_epoch == np.argmin(history.validation_loss) + 1
    predicted = net.classify(scale(test.x))
    assert set(predicted) == {"setosa", "versicolor", "virginica"}
    assert ann.accuracy(test.y, predicted) > 0.9


def test_class_names_come_from_the_training_data():
    data, net = ann.Dataset(np.eye(3), ["c", "a", "b"]), ann.MLP([3, 3])
    ann.train(net, data, validation=data[:1], optimizer=ann.Adam(0.3), epochs=30)
    assert net.classify(data.x).tolist() == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("loss", "labels"),
    [
        (ann.BinaryCrossEntropy(), ["yes", "no"]),
        (ann.BinaryCrossEntropy(), [True, False]),
        (ann.Hinge(), ["yes", "no"]),
        (ann.Hinge(), [1, 0]),
        (ann.Hinge(), [1, -1]),
    ],
)
def test_one_output_answers_in_the_labels_that_it_was_taught(loss, labels):
    data, net = ann.Dataset(np.eye(2), labels), ann.MLP([2, 1])
    ann.train(net, data, loss=loss, optimizer=ann.SGD(1), epochs=30)
    assert net.classify(data.x).tolist() == labels


def test_the_cost_threshold(moons):
    _, history = overfit(moons, stop=[ann.TimeLimit(1000), ann.CostThreshold(0.25)])
    assert history.loss[-1] <= 0.25 < min(history.loss[:-1])


def test_the_time_limit(moons):
    _, history = overfit(moons, stop=ann.TimeLimit(0.05), watch=lambda net: time.sleep(0.01))
    assert max(history.seconds[:-1], default=0) < 0.05 <= history.seconds[-1]


def test_a_stopping_rule_of_your_own(moons):
    assert overfit(moons, stop=lambda history: history.epochs == 4)[1].epochs == 4


@pytest.mark.filterwarnings("error")
def test_overflow_names_the_epoch_and_the_rate_and_leaves_the_last_finite_weights():
    net, data = ann.MLP([1, 1]), ann.datasets.noisy_curve()
    with pytest.raises(ann.DivergenceError, match="learning rate 30") as caught:
        ann.train(net, data, loss=SQUARED, optimizer=ann.SGD(30), epochs=50, watch=weights)
    history = caught.value.history
    assert f"epoch {history.epochs}:" in str(caught.value)
    assert history.diverged
    assert np.isfinite(history.loss[:-1]).all()
    assert_array_equal(net.state, history.watched[-1])


@pytest.mark.parametrize("extras", [{"dropout": 0.5}, {"normalization": "batch"}])
def test_a_prediction_depends_on_its_own_row_alone(moons, extras):
    net, x = ann.MLP([2, 8, 2], **extras), ann.datasets.moons(600).x
    ann.train(net, moons[0], epochs=2)
    before = weights(net)
    assert_array_equal(net(x), net(x))
    for row in (0, 300, 599):
        assert_allclose(net(x[[row]])[0], net(x)[row], atol=1e-5)
    assert_array_equal(net.state, before)


def test_batch_normalisation_with_one_row_left_over():
    net, data = ann.MLP([2, 8, 2], normalization="batch"), ann.datasets.blobs(33)
    history = ann.train(net, data, batch_size=32, optimizer=ann.Adam(0.03), epochs=30)
    assert np.isfinite(history.loss).all()
    assert ann.accuracy(data.y, net.classify(data.x)) > 0.95


def test_seeds_decide_everything_and_global_state_nothing():
    data = ann.Dataset(np.random.default_rng(0).random((20, 16)), np.arange(20) % 2)
    original, optimizer = data.x.copy(), ann.Adam()

    def run(start, seed):
        net = ann.MLP([16, 8, 2], dropout=0.3, seed=start)
        augment = ann.Distort(shift=1, elastic=1)
        ann.train(net, data, optimizer=optimizer, batch_size=8, augment=augment, seed=seed)
        return net.theta.tolist()

    before = repr(np.random.get_state())  # noqa: NPY002
    assert run(1, 2) == run(1, 2)
    assert run(0, 2) != run(1, 2) != run(1, 3)
    assert repr(np.random.get_state()) == before  # noqa: NPY002
    assert_array_equal(data.x, original)


def test_pausing_run_epochs_changes_nothing(moons):
    paused, whole = (ann.MLP([2, 8, 2], dropout=0.2) for _ in range(2))
    epochs = ann.run_epochs(paused, moons[0], loss=ann.CrossEntropy(), optimizer=ann.Adam())
    losses = []
    for _ in range(3):
        losses.append(next(epochs))
        paused(moons[1].x)
    assert losses == ann.train(whole, moons[0], epochs=3, validation=moons[1]).loss
    assert_array_equal(paused.theta, whole.theta)


@pytest.mark.parametrize("validate", [False, True])
def test_restarts_keep_the_best_run(moons, validate):
    def build(seed):
        return ann.MLP([2, 3, 2], seed=seed)

    settings = {"epochs": 3, "validation": moons[1] if validate else None}
    nets = [build(seed) for seed in range(4)]
    runs = [ann.train(net, moons[0], **settings) for net in nets]
    best = np.argmin([(run.validation_loss if validate else run.loss)[-1] for run in runs])
    net, history = ann.train_with_restarts(build, moons[0], 4, **settings)
    assert history.loss == runs[best].loss
    assert_array_equal(net.theta, nets[best].theta)


def test_restarts_pass_over_runs_that_diverge_unless_all_do():
    def build(seed):
        net = ann.MLP([1, 1])
        net.theta[:] = [1e30, 0][seed]
        return net

    data = ann.datasets.noisy_curve()
    assert not ann.train_with_restarts(build, data, 2, loss=SQUARED)[1].diverged
    with pytest.raises(ann.DivergenceError):
        ann.train_with_restarts(build, data, 1, loss=SQUARED)


def test_ctrl_c_ends_all_the_restarts(moons):
    built = []

    def build(seed):
        built.append(seed)
        return ann.MLP([2, 2], seed=seed)

    ctrl_c = fail_at_batch(4, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        ann.train_with_restarts(build, moons[0], epochs=2, augment=ctrl_c)
    assert (built, caught.value.history.epochs) == ([0, 1], 2)
    assert caught.value.network.history is caught.value.history


def test_ctrl_c_in_one_fold_stops_the_loop_over_folds(moons):
    ctrl_c, nets, scores = fail_at_batch(9, KeyboardInterrupt), [], []
    with pytest.raises(KeyboardInterrupt):
        for learn, check in ann.k_fold(moons[0]):
            nets.append(ann.MLP([2, 2]))
            ann.train(nets[-1], learn, epochs=3, augment=ctrl_c, watch=weights)
            scores.append(ann.accuracy(check.y, nets[-1].classify(check.x)))
    assert (len(nets), len(scores), nets[-1].history.epochs) == (2, 1, 1)
    assert_array_equal(nets[-1].state, nets[-1].history.watched[0])


def test_x_and_y_may_be_given_apart(moons):
    apart, together = ann.MLP([2, 2]), ann.MLP([2, 2])
    assert ann.train(apart, *moons[0]).loss == ann.train(together, moons[0]).loss
