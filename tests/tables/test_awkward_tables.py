"""Tables as people really have them are read rightly, and scored honestly. The data is made up."""

import io
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score

import annlab as ann
from annlab.data import sheets
from annlab.tabular import load_table_model, train_table
from annlab.tabular import model as models
from annlab.tabular.predictions import write_predictions
from annlab.tabular.scoring import auc

N = 400
A, B, NOISE = np.random.default_rng(0).normal(size=(3, N)).round(3)
RENT = np.random.default_rng(1).integers(300, 3000, N)
SIGN = np.where(A > 0, "yes", "no")
DAYS = pd.date_range("2020-01-01", periods=N)


@pytest.fixture
def saved(tmp_path):
    def save(columns, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        if isinstance(columns, str):
            path.write_text(columns, encoding="utf-8")
        else:
            pd.DataFrame(columns).to_csv(path, index=False, **options)
        return path

    return save


def reopened(model, tmp_path):
    model.save(tmp_path / "model.npz")
    return load_table_model(tmp_path / "model.npz")


def test_the_model_keeps_how_its_numbers_were_written(saved, tmp_path):
    german = {"rent": [f"{n:,}".replace(",", ".") for n in RENT], "qm": RENT // 15}
    model = reopened(train_table(saved(german, sep=";"), "qm").model, tmp_path)
    for new in [saved("rent\trooms\n2.100\t3"), {"rent": ["2.100"]}, {"rent": [2100.0]}]:
        assert model.predict(new) == approx([140], abs=3)


def test_new_cells_that_contradict_the_model_get_a_message(saved, brief):
    model = train_table({"rent": RENT / 10, "y": A}, "y").model
    new = saved("rent;x\n2.100;1\n700;1")
    with pytest.raises(ValueError, match="could mean"):
        model.predict(new)
    assert model.predict(new, decimal=".") == approx(model.predict({"rent": [2.1, 700]}))


@pytest.mark.parametrize(
    ("then", "now", "message"),
    [
        ("{}", ["50", "50%"], "Line 3.*has the unit %, but in training the column had no unit"),
        ("{}%", [50], "has no unit, but in training the column had the unit %"),
        ("${}", ["¥50"], r"has the unit ¥, but in training the column had the unit \$"),
        ("{} kg", ["50 lb"], "has the unit lb, but in training the column had the unit kg"),
    ],
)
def test_a_change_of_unit_is_named(then, now, message, brief, tmp_path):
    model = train_table({"x": [then.format(n) for n in RENT // 30], "y": A}, "y").model
    with pytest.raises(ValueError, match=message):
        reopened(model, tmp_path).predict({"x": now})


CODES = np.random.default_rng(2).integers(1000, 99999, 20)
WHICH = RENT % 20
SHUFFLED_DAYS = DAYS[RENT % N]
LEARNABLE = {
    "units": ([f"{70 + 10 * a:.1f} kg" for a in A], A),
    "postcodes": ([f"{code:05}" for code in CODES[WHICH]], B[WHICH]),
    "postcodes that pandas has read": (CODES[WHICH], B[WHICH]),
    "short codes": ([f"{code:03}" for code in WHICH], B[WHICH]),
    "dates": (SHUFFLED_DAYS.strftime("%Y-%m-%d"), RENT % N / 100),
    "weekends": (SHUFFLED_DAYS.strftime("%d/%m/%Y"), 3 * (SHUFFLED_DAYS.day_of_week > 4)),
    "seasons": (SHUFFLED_DAYS.strftime("%b %d, %Y"), np.sin(SHUFFLED_DAYS.day_of_year / 29)),
    "times of day": ([f"{n % 24}:{n % 60:02}" for n in RENT], np.cos(RENT % 24 / 3.8)),
    "wild values": (
        np.where(np.arange(N) % 100, 5e4 + 1e4 * A, 99999999),
        A * (np.arange(N) % 100 > 0),
    ),
    "a long tail": (np.exp(3 * A), A),
    "a top category": (np.array(["0", "1", "2", "3+"])[WHICH % 4], B[WHICH % 4] * 3),
}


@pytest.mark.parametrize("name", LEARNABLE)
def test_a_column_becomes_useful_inputs_whatever_it_is_called(name, tmp_path):
    cells, y = LEARNABLE[name]
    table = {"quality_index": cells, "y": np.asarray(y) + NOISE / 20}
    report = train_table(table, "y")
    assert report.test_score > 0.9
    assert reopened(report.model, tmp_path).predict(table)[report.test_rows] == approx(
        report.predicted, abs=1e-4
    )


def test_rounded_measurements_are_not_taken_for_codes(species):
    assert species.columns["body_mass_g"].startswith("numbers from")


def test_dates_that_could_be_read_two_ways_get_a_message(brief):
    with pytest.raises(ValueError, match="'01/02/2020' may have the day or the month first"):
        train_table({"d": [f"01/{n % 9 + 2:02}/2020" for n in range(N)], "y": A}, "y")
    model = train_table({"d": SHUFFLED_DAYS.strftime("%d/%m/%Y"), "y": A}, "y").model
    assert model.inputs({"d": ["01/02/2020"]}) == approx(model.inputs({"d": ["2020-02-01"]}))


def test_messages_become_word_counts(saved, tmp_path):
    rng, common = np.random.default_rng(0), ["see", "you", "at", "the", "now", "call", "me", "ok"]
    cues = {"yes": ["WIN", "prize!", "free"], "no": ["lunch", "Mum", "later?"]}
    texts = [" ".join([*rng.choice(common, 6), rng.choice(cues[sign])]) for sign in SIGN]
    report = train_table(saved({"y": SIGN, "text": texts}, sep="\t", header=False), 1)
    assert report.test_score > 0.95 and "free text" in report.columns["2"]
    model = reopened(report.model, tmp_path)
    assert model.predict(saved("Win a prize now\nlunch with mum\n")).tolist() == ["yes", "no"]


def test_a_heavy_tailed_target_is_never_predicted_below_zero():
    table = {"a": A, "b": B, "claim": np.exp(6 + 1.5 * A + 0.5 * B + 0.3 * NOISE)}
    predicted = train_table(table, "claim").model.predict(table)
    assert predicted.min() > 0
    assert np.median(np.abs(np.log(predicted / table["claim"]))) < 0.3
    assert predicted.mean() == approx(table["claim"].mean(), rel=0.15)


def test_a_few_wild_targets_do_not_spoil_the_rest():
    y = np.where(np.arange(N) % 150, 10 * A, 99999999)
    report = train_table({"a": A, "y": y}, "y")
    assert np.median(np.abs(report.predicted - report.actual)) < 2


@pytest.mark.parametrize("serial", [{}, {"id": np.arange(600)}, {"id": np.arange(600) ** 2}])
def test_copies_of_a_row_stay_on_one_side(serial):
    rng = np.random.default_rng(3)
    twin = rng.permutation(600) % 200
    x, y = rng.normal(size=(200, 8))[twin], rng.choice(["yes", "no"], 200)[twin]
    report = train_table(dict(zip("abcdefgh", x.T, strict=True)) | serial | {"y": y}, "y")
    assert set(twin[report.training_rows]).isdisjoint(twin[report.test_rows])
    assert max(report.test_score, report.validation_score) < 0.7
    assert "Found 400 rows with the same inputs" in str(report)


WALK = np.cumsum(A)


@pytest.mark.parametrize(
    ("table", "latest"),
    [
        ({"date": DAYS.strftime("%d.%m.%Y"), "b": B, "y": A}, range(320, N)),
        ({"date": DAYS[::-1], "b": B, "y": A}, range(80)),
        ({"year": 1700 + np.arange(N), "y": A}, range(320, N)),
        ({"date": np.tile(DAYS[:200], 2), "b": B, "y": A}, [*range(160, 200), *range(360, N)]),
        ({"step": range(N), "b": np.cumsum(B), "y": WALK}, range(320, N)),
        (pd.DataFrame({"b": B, "y": A}, DAYS), range(320, N)),
    ],
)
def test_rows_in_time_order_are_tested_on_the_latest(table, latest, brief):
    report = train_table(table, "y")
    assert sorted(report.test_rows) == list(latest)
    assert "the test is the latest rows" in str(report)
    assert train_table(table, "y", split="random").split == "random"


def test_rows_sorted_by_an_input_are_not_a_time_series(brief):
    assert train_table({"x": np.sort(A), "y": np.sin(3 * np.sort(A))}, "y").split == "random"


@pytest.mark.parametrize(
    ("leak", "y"),
    [
        (np.where(SIGN == "yes", np.where(RENT % 2, "price", "moved"), ""), SIGN),
        (np.where(SIGN == "yes", NOISE, np.nan), SIGN),
        (np.where(SIGN == "yes", SHUFFLED_DAYS.strftime("%Y-%m-%d"), ""), SIGN),
        (1.2 * RENT, RENT),
    ],
)
def test_a_column_that_gives_the_answer_away_is_named(leak, y, brief):
    honest = {"b": B, "good": (A if y is SIGN else RENT / 800) + NOISE / 4, "y": y}
    report = train_table(honest | {"after": leak}, "y")
    assert report.leaks == ["after"] and "'after' alone gives the answer away" in str(report)


def test_a_rare_class_is_scored_by_how_well_it_is_ranked():
    a, b = np.random.default_rng(4).normal(size=(2, 2000))
    table = {"a": a, "y": np.where(a + b / 2 > 2.4, "fraud", "ok")}
    report = train_table(table, "y")
    chances = report.model.probabilities(table)[report.test_rows, 0]
    assert report.test_score == approx(roc_auc_score(report.actual == "fraud", chances))
    assert (report.metric, report.baseline_score) == ("AUC", 0.5) and report.test_score > 0.9
    assert "test rows of 'fraud', the model found" in str(report)
    assert "did not beat" not in str(report)


def test_auc_counts_a_tie_as_half():
    assert auc(A > 0, (A + B).round()) == approx(roc_auc_score(A > 0, (A + B).round()))


@pytest.mark.parametrize(
    ("y", "rival"),
    [(A + B**2, LinearRegression()), (A + B**2 + NOISE > 1, LogisticRegression())],
)
def test_the_linear_model_is_as_good_as_scikit_learns(y, rival):
    report, x = train_table({"a": A, "b": B, "y": y}, "y"), np.column_stack([A, B])
    rival.fit(x[report.training_rows], y[report.training_rows])
    expected = rival.score(x[report.test_rows], y[report.test_rows])
    assert report.linear_score == approx(expected, abs=0.04)
    assert report.test_score > report.linear_score


@pytest.mark.parametrize(
    ("typed", "classes"),
    [
        (["007", "010", "042"], ["007", "010", "042"]),
        (["1.1", "1.10", "1.2"], ["1.1", "1.10", "1.2"]),
        (["Yes", "Yes", "yes.", "ＹＥＳ", "no"], ["no", "Yes"]),
        (["1", "2", "3", "4", "5+", "1", "2", "3"], ["1", "2", "3", "4", "5+"]),
        (["2", "10", "1.0"], [1, 2, 10]),
        (["TRUE", "FALSE"], [False, True]),
    ],
)
def test_labels_come_back_as_they_were_typed(typed, classes, saved, brief, tmp_path):
    report = train_table(saved({"a": A, "y": np.resize(typed, N)}), "y")
    model = reopened(report.model, tmp_path)
    assert [(type(c), c) for c in model.classes] == [(type(c), c) for c in classes]
    assert set(model.labels) <= set(typed)


def test_labels_that_differ_in_case_can_be_kept_apart(brief):
    table = {"a": A, "y": np.resize(["AA", "Aa", "aa"], N)}
    assert train_table(table, "y", text="y").model.classes == ["AA", "Aa", "aa"]


@pytest.mark.parametrize("y", [A > 0, 3 * (A > 0), 0.5 + (A > 0), (3 * (A > 0)).astype(str)])
def test_answers_are_of_the_targets_own_type(y):
    frame = pd.DataFrame({"a": A, "y": y})
    assert (train_table(frame, "y").model.predict(frame) == frame.y).mean() > 0.95


@pytest.mark.parametrize("target", ["y", "member", "rooms"])
def test_a_path_a_frame_and_a_dictionary_give_one_model(target, saved, brief):
    columns = {
        "member": np.where(A > 0, "TRUE", "FALSE"),
        "rooms": np.where(RENT % 9, (RENT % 4).astype(str), "NA"),
        "zip": [f"{code:05}" for code in CODES[WHICH]],
        "region": np.array(["EU", "NA", "asia"])[RENT % 3],
        "day": SHUFFLED_DAYS,
        "price": [f"${n:,}" for n in RENT],
        "y": B,
    }
    path = saved(columns)
    frame = pd.read_csv(path, parse_dates=["day"])
    frame.to_excel(path.with_suffix(".xlsx"), index=False)
    sources = [path, frame, frame.to_dict("list"), path.with_suffix(".xlsx")]
    first, *others = (train_table(source, target).model for source in sources)
    for model in others:
        np.testing.assert_array_equal(model.network.state, first.network.state)
        for source in sources:
            assert model.predict(source).tolist() == first.predict(path).tolist()


def test_python_warns_where_the_command_does(brief):
    model = train_table({"c": SIGN, "y": A}, "y").model
    with pytest.warns(UserWarning, match="does not know, first 'maybe' on line 3"):
        model.predict({"c": ["YES", "maybe"]})


def test_an_empty_row_gets_an_answer_too(species, saved):
    header, row, *_ = ann.datasets.penguins_csv().read_text(encoding="utf-8").splitlines()
    empty = "," * header.count(",")
    assert len(species.model.predict(saved(f"{header}\n{row}\n{empty}\n\n{row}\n{empty}\n"))) == 3


def test_columns_with_no_header_are_matched_by_place(saved):
    path = saved({"y": SIGN, "a": A, "b": B}, header=False)
    model, frame = train_table(path, 1).model, pd.read_csv(path, header=None)
    without = saved({"a": A, "b": B}, header=False, sep=" ")
    for source in [path, without, frame, frame.drop(columns=0)]:
        assert np.mean(model.predict(source) == SIGN) > 0.95
    with pytest.raises(ValueError, match="has 1 columns"):
        model.predict(frame[[1]])
    with pytest.raises(ValueError, match="give a number from 1 to 3"):
        train_table(path, "species")


def test_prediction_needs_no_more_memory_for_more_rows(saved, brief, monkeypatch, tmp_path):
    monkeypatch.setattr(models, "INPUTS_AT_A_TIME", 1)
    table = pd.DataFrame({name: [f"k{n % 90}" for n in RENT] for name in "abcde"} | {"y": SIGN})
    model, peaks = train_table(table, "y").model, []
    for copies in (5, 50):
        path = saved(pd.concat([table] * copies))
        with (tmp_path / "out").open("wb") as output:
            tracemalloc.start()
            write_predictions(model, path, output, None)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
    written = pd.read_csv(io.BytesIO((tmp_path / "out").read_bytes()))
    assert written.predicted_y.tolist() == model.predict(table).tolist() * 50


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(sheets.MAX_BYTES + 1)
    monkeypatch.setattr("pathlib.Path.read_bytes", None)
    with pytest.raises(ValueError, match="over the limit of 200 MB"):
        train_table(tmp_path / "huge.csv", "y")


def test_digits_in_a_long_file_with_no_header(saved):
    digits, _ = ann.datasets.small_mnist()
    pixels = pd.DataFrame((255 * digits.x[:1000]).round().astype(int))
    pixels.insert(0, "label", digits.y[:1000])
    report = train_table(saved(pixels, header=False), 1)
    assert report.test_score > 0.83 and len(str(report).splitlines()) < 40


def test_a_last_new_row_is_a_total_only_if_its_label_is_no_category(saved, brief):
    model = train_table({"grade": np.resize(["Good", "Average"], N), "a": A, "y": B}, "y").model
    assert len(model.predict(saved("grade,a\nGood,1\nAverage,2\n"))) == 2
    assert len(model.predict(saved("grade,a\nGood,1\nGood,2\nTotal,3\n"))) == 2
