"""`train_table`: split, prepare, train and test, in the order that keeps the test honest."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count
from annlab.data.encoding import LabelEncoder
from annlab.data.scaling import Standardizer
from annlab.data.splitting import split
from annlab.data.tables import Table
from annlab.dataset import Dataset
from annlab.losses import CrossEntropy, MeanSquaredError
from annlab.metrics import accuracy, r2
from annlab.tabular.features import Feature, choose_feature
from annlab.tabular.given_tables import Source, as_table
from annlab.tabular.model import TableModel, encode
from annlab.tabular.recipe import fit_ensemble
from annlab.tabular.report import Report
from annlab.tabular.target_column import guess_task, read_target

TEST_SHARE = 0.2
MAX_INPUTS = 50_000_000  # Rows times inputs.


def train_table(
    source: Source,
    target: str,
    *,
    task: str | None = None,
    ignore: Iterable[str] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    seed: int = 0,
    progress: bool = True,
) -> Report:
    """Learn to predict the column `target` from the others, and test on a fifth of the rows.

    `source` is a CSV file's path, a DataFrame, or a dictionary of lists. `task` is "classification"
    or "regression", and is guessed if left out. `ignore` names columns to leave out. `text` and
    `numbers` name columns to use in that way, whatever they look like. Print the result to see how
    each column was read.

    >>> from annlab.tabular import train_table
    >>> report = train_table(ann.datasets.penguins_csv(), "species", ignore=["year"])
    >>> report.task, report.rows, report.test_score > 0.95, round(report.baseline_score, 1)
    ('classification', 344, True, 0.4)
    """
    require_count(seed, "The seed", least=0)
    table = as_table(source)
    column = table.column(target)
    task = task or guess_task(column)
    is_classes = task == "classification"
    y, rows, notes = read_target(column, task)
    shares = (1 - TEST_SHARE, TEST_SHARE)
    training, test = split(Dataset(rows, y[rows]), shares, stratify=is_classes, seed=seed)

    kinds = name_kinds(table, column.name, ignore=ignore, text=text, numbers=numbers)
    features, readings = choose_features(table, training.x, kinds)
    x = encode(features, table)
    if is_classes:
        labels = LabelEncoder(y[rows])
        data = Dataset(x[training.x], labels(training.y))
        fit = fit_ensemble(data, len(labels.classes), CrossEntropy(), seed, progress)
        model = TableModel(fit.network, features, column.name, labels.classes)
        guess = Counter(training.y.tolist()).most_common(1)[0][0]
    else:
        scale = Standardizer(training.y)
        data = Dataset(x[training.x], scale(training.y))
        fit = fit_ensemble(data, 1, MeanSquaredError(), seed, progress)
        guess = float(scale.centre)
        model = TableModel(fit.network, features, column.name, None, guess, float(scale.spread))

    score = accuracy if is_classes else r2
    predicted = model.answers(model.network(x[test.x]))
    return Report(
        model=model,
        columns=readings,
        notes=table.notes + notes,
        training_rows=training.x,
        test_rows=test.x,
        actual=test.y,
        predicted=predicted,
        histories=fit.histories,
        strength=fit.strength,
        baseline=guess,
        validation_score=score(training.y, model.answers(fit.held_out[None])),
        test_score=score(test.y, predicted),
        baseline_score=score(test.y, np.full(len(test), guess)),
    )


def name_kinds(table: Table, target: str, **options: Iterable[str]) -> dict[str, str]:
    """Return, for each column that the user named, the option that named it."""
    kinds = {target: "target"}
    for kind, names in options.items():
        for given in [names] if isinstance(names, str) else names:
            name = table.column(given).name
            if kinds.setdefault(name, kind) != kind:
                raise ValueError(f"{name!r} is given for both {kinds[name]} and {kind}. Keep one.")
    return kinds


def choose_features(
    table: Table, rows: Array, kinds: dict[str, str]
) -> tuple[list[Feature], dict[str, str]]:
    """Return the features, and for each column a phrase that says how it was read."""
    features, readings = [], {}
    for column in table.columns:
        kind = kinds.get(column.name)
        if kind == "target":
            continue
        try:
            choice = "as you asked" if kind == "ignore" else choose_feature(column, rows, kind)
        except ValueError as error:
            raise ValueError(f"{error} Or name this column under 'text' or 'ignore'.") from None
        if isinstance(choice, str):
            readings[column.name] = f"set aside: {choice}"
        else:
            features.append(choice)
            readings[column.name] = choice.describe()
    if not features:
        reasons = "".join(f" {name!r} was {reading}." for name, reading in readings.items())
        raise ValueError(
            f"No column is left to learn from.{reasons} "
            "Add one, or insist on one by naming it under 'numbers' or 'text'."
        )
    if len(table) * (width := sum(feature.width for feature in features)) > MAX_INPUTS:
        raise ValueError(
            f"{len(table):,} rows of {width:,} inputs are over the limit of {MAX_INPUTS:,} "
            "numbers. Use fewer rows, or ignore the columns with the most categories."
        )
    return features, readings
