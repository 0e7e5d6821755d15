"""pandas objects mean what they seem to."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann

BLOBS = ann.datasets.moons(60)
FRAME, Y = pd.DataFrame(BLOBS.x, columns=["a", "b"]), pd.Series(BLOBS.y)
SWAPPED = FRAME[["b", "a"]]


@pytest.fixture
def net():
    net = ann.MLP([2, 8, 2])
    ann.train(net, ann.split(ann.Dataset(FRAME, Y), (0.8, 0.2))[0], optimizer=ann.Adam(0.03))
    return net


def test_a_network_matches_columns_by_name_after_saving_too(net, tmp_path):
    net.save(tmp_path / "net.npz")
    for each in (net, net.copy(), ann.load(tmp_path / "net.npz")):
        for x in (SWAPPED, SWAPPED.assign(y=Y), ann.Dataset(SWAPPED, Y)[:].x):
            assert_array_equal(each(x), net(BLOBS.x))


def test_a_missing_column_is_named(net):
    with pytest.raises(ValueError, match="column 'b' is missing"):
        net(FRAME.rename(columns={"b": "B"}))


def test_validation_and_further_training_match_columns_by_name(net):
    runs = [
        ann.train(net.copy(), x, Y, validation=ann.Dataset(check, Y))
        for x, check in [(FRAME, FRAME), (SWAPPED, FRAME), (FRAME, SWAPPED)]
    ]
    assert_allclose([run.validation_loss for run in runs], [runs[0].validation_loss] * 3, 1e-5)


def test_columns_of_targets_are_matched_by_name():
    net, data = ann.MLP([2, 2]), ann.Dataset(FRAME, FRAME)
    history = ann.train(
        net, data, loss=ann.MeanSquaredError(), validation=ann.Dataset(FRAME, SWAPPED)
    )
    assert history.validation_loss[-1] == pytest.approx(ann.rmse(FRAME, net(FRAME)) ** 2)
    assert ann.rmse(FRAME, SWAPPED) == 0


@pytest.mark.parametrize("kind", [ann.Standardizer, ann.MinMaxScaler, ann.Whitener, ann.GapFiller])
def test_a_scaler_matches_columns_by_name(kind):
    assert_allclose(kind(FRAME)(SWAPPED), kind(BLOBS.x)(BLOBS.x), atol=1e-9)


def test_a_perceptron_matches_columns_by_name():
    perceptron = ann.Perceptron(2)
    perceptron.fit(FRAME, Y)
    assert_array_equal(perceptron(SWAPPED), perceptron(BLOBS.x))


@pytest.mark.parametrize("pair", [ann.Dataset, ann.accuracy, ann.rmse])
def test_the_same_rows_in_another_order_are_refused(pair):
    with pytest.raises(ValueError, match=r"y\.loc\[x\.index\]"):
        pair(Y, Y[::-1])


@pytest.mark.parametrize("dtype", [object, "string", "category"])
@pytest.mark.parametrize("pick", ["colour", ["colour"]])
def test_an_encoder_takes_a_column_in_either_form(dtype, pick):
    column = pd.DataFrame({"colour": ["red", "blue", "red"]}, dtype=dtype)[pick]
    assert ann.OneHotEncoder(column)(column).tolist() == [[0, 1], [1, 0], [0, 1]]
    assert ann.LabelEncoder(column)(column).tolist() == [1, 0, 1]


def test_encoders_refuse_two_columns_and_gaps():
    with pytest.raises(ValueError, match="one column at a time"):
        ann.OneHotEncoder(FRAME)
    with pytest.raises(ValueError, match="Row 1 is a gap"):
        ann.OneHotEncoder(pd.Series(["a", pd.NA], dtype="string"))


def test_each_kind_of_gap_is_filled():
    table = pd.DataFrame({
        "count": pd.array([1, pd.NA, 3], "Int64"),
        "flag": pd.array([True, pd.NA, False], "boolean"),
        "day": pd.to_datetime(["1970-01-01", None, "1970-01-03"]),
        "wait": pd.to_timedelta(["1s", None, "3s"]),
    })  # fmt: skip
    middle = [2, 0.5, 86_400, 2]
    assert ann.GapFiller(table)(table)[1].tolist() == middle
    assert [ann.GapFiller(table[[c]])(table[[c]])[1, 0] for c in table] == middle


def test_a_gap_among_labels_is_not_scored_as_a_mistake():
    with pytest.raises(ValueError, match=r"y\[1\] is a gap"):
        ann.accuracy(pd.Series(["a", None]), ["a", "a"])
