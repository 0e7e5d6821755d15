"""A network knows how to read its own outputs, whatever its last layer and loss."""

import numpy as np
import pytest

import annlab as ann

X = np.array([[-1.0], [-0.8], [0.7], [1.0]])
SQUARED = ann.MeanSquaredError()


def taught(net, y, loss, x=X):
    ann.train(net, x, y, loss=loss, optimizer=ann.Adam(0.05), epochs=150)
    return net


def answers(net, tmp_path, x=X):
    net.save(tmp_path / "net.npz")
    assert ann.load(tmp_path / "net.npz").classify(x).tolist() == net.classify(x).tolist()
    return net.classify(x).tolist()


@pytest.mark.parametrize("last", [ann.Linear, ann.Sigmoid, ann.Tanh, ann.Softplus])
@pytest.mark.parametrize("loss", [SQUARED, ann.MeanAbsoluteError()])
@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True)])
def test_one_output_trained_as_a_quantity(last, loss, labels, tmp_path):
    y = np.repeat(labels, 2).tolist()
    assert answers(taught(ann.Network([ann.Dense(1, 1), last()]), y, loss), tmp_path) == y


def test_the_cut_is_half_way_between_the_labels(tmp_path):
    net = ann.MLP([1, 1])
    ann.train(net, [[-1], [1]], [3, 7], loss=SQUARED, optimizer=ann.SGD(0.5))
    assert answers(net, tmp_path, [[-0.1], [0.1]]) == [3, 7]


def test_a_sigmoid_is_cut_at_a_half_without_any_call_of_train():
    net = ann.Network([ann.Dense(1, 1), ann.Chain([ann.Sigmoid(), ann.Dropout()])])
    net.theta = [1, 0]
    assert net.classify(X).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("last", [ann.ReLU, ann.Softplus, ann.Step, ann.Sigmoid, ann.Softmax])
@pytest.mark.parametrize("loss", [ann.CrossEntropy(), ann.BinaryCrossEntropy(), ann.Hinge()])
@pytest.mark.parametrize("wrap", [lambda layer: layer, lambda layer: ann.Chain([layer])])
def test_a_last_layer_that_limits_the_logits_is_refused(last, loss, wrap):
    net = ann.Network([ann.Dense(1, 2), wrap(last()), ann.Dropout(0.1)])
    with pytest.raises(ValueError, match=rf"ends with {last.__name__}.*Remove"):
        ann.train(net, X, [0, 0, 1, 1], loss=loss)


@pytest.mark.parametrize("first", [(-1, 1), (0, 1), ("no", "yes")])
@pytest.mark.parametrize("second", [(-1, 1), (0, 1), ("cold", "hot")])
def test_it_answers_in_the_latest_labels(first, second, tmp_path):
    net = taught(ann.MLP([1, 1]), np.repeat(first, 2), ann.Hinge())
    y = np.repeat(second, 2).tolist()
    assert answers(taught(net, y, ann.Hinge()), tmp_path) == y


def test_a_batch_that_lacks_a_class_does_not_change_the_labels():
    net = taught(ann.MLP([1, 1]), [-1, -1, 1, 1], ann.Hinge())
    ann.train(net, X[2:], [1, 1], loss=ann.Hinge(), epochs=1)
    assert net.classify(X).tolist() == [-1, -1, 1, 1]


def test_a_refused_call_does_not_change_the_labels():
    net = taught(ann.MLP([1, 2]), list("aabb"), ann.CrossEntropy())
    with pytest.raises(ValueError, match="batch_size"):
        ann.train(net, X, list("ccdd"), batch_size=0)
    assert net.classes == ["a", "b"]


def test_several_labels_at_once(tmp_path):
    y = [[1, 0, 1], [1, 0, 1], [0, 1, 1], [0, 1, 1]]
    assert answers(taught(ann.MLP([1, 3]), y, ann.BinaryCrossEntropy()), tmp_path) == y


def test_one_hot_targets_under_squared_error(tmp_path):
    net = taught(ann.MLP([1, 2]), ann.one_hot([1, 1, 0, 0], 2), SQUARED)
    assert answers(net, tmp_path) == [1, 1, 0, 0]


def test_a_quantity_has_no_classes():
    with pytest.raises(ValueError, match=r"a quantity.*net\(x\)"):
        taught(ann.MLP([1, 1]), [1.5, 2.2, 8.1, 9.9], SQUARED).classify(X)


def test_names_that_the_user_gives_outlast_training_and_saving(tmp_path):
    net = ann.MLP([1, 2])
    net.classes = ["low", "high"]
    taught(net, [0, 0, 1, 1], ann.CrossEntropy())
    assert answers(net, tmp_path) == ["low", "low", "high", "high"]
