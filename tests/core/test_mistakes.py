"""Beginners' mistakes: each gets a message with its cause and cure, before any weight moves."""

import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import annlab as ann

X, Y = np.arange(8.0).reshape(4, 2), np.array([0, 1, 0, 1])
DATA, IMAGES = ann.Dataset(X, Y), ann.Dataset(np.ones((4, 1, 4, 4)), Y)


def spoilt(value):
    return np.where(X == 7, value, X)


def labelled(y):
    return ann.Dataset(X, y)


def refused(words):
    """Expect an error whose message has these words, in order, with anything at each `...`."""
    pattern = ".*".join(map(re.escape, words.split(" ... ")))
    return pytest.raises((ValueError, TypeError), match=pattern)


def mlp(*sizes, **settings):
    return ann.MLP(sizes, **settings)


def network(*layers):
    return ann.Network(layers)


IN_TRAINING = {
    "x[3, 1] is NaN ... GapFiller": {"data": ann.Dataset(spoilt(np.nan), Y)},
    "x[3, 1] is infinite": {"data": ann.Dataset(spoilt(np.inf), Y)},
    "too large for float32": {"data": ann.Dataset(spoilt(1e39), Y)},
    "y[2] is NaN": {"data": labelled([0, 1, np.nan, 1])},
    "must be numbers ... OneHotEncoder": {"data": ann.Dataset([["red", "1"]] * 4, Y)},
    "label -1 is out of range ... LabelEncoder": {"data": labelled([-1, 1, -1, 1])},
    "label 2 is out of range ... 0 to 1": {"data": labelled([1, 2, 1, 2])},
    "label 0.5 ... MeanSquaredError": {"data": labelled([0, 1, 0.5, 1])},
    "add up to 1 ... BinaryCrossEntropy": {"data": labelled(np.ones((4, 2)))},
    "3 classes ... 2 outputs": {"data": labelled(list("abca"))},
    "y[1] is None": {"data": labelled(["a", None, "b", "a"])},
    "needs 2 inputs ... gets 3": {"data": ann.Dataset(np.ones((4, 3)), Y)},
    "shape (4,) ... reshape(-1, 1)": {"data": ann.Dataset(Y, Y)},
    "x is empty": {"data": DATA[:0]},
    "ann.Flatten()": {"data": IMAGES},
    "tuple ... ann.Dataset(x, y)": {"data": (X, Y)},
    "validation data: x[3, 1] is NaN": {"validation": ann.Dataset(spoilt(np.nan), Y)},
    "'c' is not among": {"data": labelled(list("abab")), "validation": labelled(list("abcb"))},
    "Pass validation=": {"stop": ann.EarlyStopping()},
    "one output ... BinaryCrossEntropy": {"network": mlp(2, 1)},
    "Softmax() ... Remove that layer": {"network": network(ann.Dense(2, 2), ann.Softmax())},
    "Layer 1 ... needs 4 inputs ... gets 3": {"network": network(ann.Dense(2, 3), ann.Dense(4, 2))},
    "(channels, rows, columns) ... reshape": {"network": network(ann.Conv2D(1, 2, 3))},
    "needs 3 channels": {"network": network(ann.Conv2D(3, 2, 3)), "data": IMAGES},
    "window does not fit": {"network": network(ann.MaxPool2D(5)), "data": IMAGES},
    "End it with ann.Flatten()": {"network": network(ann.Conv2D(1, 2, 3)), "data": IMAGES},
    "(steps, 1) ... x[:, :, None]": {"network": network(ann.LSTM(1, 2))},
    "batch of one ... LayerNorm": {"network": mlp(2, 3, 2, normalization="batch"), "batch_size": 1},
    "batch of one ... larger batch_size": {
        "network": network(ann.Flatten(), ann.BatchNorm(16), ann.Dense(16, 2)),
        "data": IMAGES,
        "batch_size": 1,
    },
    "(4, 2) ... (4,) ... CrossEntropy": {"loss": ann.MeanSquaredError()},
    "from 0 to 1 ... holds 2": {
        "network": mlp(2, 1), "data": labelled(Y + 1), "loss": ann.BinaryCrossEntropy(),
    },
    "hinge loss needs labels": {"network": mlp(2, 1), "data": labelled(Y + 1), "loss": ann.Hinge()},
    "loss=ann.CrossEntropy(), with the brackets": {"loss": ann.CrossEntropy},
    "'adam' ... optimizer=ann.Adam(": {"optimizer": "adam"},
    "0.01 ... penalty=ann.L2(": {"penalty": 0.01},
    "EarlyStopping ... stop=ann.EarlyStopping(": {"stop": ann.EarlyStopping, "validation": DATA},
    "3 ... stop=ann.EarlyStopping(": {"stop": 3},
    "'cosine' ... schedule=ann.CosineDecay(": {"schedule": "cosine"},
    "Distort ... augment=ann.Distort(": {"augment": ann.Distort},
    "Distort needs images": {"augment": ann.Distort(shift=1)},
    "'accuracy' ... watch=": {"watch": "accuracy"},
    "learning rate has 3 values ... copies=3": {"optimizer": ann.SGD([1, 2, 3])},
    "penalty has 2 values ... copies=2": {"penalty": ann.L2([1, 2])},
    "epochs must be a whole number": {"epochs": 2.5},
    "batch_size must be a whole number": {"batch_size": 0},
}  # fmt: skip


