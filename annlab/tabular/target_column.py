"""The column to be predicted: whether it holds classes or quantities, and which rows have one."""

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import look_up
from annlab.data.numerals import is_gap
from annlab.data.tables import Column
from annlab.tabular.features import count, some

TASKS = ("classification", "regression")
MIN_ROWS = 20
MAX_CLASSES = 100
FEW_VALUES = 10  # Whole numbers with no more different values than this are taken for classes.


def guess_task(column: Column) -> str:
    if not column.is_numeric:
        return "classification"
    values = np.unique(column.values[~np.isnan(column.values)])
    is_few = len(values) <= 2 or (len(values) <= FEW_VALUES and not np.any(values % 1))
    return "classification" if is_few else "regression"


def read_target(column: Column, task: str) -> tuple[Array, Array, list[str]]:
    """Return every row's target, the numbers of the rows that have one, and notes for the user.

    Classes are always text.
    """
    look_up(task, dict.fromkeys(TASKS), "task")
    if task == "regression":
        y = column.as_numbers()
        rows = np.flatnonzero(~np.isnan(y))
    else:
        y = as_classes(column)
        rows = np.flatnonzero(y != "")
    if len(rows) < MIN_ROWS:
        raise ValueError(
            f"{column.name!r} has a value in {count(len(rows), 'row')}. Training and testing need "
            f"at least {MIN_ROWS}, and do far better with hundreds."
        )
    different, counts = np.unique(y[rows], return_counts=True)
    if len(different) == 1:
        raise ValueError(f"{column.name!r} is the same in every row. Choose another target.")
    notes = []
    if dropped := len(y) - len(rows):
        notes.append(f"Left out {count(dropped, 'row')} with no {column.name!r}.")
    if task == "classification":
        notes += check_classes(column.name, different, counts)
    return y, rows, notes


def as_classes(column: Column) -> Array:
    if not (column.is_numeric and column.marks):
        return column.as_text()
    # 1, 1.0 and 1,00 are one class.
    return np.array(["" if np.isnan(v) else f"{v:.15g}" for v in column.values], dtype=object)


def check_classes(name: str, classes: Array, counts: Array) -> list[str]:
    if len(classes) > MAX_CLASSES or counts.mean() < 2:
        raise ValueError(
            f"{name!r} has {len(classes):,} different values in {counts.sum():,} rows, such as "
            f"{some(classes.tolist(), 3)}. Classification takes up to {MAX_CLASSES} classes, with "
            "several rows of each. Group them, or choose another target."
        )
    notes = []
    if gaps := [label for label in classes if is_gap(label)]:
        notes.append(f"Took {some(gaps)} for a class. If it means unknown, empty those cells.")
    if rare := classes[counts < 5].tolist():
        notes.append(f"Too few rows to learn or test these classes well: {some(rare)}.")
    return notes
