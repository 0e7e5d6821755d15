"""What to make of each column, judged by its contents and never by its name."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from annlab._support.arrays import Array
from annlab.data.columns import FEW_VALUES, Column
from annlab.data.tables import Table
from annlab.tabular.dates import as_days, is_day_first, looks_like_dates
from annlab.tabular.features import Category, Date, Feature, Number, Words, words_in

MAX_INPUTS = 100_000_000  # Rows times inputs.
LEAST_ROOM, MOST_ROOM = 100, 2000  # The inputs that one column may make, by the table's size.


@dataclass
class Use:
    """One column, as numbers, days or text, or else the reason why it is `set_aside`."""

    column: Column
    kind: str = ""
    set_aside: str = ""
    days: Array | None = None
    features: list[Feature] = field(default_factory=list)

    @property
    def values(self) -> Array:
        if self.days is not None:
            return self.days
        return (
            self.column.as_numbers() if self.kind in ("numbers", "codes") else self.column.as_text()
        )

    def learn(self, rows: Array, room: int) -> str:
        """Learn the features from these rows, and return a phrase that says what they are."""
        if self.set_aside:
            return f"set aside: {self.set_aside}"
        column, values = self.column, self.values[rows]
        if values.dtype != object and np.isnan(values).all():
            return "set aside: empty"
        if np.all(values == values[0]):
            return "set aside: the same in every training row"
        if self.kind == "dates":
            self.features = [Date.learn(column.name, values, is_day_first(column))]
        elif self.kind == "words":
            self.features = [Words.learn(column.name, values, room)]
        elif self.kind in ("categories", "text"):
            self.features = [Category.learn(column.name, values, room, self.kind == "text")]
        else:
            self.features = [Number.learn(column.name, values, column.notation())]
        if not self.features[0].width:
            self.features = []
            return "set aside: an identifier, as few cells or words repeat"
        if self.kind != "codes":
            return self.features[0].describe(values)
        cells = column.as_text()[rows]
        self.features.append(codes := Category.learn(column.name, cells, room))
        return f"codes, used as a number and as {codes.describe(cells)}"


def judge(column: Column, asked: str | None) -> Use:
    """`asked` is "ignore", "numbers" or "text" if the user has said so."""
    if asked:
        return Use(column, asked, "as you asked" * (asked == "ignore"))
    if column.is_numeric:
        return judge_numbers(column)
    if looks_like_dates(column):
        return Use(column, "dates", days=as_days(column, is_day_first(column)))
    cells = list(filter(None, column.cells))
    different = list(dict.fromkeys(cells))
    is_mostly_new = len(different) > max(10, len(cells) / 2)
    words = np.mean([len(words_in(cell)) for cell in different[:1000]])
    has_spaces = any(" " in cell or not cell.isascii() for cell in different[:1000])
    if has_spaces and (words > 1.5 if is_mostly_new else words > 3 and len(different) > FEW_VALUES):
        return Use(column, "words")
    return Use(column, "categories", "an identifier, as few cells repeat" * is_mostly_new)


def judge_numbers(column: Column) -> Use:
    values = column.as_numbers()
    different, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(different) < 3 or np.any(different % 1):
        return Use(column, "numbers")
    reach = np.ptp(different)
    if len(different) == len(values) and not is_time(values):
        if reach < 2 * len(values):
            return Use(column, set_aside="an identifier, as it numbers the rows")
        if column.has_leading_zeros:
            return Use(column, set_aside="an identifier, as no code repeats")
    # Postcodes are whole numbers that repeat, and that leave most of their range unused.
    if np.median(counts) >= 3 and reach < 1e15 and column.notation().unit == "":
        step = np.gcd.reduce(np.diff(different).astype(np.int64))  # Masses may go up by 25 g.
        is_sparse = reach / step > 20 * len(different) and len(different) < MOST_ROOM
        if is_sparse or column.has_leading_zeros:
            return Use(column, "codes")
    return Use(column, "numbers")


def is_time(values: Array) -> bool:
    """Say whether whole numbers could be years, dates such as 20241231, or Unix times."""
    known = values[~np.isnan(values)]
    ranges = [(1600, 2100), (16000101, 21001231), (5e8, 4e9), (5e11, 4e12)]
    if not known.size or np.any(known % 1):
        return False
    return any(low <= known.min() and known.max() <= high for low, high in ranges)


def judge_columns(table: Table, target: str, **options: Iterable[str]) -> list[Use]:
    """Return a use for each column but the target."""
    asked = {target: "target"}
    for kind, names in options.items():
        for given in [names] if isinstance(names, str | int) else names:
            name = table.column(given).name
            if (name, kind) != (target, "text") and asked.setdefault(name, kind) != kind:
                raise ValueError(f"{name!r} is given for both {asked[name]} and {kind}. Keep one.")
    try:
        return [judge(c, asked.get(c.name)) for c in table.columns if c.name != target]
    except ValueError as error:
        raise ValueError(f"{error} Or name this column under 'text' or 'ignore'.") from None


def learn_features(uses: list[Use], rows: Array) -> tuple[list[Feature], dict[str, str]]:
    """Return the features, and for each column a phrase that says how it was read."""
    total = len(uses[0].column.lines) if uses else 1
    wide = sum(use.kind not in ("numbers", "dates") and not use.set_aside for use in uses)
    room = int(np.clip(MAX_INPUTS // (2 * total * max(wide, 1)), LEAST_ROOM, MOST_ROOM))
    readings = {use.column.name: use.learn(rows, room) for use in uses}
    features = [feature for use in uses for feature in use.features]
    if not features:
        reasons = "".join(f" {name!r} was {reading}." for name, reading in readings.items())
        raise ValueError(
            f"No column is left to learn from.{reasons} "
            "Add one, or insist on one by naming it under 'numbers' or 'text'."
        )
    if total * (width := sum(feature.width for feature in features)) > MAX_INPUTS:
        raise ValueError(
            f"{total:,} rows of {width:,} inputs are over the limit of {MAX_INPUTS:,} "
            "numbers. Use fewer rows, or ignore the columns with the most categories."
        )
    return features, readings