@pytest.mark.parametrize("words", IN_TRAINING)
def test_in_training(words):
    arguments = {"network": mlp(2, 2), "data": DATA} | IN_TRAINING[words]
    before = arguments["network"].state.copy()
    with refused(words):
        ann.train(**arguments)
    assert_array_equal(arguments["network"].state, before)


def test_a_fault_in_the_training_data_is_not_blamed_on_the_validation_data():
    with pytest.raises(ValueError, match=r"^The label 2"):
        ann.train(mlp(2, 2), labelled(Y + 1), validation=labelled(Y + 1))


ELSEWHERE = {
    "one-hot rows with argmax": lambda: ann.accuracy(np.eye(3), np.eye(3)[::-1]),
    "'some/folder' ... reads no folder": lambda: ann.datasets.mnist("some/folder"),
    "'digits' ... reads no folder": lambda: ann.datasets.small_mnist("digits"),
    "Name each setting ... loss=": lambda: ann.train(mlp(2, 2), DATA, ann.Hinge()),
    "padding ... 'full'": lambda: ann.Conv2D(1, 1, 3, padding="full"),
    "nothing but padding": lambda: ann.MaxPool2D(2, padding=2),
    "ann.Chain(net.layers)": lambda: network(mlp(2, 2)),
    "same number of rows": lambda: ann.Dataset(X, Y[:3]),
    "rows differ in length": lambda: ann.Dataset([[1, 2], [3]], [0, 1]),
    "[784, 128, 10] ... 784": lambda: ann.MLP(784),
    "'ReLu' ... relu": lambda: ann.MLP([2, 2], "ReLu"),
    "'xavier' ... glorot": lambda: mlp(2, 2, initializer="xavier"),
    "units must be a whole number": lambda: mlp(2, 0, 2),
    "dropout rate ... less than 1": lambda: mlp(2, 2, 2, dropout=50),
    "3 seeds ... copies=3": lambda: mlp(2, 2, seed=[1, 2, 3]),
    "not a layer ... brackets": lambda: network(ann.ReLU),
    "in use already": lambda: ann.Network([ann.ReLU()] * 2),
    "cannot be part of a stack": lambda: ann.Network([ann.LSTM(1, 2)], copies=2),
    "For one example, use x.reshape(1, -1)": lambda: mlp(2, 2)([1, 2]),
    "x[300, 0] is NaN": lambda: mlp(1, 2)([[0]] * 300 + [[np.nan]]),
    "Perceptron ... ann.MLP": lambda: ann.train(ann.Perceptron(2), DATA),
    "build ... lambda seed:": lambda: ann.train_with_restarts(mlp(2, 2), DATA),
    "learning rate must be at least 0": lambda: ann.SGD(-0.1),
    "beta ... less than 1": lambda: ann.Momentum(0.1, 1),
    "warmup ... less than 5": lambda: ann.CosineDecay(5, warmup=5),
    "2 weights ... (3,)": lambda: ann.Neuron([1, 2])([1, 2, 3]),
    "labels are 0 and 1 ... -1": lambda: ann.Perceptron(2).fit(X, 2 * Y - 1),
    "one label for each example ... classify": lambda: ann.accuracy(Y, X / 3),
    "(4,) ... (3,)": lambda: ann.accuracy(Y, Y[:3]),
    "one label for each example ... float64": lambda: ann.accuracy(Y, Y / 3),
    "The right answers come first": lambda: ann.accuracy(Y / 3, Y),
    "y[1] is NaN": lambda: ann.accuracy([0, np.nan], [0, 1]),
    "text and the other numbers": lambda: ann.accuracy(list("abab"), Y),
    "[0, 1, 2] ... positive=": lambda: ann.f1([0, 1, 2], [0, 1, 2]),
    "['spam'] ... positive=": lambda: ann.recall(["spam"], ["spam"]),
    "['ham', 'spam'] ... positive=": lambda: ann.recall(["spam"], ["ham"], positive="Spam"),
    "one prediction for each target": lambda: ann.rmse(Y, X),
    "add up to 1": lambda: ann.split(DATA, (80, 20)),
    "(0.8, 0.2)": lambda: ann.split(DATA, 0.2),
    "positive and add up to 1": lambda: ann.split(DATA, ()),
    "too few": lambda: ann.k_fold(DATA, 5),
    "ndarray ... ann.Dataset(x, y)": lambda: ann.split(X),
    "same columns": lambda: ann.Standardizer(X)(X.T),
    "(2,) ... (1,) ... same columns": lambda: ann.Standardizer(X).inverse(X[:, :1]),
    "Column 1 holds nothing but gaps": lambda: ann.GapFiller([[1, np.nan]]),
    "NaN ... GapFiller": lambda: ann.Whitener(spoilt(np.nan)),
    "one column at a time": lambda: ann.OneHotEncoder(X),
    "one column at a time, such as": lambda: ann.OneHotEncoder(list(X)),
    "'emu' is not among": lambda: ann.LabelEncoder(["cat"])(["emu"]),
    "one piece of text": lambda: ann.MultiHotEncoder(["comedy"]),
    "mix text and numbers": lambda: ann.LabelEncoder(["a", 1]),
    "float32 ... float64": lambda: ann.numerical_gradient(lambda: 0, mlp(2, 2).theta),
}


@pytest.mark.parametrize("words", ELSEWHERE)
def test_elsewhere(words):
    with refused(words):
        ELSEWHERE[words]()
