"""What training on a table found, in words, as data and as a picture."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from annlab._support.arrays import Array
from annlab.metrics import confusion_matrix, rmse
from annlab.tabular.model import TableModel
from annlab.training.history import History

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PRINTED_CLASSES = 10


@dataclass(repr=False, kw_only=True)
class Report:
    """The `model`, and how well it did. A score is the accuracy for classes, and R² otherwise.

    - `validation_score` comes from cross-validation on the training rows. Compare attempts by it.
    - `test_score` comes from rows that had no part in training. `baseline_score` is what always
      answering `baseline`, the commonest class or the mean, scores on them.
    - `training_rows` and `test_rows` count from 0. `actual` and `predicted` follow `test_rows`.
    - `columns` says how each column was read, and `histories` holds each network's curves.
    """

    model: TableModel
    columns: dict[str, str]
    notes: list[str]
    training_rows: Array
    test_rows: Array
    actual: Array
    predicted: Array
    histories: list[History]
    strength: float
    baseline: str | float
    validation_score: float
    test_score: float
    baseline_score: float

    @property
    def task(self) -> str:
        return self.model.task

    @property
    def rows(self) -> int:
        return len(self.training_rows) + len(self.test_rows)

    def as_dict(self) -> dict[str, Any]:
        """Return what `annlab train --json` prints."""
        names = ["task", "rows", "test_score", "baseline_score", "validation_score", "columns"]
        facts = {name: getattr(self, name) for name in [*names, "notes"]}
        return facts | {"target": self.model.target, "classes": self.model.classes}

    def plot(self, figure: Figure | None = None) -> Figure:
        """Draw the loss curves, and the test rows' confusion matrix or residuals."""
        from annlab.tabular import report_plots as plots

        figure, curves, mistakes = plots.two_panels(figure)
        plots.plot_curves(self.histories, curves)
        if classes := self.model.classes:
            counts = confusion_matrix(self.actual, self.predicted, classes)
            plots.plot_confusions(counts, classes, mistakes, len(classes) <= MAX_PRINTED_CLASSES)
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
            aligned([["column", "read as"], *map(list, self.columns.items())], str.ljust),
            self.score_lines(),
            self.mistake_lines(),
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)

    def score_lines(self) -> list[str]:
        is_classes = bool(self.model.classes)
        name, form = ("accuracy", ".1%") if is_classes else ("R squared", "z.3f")
        always = repr(self.baseline) if is_classes else f"the mean, {self.baseline:g}"
        rows = [
            ["", name],
            ["validation", f"{self.validation_score:{form}}"],
            ["test", f"{self.test_score:{form}}"],
            ["baseline", f"{self.baseline_score:{form}} (always {always})"],
        ]
        lines = aligned(rows, str.ljust)
        if self.test_score <= self.baseline_score:
            lines.append("The model did not beat the baseline. These columns may say too little.")
        return lines

    def mistake_lines(self) -> list[str]:
        classes = self.model.classes
        if not classes:
            return [f"Root mean squared error on the test: {rmse(self.actual, self.predicted):.4g}"]
        if len(classes) > MAX_PRINTED_CLASSES:
            return []
        counts = confusion_matrix(self.actual, self.predicted, classes).astype(str)
        names = [name[:15] for name in classes]
        rows = [["actual \\ predicted", *names], *np.column_stack([names, counts]).tolist()]
        return aligned(rows, str.rjust)


def aligned(rows: list[list[str]], justify: Any) -> list[str]:
    # A line break or a terminal's control code in a name must not disturb the table.
    rows = [[cell if cell.isprintable() else repr(cell) for cell in row] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(map(justify, row, widths)).rstrip() for row in rows]
