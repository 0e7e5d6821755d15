from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.metrics import accuracy_score, r2_score

import annlab as ann
from annlab import tabular
from annlab.tabular import choosing, splits, train_table
from annlab.tabular.given_tables import as_table

PENGUINS = ann.datasets.penguins_csv()
N = 60
X = np.random.default_rng(0).normal(size=N)
SIGN = np.where(X > 0, "up", "down")


def test_classification_scores_agree_with_scikit_learn(species):
    y = as_table(PENGUINS).column("species").values[species.test_rows]
    predicted = species.model.predict(PENGUINS)[species.test_rows]
    assert species.test_score == approx(accuracy_score(y, predicted))
    assert species.test_score > 0.95
    assert species.baseline_score == approx(np.mean(y == "Adelie"))
    assert sorted([*species.training_rows, *species.test_rows]) == list(range(344))


def test_regression_scores_agree_with_scikit_learn(mass):
    y = as_table(PENGUINS).column("body_mass_g").values
    predicted = mass.model.predict(PENGUINS)[mass.test_rows]
    mean = np.full(len(predicted), y[mass.training_rows].mean())
    assert (mass.task, mass.rows) == ("regression", 342)
    assert mass.test_score == approx(r2_score(y[mass.test_rows], predicted), abs=1e-5)
    assert mass.test_score > 0.8
    assert mass.baseline_score == approx(r2_score(y[mass.test_rows], mean))
    assert "Left out 2 rows" in str(mass)


def test_a_small_table_sorted_by_class():
    x, y = load_iris(return_X_y=True)
    report = train_table(dict(zip("abcd", x.T, strict=True)) | {"y": y}, "y")
    assert np.unique(report.actual, return_counts=True)[1].tolist() == approx([10, 10, 10], abs=1)
    assert report.test_score > 0.9


def test_noise_is_not_reported_as_skill():
    noise = np.random.default_rng(1).normal(size=(21, 100))
    report = train_table(dict(enumerate(noise)), "0")
    assert max(report.validation_score, report.test_score) < 0.15


def test_the_test_rows_have_no_part_in_training(brief):
    first = train_table({"x": X, "c": SIGN, "y": X**2}, "y")
    x, c, y = X.copy(), SIGN.copy(), X**2
    x[first.test_rows], c[first.test_rows], y[first.test_rows] = (
        1000 + x[first.test_rows],
        "new",
        0.5,
    )
    x[first.test_rows[0]] = np.nan
    second = train_table({"x": x, "c": c, "y": y}, "y")
    assert second.model.features == first.model.features
    assert (second.model.scale, second.strength) == (first.model.scale, first.strength)
    np.testing.assert_array_equal(second.model.network.state, first.model.network.state)


def test_inputs_are_filled_marked_scaled_and_one_hot(brief):
    x = np.where(np.arange(N) % 7, 100 + X, np.nan)
    table = {"x": x, "c": SIGN, "y": X}
    report = train_table(table, "y")
    filled = np.where(np.isnan(x), np.nanmedian(x[report.training_rows]), x)
    seen = filled[report.training_rows]
    expected = [(filled - seen.mean()) / seen.std(), np.isnan(x), SIGN == "down", SIGN == "up"]
    assert report.model.inputs(table) == approx(np.column_stack(expected), abs=1e-5)


@pytest.mark.parametrize(
    ("y", "task"),
    [
        (SIGN, "classification"),
        (X > 0, "classification"),
        (np.arange(N) % 10, "classification"),
        (np.arange(N) % 11, "regression"),
        (np.arange(N) % 3 / 2, "regression"),
    ],
)
def test_the_task_is_guessed(brief, y, task):
    assert train_table({"x": X, "y": y}, "y").task == task


def test_the_task_can_be_set(brief):
    assert train_table({"x": X, "y": np.arange(N) % 3}, "y", task="regression").task == "regression"


def test_one_number_spelt_two_ways_is_one_class(brief):
    report = train_table({"x": X, "y": ["1", "1.0", "0", "NA"] * 15}, "y")
    assert (report.model.classes, report.rows) == (["0", "1"], 45)


def test_none_is_a_class_and_an_empty_cell_is_not(brief):
    report = train_table({"x": X, "y": ["None", "mild", ""] * 20}, "y")
    assert (report.model.classes, report.rows) == (["None", "mild"], 40)
    assert "Took 'None' for a class" in str(report)


def test_identifiers_and_useless_columns_are_set_aside(brief):
    shuffled = np.random.default_rng(0).permutation(N)
    aside = {
        "n": range(N),
        "PassengerId": shuffled,
        "name": [f"bird {i}" for i in range(N)],
        "same": [3] * N,
        "blank": [None] * N,
    }
    report = train_table(aside | {"paid": shuffled * 17, "x": X, "y": SIGN}, "y")
    assert [feature.name for feature in report.model.features] == ["paid", "x"]
    assert str(report).count("set aside: an identifier") == 3


def test_the_user_has_the_last_word_on_a_column(brief):
    table = {"day": range(N), "code": np.arange(N) % 3, "x": X, "y": SIGN}
    report = train_table(table, "y", numbers=["DAY"], text=["code"], ignore="x")
    assert [feature.width for feature in report.model.features] == [1, 3]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"x": X[:19], "y": SIGN[:19]}, {}, "at least 20"),
        ({"x": X, "y": [1] * N}, {}, "same in every row"),
        ({"x": X, "y": [f"bird {i}" for i in range(N)]}, {}, "60 different values"),
        ({"x": range(N), "y": X}, {}, "No column is left.*'x' was set aside"),
        ({"x": [*X[1:], "tall"], "y": X}, {}, "Line 61, column 'x'.*'ignore'"),
        ({"x": X, "y": SIGN}, {"task": "regression"}, "Line 2, column 'y'"),
        ({"x": X, "y": SIGN}, {"task": "sorting"}, "Choose from"),
        ({"x": X, "y": SIGN}, {"ignore": ["y"]}, "both target and ignore"),
        ({"x": X[1:], "y": SIGN}, {}, "lengths"),
        ({"x": 3, "y": SIGN}, {}, "needs a list"),
    ],
)
def test_bad_input_gets_a_message(table, options, message):
    with pytest.raises(ValueError, match=message):
        train_table(table, "y", **options)


def test_too_many_inputs_are_refused(monkeypatch):
    monkeypatch.setattr(choosing, "MAX_INPUTS", 2 * N - 1)
    with pytest.raises(ValueError, match="over the limit"):
        train_table({"c": SIGN, "y": X}, "y")


def test_ctrl_c_ends_the_whole_run(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(ann.CrossEntropy, "evaluate", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train_table({"x": X, "y": SIGN}, "y")


def test_the_plots_show_the_test_rows(species, mass):
    curves, confusions = species.plot(Figure()).axes
    assert len(curves.lines) == 2 * splits.FOLDS
    assert np.trace(confusions.images[0].get_array()) == approx(species.test_score * 69)
    residuals = mass.plot(Figure()).axes[1].collections[0].get_offsets()
    assert residuals.sum(axis=1).tolist() == approx(mass.actual.tolist())


def test_the_manuals_example_runs(brief, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "tables.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("matplotlib.pyplot.figure", Figure)
    exec(manual.split("```python")[1].split("```")[0], {})
    assert tabular.load_table_model("model.npz").target == "species"
