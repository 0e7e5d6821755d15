"""`train_table`: split, prepare, train and test, in the order that keeps the test honest."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import require_count
from annlab.dataset import Dataset
from annlab.losses import CrossEntropy, MeanSquaredError
from annlab.tabular.choosing import judge_columns, learn_features
from annlab.tabular.given_tables import Source, as_table, is_given_as_text
from annlab.tabular.leaks import find_leaks
from annlab.tabular.model import TableModel, encode
from annlab.tabular.recipe import Recipe
from annlab.tabular.report import Report
from annlab.tabular.scales import Scale
from annlab.tabular.scoring import choose_metric, score
from annlab.tabular.splits import split_rows
from annlab.tabular.surprises import Surprises
from annlab.tabular.target_column import own_values, read_target

MOST_WILD_TARGETS = 0.02


def train_table(
    source: Source,
    target: str | int,
    *,
    task: str | None = None,
    ignore: Iterable[str] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    split: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Report:
    """Learn to predict the column `target` from the others, and test on a fifth of the rows.

    `source` is the path of a CSV or .xlsx file, a DataFrame, or a dictionary of lists. `ignore`
    names columns to leave out. `text` and `numbers` name columns to use in that way, whatever they
    look like. The rest is worked out if it is not given: `task` ("classification" or "regression"),
    `split` ("time" or "random"), whether there is a `header`, and the `decimal` mark. Print the
    result to see what was decided.

    >>> from annlab.tabular import train_table
    >>> report = train_table(ann.datasets.penguins_csv(), "species", ignore=["year"])
    >>> report.task, report.rows, report.test_score > 0.95, round(report.baseline_score, 1)
    ('classification', 344, True, 0.4)
    """
    require_count(seed, "The seed", least=0)
    table = as_table(source, header, decimal)
    column, text = table.column(target), [text] if isinstance(text, str | int) else list(text)
    goal = read_target(column, task, as_typed=column in map(table.column, text))
    uses = judge_columns(table, column.name, ignore=ignore, text=text, numbers=numbers)
    parts = split_rows(uses, goal, split, seed)
    features, readings = learn_features(uses, parts.training)
    x = encode(features, table, Surprises())
    leaks = find_leaks(features, x, goal, parts.originals)
    x, x_test = x[parts.training], x[parts.test]
    y, y_test = goal.y[parts.training], goal.y[parts.test]

    settings: dict[str, Any] = {"numbered": None if table.has_header else table.names}
    if labels := goal.labels:
        classes = labels if is_given_as_text(source, column.name) else own_values(labels)
        settings |= {"classes": classes, "labels": labels}
        recipe = Recipe(Dataset(x, y), parts.folds, len(labels), CrossEntropy(), seed, progress)
        guess = np.bincount(y, minlength=len(labels)) / len(y)
    else:
        scale = Scale.learn(y, MOST_WILD_TARGETS)
        settings |= {"scale": scale, "least": 0 if y.min() >= 0 else None}
        if done := scale.describe(y):
            goal.notes.append(f"The target: {done[2:]} in training.")
        recipe = Recipe(Dataset(x, scale(y)), parts.folds, 1, MeanSquaredError(), seed, progress)
        guess = y.mean()
    fit = recipe.ensemble()
    model = TableModel(fit.network, features, column.name, **settings)
    linear = TableModel(recipe.linear_model(), features, column.name, **settings)
    if model.scale.knee:
        allow_for_tail(model, y, fit.held_out)
        allow_for_tail(linear, y, linear.network(x)[0])

    metric, estimates = choose_metric(goal, parts.test), model.estimates(model.network(x_test))
    always = np.array([guess] * len(y_test))
    return Report(
        model=model,
        columns=readings,
        notes=table.notes + goal.notes + parts.notes,
        leaks=leaks,
        split="time" if parts.is_by_time else "random",
        training_rows=parts.training,
        test_rows=parts.test,
        actual=model.classes_at(y_test) if labels else y_test,
        predicted=model.answers(estimates),
        histories=fit.histories,
        strength=fit.strength,
        baseline=model.answers(always).tolist()[0],
        metric=metric,
        validation_score=score(metric, y, model.estimates(fit.held_out[None])),
        test_score=score(metric, y_test, estimates),
        linear_score=score(metric, y_test, linear.estimates(linear.network(x_test))),
        baseline_score=score(metric, y_test, always),
    )


def allow_for_tail(model: TableModel, y: Array, outputs: Array) -> None:
    """A network that learns logarithms finds the typical value. Raise that to the mean."""
    usual = ~model.scale.is_wild(y)
    model.least = min(float(y[usual].min()) * k for k in (0.5, 2))
    model.most = 2 * float(y[usual].max())
    typical = model.estimates(outputs[None])[usual]
    model.factor = float(np.clip(y[usual].sum() / max(typical.sum(), 1e-300), 0.5, 10))
