"""The column to be predicted: whether it holds classes or quantities, and which rows have one."""

from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import look_up
from annlab.data.columns import Column
from annlab.data.numerals import is_gap
from annlab.tabular.categories import WHOLE, folded, order, spellings
from annlab.tabular.wording import count, some

TASKS = ("classification", "regression")
MIN_ROWS = 20
MAX_CLASSES = 100
FEW_VALUES = 10  # Whole numbers with no more different values than this are taken for classes.


@dataclass
class Target:
    """`y` holds each row's quantity, or its place in `labels`. `rows` are those that have one."""

    y: Array
    rows: Array
    labels: list[str] | None
    notes: list[str]


def guess_task(column: Column) -> str:
    if not column.is_numeric or column.has_leading_zeros:
        return "classification"
    values = column.as_numbers()
    different = np.unique(values[~np.isnan(values)])
    if len(different) > FEW_VALUES:
        return "regression"
    # No measurement is written both as 1.1 and as 1.10.
    has_twins = len({folded(cell) for cell in column.cells if not is_gap(cell)}) > len(different)
    is_few = len(different) <= 2 or not np.any(different % 1) or has_twins
    return "classification" if is_few else "regression"


def read_target(column: Column, task: str | None, as_typed: bool) -> Target:
    task = task or ("classification" if as_typed else guess_task(column))
    look_up(task, dict.fromkeys(TASKS), "task")
    if task == "regression":
        y = column.as_numbers()
        target = Target(y, np.flatnonzero(~np.isnan(y)), None, [])
    else:
        target = read_classes(column, as_typed)
    if len(target.rows) < MIN_ROWS:
        raise ValueError(
            f"{column.name!r} has a value in {count(len(target.rows), 'row')}. Training and "
            f"testing need at least {MIN_ROWS}, and do far better with hundreds."
        )
    different, counts = np.unique(target.y[target.rows], return_counts=True)
    if len(different) == 1:
        raise ValueError(f"{column.name!r} is the same in every row. Choose another target.")
    if dropped := len(target.y) - len(target.rows):
        target.notes.insert(0, f"Left out {count(dropped, 'row')} with no {column.name!r}.")
    if target.labels:
        target.notes += check_classes(column.name, target.labels, counts)
    return target


def read_classes(column: Column, as_typed: bool) -> Target:
    cells, is_numeric = column.cells, column.is_numeric
    known = (cell for cell in cells if cell and not (is_numeric and is_gap(cell)))
    found = spellings(known, str if as_typed else folded)
    labels = sorted(found, key=order)
    place = {cell: k for k, label in enumerate(labels) for cell in found[label]}
    y = np.array([place.get(cell, -1) for cell in cells])
    merged = [some(list(found[label])) for label in labels if len(found[label]) > 1]
    notes = [f"Took these for one class: {'; '.join(merged[:5])}. To keep them apart, use --text."]
    return Target(y, np.flatnonzero(y >= 0), labels, notes if merged else [])


def check_classes(name: str, labels: list[str], counts: Array) -> list[str]:
    if len(labels) > MAX_CLASSES or counts.mean() < 2:
        raise ValueError(
            f"{name!r} has {len(labels):,} different values in {counts.sum():,} rows, such as "
            f"{some(labels, 3)}. Classification takes up to {MAX_CLASSES} classes, with "
            "several rows of each. Group them, or choose another target."
        )
    notes = []
    if gaps := [label for label in labels if is_gap(label)]:
        notes.append(f"Took {some(gaps)} for a class. If it means unknown, empty those cells.")
    if rare := [label for label, n in zip(labels, counts, strict=True) if n < 5]:
        notes.append(f"Too few rows to learn or test these classes well: {some(rare)}.")
    return notes


def own_values(labels: list[str]) -> list[str] | list[bool] | list[int] | list[float]:
    """Return the labels as yes-or-no values or numbers, if that loses nothing of them."""
    if {label.casefold() for label in labels} == {"true", "false"} and len(labels) == 2:
        return [label.casefold() == "true" for label in labels]
    if all(WHOLE.fullmatch(label) for label in labels):
        whole = [int(folded(label)) for label in labels]
        is_whole = list(map(str, whole)) == list(map(folded, labels))
        return whole if is_whole and len(set(whole)) == len(labels) else labels
    try:
        numbers = list(map(float, labels))
    except ValueError:
        return labels
    return numbers if len(set(numbers)) == len(labels) and np.isfinite(numbers).all() else labels
