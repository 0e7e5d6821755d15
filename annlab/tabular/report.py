"""What training on a table found, in words, as data and as a picture."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from annlab._support.arrays import Array
from annlab.metrics import confusion_matrix, rmse
from annlab.tabular.model import TableModel
from annlab.tabular.wording import count, some
from annlab.training.history import History

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PRINTED_CLASSES = 10
MAX_PRINTED_COLUMNS = 60
RARE = 0.1  # A class is rare if the commonest has over ten times its rows.


@dataclass(repr=False, kw_only=True)
class Report:
    """The `model`, and how well it did. `metric` names the score: accuracy, AUC or R squared.

    - `validation_score` comes from cross-validation on the training rows. Compare attempts by it.
    - `test_score` comes from rows that had no part in training. On the same rows, `linear_score`
      is that of a model with no hidden layer, and `baseline_score` is that of always answering
      `baseline`, the commonest class or the mean.
    - `training_rows` and `test_rows` count from 0. `actual` and `predicted` follow `test_rows`.
    - `columns` says how each column was read, and `leaks` names any that gives the answer away.
    - `split` is "time" or "random", and `histories` holds each network's curves.
    """

    model: TableModel
    columns: dict[str, str]
    notes: list[str]
    leaks: list[str]
    split: str
    training_rows: Array
    test_rows: Array
    actual: Array
    predicted: Array
    histories: list[History]
    strength: float
    baseline: Any
    metric: str
    validation_score: float
    test_score: float
    linear_score: float
    baseline_score: float

    @property
    def task(self) -> str:
        return self.model.task

    @property
    def rows(self) -> int:
        return len(self.training_rows) + len(self.test_rows)

    def as_dict(self) -> dict[str, Any]:
        """Return what `annlab train --json` prints."""
        names = ["task", "rows", "metric", "test_score", "linear_score", "baseline_score"]
        names += ["validation_score", "split", "leaks", "columns"]
        return {name: getattr(self, name) for name in names} | {
            "notes": self.notes + self.findings(),
            "target": self.model.target,
            "classes": self.model.labels,
        }

    def plot(self, figure: Figure | None = None) -> Figure:
        """Draw the loss curves, and the test rows' confusion matrix or residuals."""
        from annlab.tabular import report_plots as plots

        figure, curves, mistakes = plots.two_panels(figure)
        plots.plot_curves(self.histories, curves)
        if labels := self.model.labels:
            is_numbered = len(labels) <= MAX_PRINTED_CLASSES
            plots.plot_confusions(self.confusions(), labels, mistakes, is_numbered)
        else:
            plots.plot_residuals(self.actual, self.predicted, self.model.target, mistakes)
        return figure

    def __repr__(self) -> str:
        classes = self.model.classes
        kind = f"classification, with {len(classes)} classes" if classes else "regression"
        sections = [
            [
                f"Predicting {self.model.target!r}: {kind}.",
                f"{self.rows:,} rows: {len(self.training_rows):,} for training and validation, "
                f"{len(self.test_rows):,} for the test.",
                *self.notes,
            ],
            self.column_lines(),
            self.score_lines(),
            self.findings(),
            self.mistake_lines(),
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)

    def column_lines(self) -> list[str]:
        rows = list(map(list, self.columns.items()))
        if len(rows) > MAX_PRINTED_COLUMNS:
            alike = defaultdict(list)
            for name, reading in self.columns.items():
                alike[re.sub(r" from [^;]*|[\d,]+ (?=wild)|, and filled.*", "", reading)].append(
                    name
                )
            rows = [
                [f"{some(names, 2)} ({len(names)} columns)", reading]
                if len(names) > 1
                else [names[0], self.columns[names[0]]]
                for reading, names in alike.items()
            ]
        return aligned([["column", "read as"], *rows], str.ljust)

    def score_lines(self) -> list[str]:
        form = ".1%" if self.metric == "accuracy" else "z.3f"
        always = repr(self.baseline) if self.model.classes else f"the mean, {self.baseline:g}"
        rows = [
            ["", self.metric],
            ["validation", f"{self.validation_score:{form}}"],
            ["test", f"{self.test_score:{form}}"],
            [
                "linear model",
                f"{self.linear_score:{form}} (on the test rows, with no hidden layer)",
            ],
            ["baseline", f"{self.baseline_score:{form}} (always {always})"],
        ]
        return aligned(rows, str.ljust)

    def findings(self) -> list[str]:
        """Return what the reader should know before believing the score."""
        lines = [
            f"{name!r} alone gives the answer away. If you will not know it when you predict, "
            "leave it out with --ignore."
            for name in self.leaks
        ]
        if self.metric == "AUC":
            lines.append(
                "One class has most of the rows, so accuracy would flatter any model. The AUC is "
                "how often a row of a class is ranked above a row outside it: 0.5 is guessing."
            )
        if self.test_score <= self.baseline_score:
            lines.append("On the test rows, the model did not beat the baseline.")
        elif self.test_score < self.linear_score - 0.01:
            lines.append("On the test rows, the linear model did better.")
        if self.metric == "R squared" and self.test_score < 0:
            lines.append("An R squared below 0 is worse than answering the test rows' own mean.")
        return lines + self.rare_class_lines()

    def rare_class_lines(self) -> list[str]:
        if not self.model.labels:
            return []
        counts = self.confusions()
        actual, found = counts.sum(axis=1), np.diag(counts)
        is_rare = actual < actual.max() * (1 if self.metric == "AUC" else RARE)
        return [
            f"Of {count(actual[k], 'test row')} of {self.model.labels[k]!r}, the model found "
            f"{found[k]}, with {count(counts[:, k].sum() - found[k], 'false alarm')}."
            for k in np.flatnonzero(is_rare & (actual > 0))[:MAX_PRINTED_CLASSES]
        ]

    def confusions(self) -> Array:
        place = {name: k for k, name in enumerate(self.model.classes or [])}
        actual, predicted = ([place[name] for name in y] for y in (self.actual, self.predicted))
        return confusion_matrix(actual, predicted, list(place.values()))

    def mistake_lines(self) -> list[str]:
        labels = self.model.labels
        if not labels:
            typical = np.median(np.abs(self.actual - self.predicted))
            return [
                f"Root mean squared error on the test: {rmse(self.actual, self.predicted):.4g}. "
                f"Half of the errors are below {typical:.4g}."
            ]
        if len(labels) > MAX_PRINTED_CLASSES:
            return []
        names, counts = [name[:15] for name in labels], self.confusions().astype(str)
        rows = [["actual \\ predicted", *names], *np.column_stack([names, counts]).tolist()]
        return aligned(rows, str.rjust)


def aligned(rows: list[list[str]], justify: Any) -> list[str]:
    # A line break or a terminal's control code in a name must not disturb the table.
    rows = [[cell if cell.isprintable() else repr(cell) for cell in row] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(map(justify, row, widths)).rstrip() for row in rows]
