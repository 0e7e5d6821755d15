"""How each column becomes inputs for a network. All of it is learnt from the training rows."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from annlab._support.arrays import Array
from annlab.data.encoding import OneHotEncoder
from annlab.data.scaling import GapFiller, Standardizer
from annlab.data.tables import Column

MAX_CATEGORIES = 100
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|index|key|#)|id[ _.-].*|no\.?|row|unnamed: 0|column 1)|.*[a-z](Id|ID)"
)


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def some(names: Collection[str], most: int = 6) -> str:
    return ", ".join([repr(name[:30]) for name in names][:most] + ["..."] * (len(names) > most))


@dataclass
class Number:
    """One standardised input and, if training met gaps, a second that says where they are."""

    name: str
    fill: float
    centre: float
    spread: float
    low: float
    high: float
    marks_gaps: bool

    @classmethod
    def learn(cls, name: str, values: Array) -> "Number":
        fill = GapFiller(values, "median")
        scale = Standardizer(fill(values))
        facts = fill.fill, scale.centre, scale.spread, np.nanmin(values), np.nanmax(values)
        median, centre, spread, low, high = map(float, facts)
        return cls(name, median, centre, spread, low, high, bool(np.isnan(values).any()))

    @property
    def width(self) -> int:
        return 1 + self.marks_gaps

    def encode(self, column: Column) -> Array:
        values = column.as_numbers()
        is_gap = np.isnan(values)
        scaled = (np.where(is_gap, self.fill, values) - self.centre) / (self.spread or np.inf)
        return np.column_stack([scaled, is_gap][: self.width])

    def describe(self) -> str:
        gaps = f"; gaps are marked, and filled with {self.fill:g}" * self.marks_gaps
        return f"numbers from {self.low:g} to {self.high:g}{gaps}"

    def surprises(self, column: Column) -> list[str]:
        values, reach = column.as_numbers(), self.high - self.low
        far = np.flatnonzero((values < self.low - reach) | (values > self.high + reach))
        found = []
        if far.size:
            found.append(
                f"{self.name!r} has {count(far.size, 'value')} far outside the training range of "
                f"{self.low:g} to {self.high:g}, first on line {column.lines[int(far[0])]}. "
                "Check the units."
            )
        if gaps := int(np.isnan(values).sum()):
            found.append(f"{self.name!r} has {count(gaps, 'gap')}, filled with {self.fill:g}.")
        return found


@dataclass
class Category:
    """One input for each category, in sorted order. Any other text gives all zeros."""

    name: str
    categories: list[str]

    @classmethod
    def learn(cls, name: str, values: Array) -> "Category":
        commonest = Counter(values.tolist()).most_common(MAX_CATEGORIES)
        return cls(name, sorted(category for category, _ in commonest))

    @property
    def width(self) -> int:
        return len(self.categories)

    def encode(self, column: Column) -> Array:
        return OneHotEncoder(self.categories)(column.cells)

    def describe(self) -> str:
        cut = " (the commonest)" * (self.width == MAX_CATEGORIES)
        return f"{self.width} categories{cut}: {some(self.categories)}"

    def surprises(self, column: Column) -> list[str]:
        unseen = sorted(set(column.cells) - set(self.categories))
        note = f"{self.name!r} has categories that the model does not know: {some(unseen)}."
        return [note] if unseen else []


Feature = Number | Category


def why_identifier(column: Column, is_numeric: bool) -> str | None:
    """Say why a column looks like a name for each row, which tells nothing about a new row."""
    cells = [cell for cell in column.cells if cell]
    different = len(set(cells))
    if not is_numeric:
        mostly_new = different > max(10, len(cells) / 2)
        return "an identifier, a date or free text, as few cells repeat" if mostly_new else None
    if not all(cell.isdecimal() for cell in cells):
        return None
    if IDENTIFIER.fullmatch(column.name) and different > min(20, len(cells) / 2):
        return "an identifier, going by its name"
    if len(cells) == len(column.cells) and set(np.diff(column.as_numbers())) in ({1}, {-1}):
        return "an identifier, as it counts the rows"
    return None


def choose_feature(column: Column, rows: Array, kind: str | None) -> Feature | str:
    """Return the way to use a column, learnt from the given rows, or the reason not to use it.

    `kind` is "numbers" or "text" if the user has said so.
    """
    is_numeric = column.is_numeric if kind is None else kind == "numbers"
    if kind is None and (reason := why_identifier(column, is_numeric)):
        return reason
    values = (column.as_numbers() if is_numeric else column.as_text())[rows]
    if is_numeric and np.isnan(values).all():
        return "empty"
    if len(np.unique(values)) == 1:
        return "the same in every training row"
    return (Number if is_numeric else Category).learn(column.name, values)
