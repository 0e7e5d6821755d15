"""Choosing the test rows and the folds, so that no score flatters the model."""

from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import look_up
from annlab.data.splitting import k_fold, split
from annlab.dataset import Dataset
from annlab.tabular.categories import loose
from annlab.tabular.choosing import Use, is_time
from annlab.tabular.target_column import Target
from annlab.tabular.wording import count

TEST_SHARE = 0.2
FOLDS = 5
FEWEST = 10  # Fewer different rows or times than this cannot fill the test and the folds.


@dataclass
class Split:
    """Numbers of rows. The folds share out `training`, by place in it."""

    training: Array
    test: Array
    folds: list[Array]
    originals: Array  # The training rows that are not copies of an earlier one.
    notes: list[str]
    is_by_time: bool


def split_rows(uses: list[Use], target: Target, how: str | None, seed: int) -> Split:
    look_up(how or "time", dict.fromkeys(["time", "random"]), "split")
    rows, is_classes = target.rows, bool(target.labels)
    first = first_copies([use for use in uses if not use.set_aside], rows)
    originals, notes = np.unique(first), []
    if copies := len(rows) - len(originals):
        notes.append(
            f"Found {count(copies, 'row')} with the same inputs as an earlier row. "
            "Each stays on the same side of the split as its twin."
        )
    time = None if how == "random" else find_time(uses, target, insist=how == "time")
    if time:
        times, why = time
        ordered = originals[np.argsort(times[originals], kind="stable")]
        start = times[ordered[int(len(ordered) * (1 - TEST_SHARE))]]
        # Rows of one time stay together, unless nearly all the rows share that time.
        cut = int(np.searchsorted(times[ordered], start))
        cut = cut if cut >= len(ordered) / 2 else int(len(ordered) * (1 - TEST_SHARE))
        learn, test, folds = ordered[:cut], ordered[cut:], np.array_split(ordered[:cut], FOLDS)
        notes.append(f"{why}, so the test is the latest rows. For a random test: --split random.")
    else:
        # A few copies leave the other rows where `ann.split` puts them.
        dealt = rows if copies < len(rows) / 20 else originals
        data, shares = Dataset(dealt, target.y[dealt]), (1 - TEST_SHARE, TEST_SHARE)
        training, held_out = split(data, shares, stratify=is_classes, seed=seed)
        learn, test = training.x, held_out.x
        folds = [check.x for _, check in k_fold(training, FOLDS, seed=seed)]

    def with_copies(chosen: Array) -> Array:
        chosen = chosen[np.isin(chosen, originals)]
        return np.concatenate([chosen, rows[np.isin(first, chosen) & (first != rows)]])

    learn, place = with_copies(learn), np.zeros(len(target.y), int)
    place[learn] = np.arange(len(learn))
    folds = [place[with_copies(fold)] for fold in folds]
    return Split(
        learn, with_copies(test), folds, np.intersect1d(learn, originals), notes, bool(time)
    )


def numbered(values: Array) -> Array:
    """Give equal values the same number, from 0 up."""
    if values.dtype != object:
        return np.unique(values, return_inverse=True)[1]
    numbers: dict[str, int] = {}
    of_cell = {
        cell: numbers.setdefault(loose(cell), len(numbers)) for cell in dict.fromkeys(values)
    }
    return np.array([of_cell[cell] for cell in values])


def first_copies(uses: list[Use], rows: Array) -> Array:
    """Return, for each row, the first that has the same inputs."""
    prints, rng = np.zeros(len(rows), np.uint64), np.random.default_rng(0)
    sizes, has_measurement = [1], False
    for use in uses:
        numbers = numbered(values := use.values[rows])
        if use.kind == "numbers" and numbers.max() + 1 == len(rows) and not np.any(values % 1):
            continue  # A copy may have been given a serial number of its own.
        sizes.append(int(numbers.max()) + 1)
        prints += rng.integers(2**64, size=sizes[-1], dtype=np.uint64)[numbers]
        has_measurement |= use.kind in ("numbers", "dates", "words") and sizes[-1] > FEWEST
    _, first, group = np.unique(prints, return_index=True, return_inverse=True)
    # With only a few categories to go by, different examples have the same inputs by chance.
    is_roomy = np.log(sizes).sum() > np.log(len(rows)) and len(first) > max(2 * max(sizes), FEWEST)
    return rows[first][group] if has_measurement or is_roomy else rows


def find_time(uses: list[Use], target: Target, insist: bool) -> tuple[Array, str] | None:
    """Return each row's time, and the reason to think that the rows are in time order."""
    for use in sorted(uses, key=lambda use: use.kind != "dates"):
        if use.kind == "dates" or (use.kind in ("numbers", "codes") and is_time(use.values)):
            times = np.nan_to_num(use.values, nan=-np.inf)
            known = times[target.rows][np.isfinite(times[target.rows])]
            if len(np.unique(known)) >= (2 if insist else FEWEST) and (insist or is_sorted(known)):
                return times, f"{use.column.name!r} puts the rows in time order"
    places = np.arange(len(target.y))
    if insist:
        return places, "The rows are taken to be in time order"
    # A target also drifts if the rows were sorted by it, or by a column that it depends on.
    y = target.y[target.rows]
    if not target.labels and np.var(np.diff(y)) < 0.1 * np.var(y) and not is_sorted(y):
        columns = (use.values[target.rows] for use in uses if not use.set_aside)
        if not any(is_sorted(numbered(values)) for values in columns):
            return places, "The target drifts from row to row, as in a time series"
    return None


def is_sorted(values: Array) -> bool:
    """Nearly sorted will do, as in a file that gives each shop's days in turn."""
    steps = np.sign(np.diff(values))
    return bool(abs(steps.sum()) >= 0.8 * np.abs(steps).sum() > 0)
