"""The ways in which a column becomes inputs. Each is learnt from the training rows alone."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from annlab._support.arrays import Array
from annlab.data.columns import Column, Notation
from annlab.tabular.categories import folded, loose, order, spellings
from annlab.tabular.dates import as_date, as_days, is_day_first
from annlab.tabular.scales import Scale
from annlab.tabular.surprises import Surprises
from annlab.tabular.wording import count, some

YEAR = 365.2425
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\s!-/:-@\[-`{-¿\u2000-\u206f\u3000-\u9fff]+")


@dataclass
class Number:
    """One scaled input and, if training met gaps, a second that says where they are."""

    name: str
    fill: float
    low: float
    high: float
    marks_gaps: bool
    scale: Scale
    notation: Notation = field(default_factory=Notation)

    @classmethod
    def learn(cls, name: str, values: Array, notation: Notation) -> "Number":
        is_gap = np.isnan(values)
        fill, low, high = (float(of(values[~is_gap])) for of in (np.median, np.min, np.max))
        scale = Scale.learn(np.where(is_gap, fill, values))
        return cls(name, fill, low, high, bool(is_gap.any()), scale, notation)

    @property
    def width(self) -> int:
        return 1 + self.marks_gaps

    def encode(self, column: Column, surprises: Surprises) -> Array:
        values, reach = column.as_numbers(self.notation), self.high - self.low
        is_far = (values < self.low - reach) | (values > self.high + reach)
        far = f"far outside the training range of {self.low:g} to {self.high:g}"
        surprises.note(column, is_far, "value", far, "Check the units.")
        surprises.note(column, np.isnan(values), "gap", f"filled with {self.fill:g}")
        return self.scaled(values)

    def scaled(self, values: Array) -> Array:
        is_gap = np.isnan(values)
        # A wild value has been noted. Here it only must not overflow.
        scaled = self.scale(np.where(is_gap, self.fill, values)).clip(-1e6, 1e6)
        return np.column_stack([scaled, is_gap][: self.width])

    def describe(self, values: Array) -> str:
        unit = self.notation.unit
        unit = " (from percentages)" if unit == "%" else f" {unit}" * bool(unit)
        gaps = f"; gaps are marked, and filled with {self.fill:g}" * self.marks_gaps
        return (
            f"numbers from {self.low:g} to {self.high:g}{unit}{self.scale.describe(values)}{gaps}"
        )


@dataclass
class Category:
    """One input for each category, in sorted order. Any other text gives all zeros."""

    name: str
    categories: list[str]

    @classmethod
    def learn(cls, name: str, cells: Array, most: int, as_typed: bool = False) -> "Category":
        found = spellings(cells, str if as_typed else folded)
        commonest = sorted(found, key=lambda category: -found[category].total())[:most]
        return cls(name, sorted(commonest, key=order))

    @property
    def width(self) -> int:
        return len(self.categories)

    def encode(self, column: Column, surprises: Surprises) -> Array:
        exact = {category: place for place, category in enumerate(self.categories)}
        near = {loose(category): place for category, place in exact.items()}
        cells = column.cells
        place_of = {cell: exact.get(cell, near.get(loose(cell), -1)) for cell in set(cells)}
        places = np.array([place_of[cell] for cell in cells])
        surprises.note(column, places < 0, "row", "of a category that the model does not know")
        return places[:, None] == np.arange(self.width)

    def describe(self, cells: Array) -> str:
        known = set(map(loose, self.categories))
        cut = " (the commonest)" * any(loose(cell) not in known for cell in set(cells))
        return f"{self.width} categories{cut}: {some(self.categories)}"


@dataclass
class Date:
    """The time as a number, then its place in each cycle that training went round."""

    name: str
    trend: Number
    cycles: list[str]
    day_first: bool | None

    @classmethod
    def learn(cls, name: str, days: Array, day_first: bool | None) -> "Date":
        known = days[~np.isnan(days)]
        seen = {
            "time of year": np.ptp(known) > YEAR - 32,
            "weekday": np.ptp(known) > 13 and len(np.unique(known // 1 % 7)) > 1,
            "time of day": len(np.unique(known % 1)) > 1 and not 1 <= np.ptp(known) < 2,
        }
        # Monthly or yearly dates fall on every weekday, but it means nothing.
        seen["weekday"] &= np.diff(np.unique(known)).min(initial=28) < 28
        seen["time of year"] &= np.diff(np.unique(known)).min(initial=365) < 365
        trend = Number.learn(name, days, Notation())
        return cls(name, trend, [cycle for cycle in seen if seen[cycle]], day_first)

    @property
    def width(self) -> int:
        return self.trend.width + sum(7 if cycle == "weekday" else 4 for cycle in self.cycles)

    def encode(self, column: Column, surprises: Surprises) -> Array:
        days = as_days(column, is_day_first(column, self.day_first))[:, None]
        surprises.note(column, np.isnan(days), "gap", f"filled with {as_date(self.trend.fill)}")
        parts = [self.trend.scaled(days[:, 0])]
        for cycle in self.cycles:
            if cycle == "weekday":
                parts.append(days // 1 % 7 == np.arange(7))
            else:
                angles = 2 * np.pi * days / (YEAR if cycle == "time of year" else 1) * [1, 2]
                parts += [np.sin(angles), np.cos(angles)]
        return np.nan_to_num(np.hstack(parts))

    def describe(self, days: Array) -> str:
        start, end = as_date(self.trend.low), as_date(self.trend.high)
        return f"dates from {start} to {end}: {', '.join(['the time', *self.cycles])}"


@dataclass
class Words:
    """One input for each word: the logarithm of one more than its count."""

    name: str
    words: list[str]

    @classmethod
    def learn(cls, name: str, cells: Array, most: int) -> "Words":
        different = set(cells)
        texts_with = Counter(word for cell in different for word in set(words_in(cell)))
        useful = [word for word, n in texts_with.items() if 3 <= n < len(different)]
        return cls(name, sorted(useful, key=lambda word: (-texts_with[word], word))[:most])

    @property
    def width(self) -> int:
        return len(self.words)

    def encode(self, column: Column, surprises: Surprises) -> Array:
        place = {word: k for k, word in enumerate(self.words)}
        counts = np.zeros((len(column.lines), self.width), np.float32)
        for row, cell in zip(counts, column.cells, strict=True):
            for word in words_in(cell):
                if word in place:
                    row[place[word]] += 1
        surprises.note(column, counts.sum(axis=1) == 0, "text", "with no word that the model knows")
        return np.log1p(counts, out=counts)

    def describe(self, cells: Array) -> str:
        return f"free text, as counts of {count(self.width, 'word')}: {some(self.words, 4)}"


def words_in(text: str) -> list[str]:
    return WORD.findall(text.casefold())


Feature = Number | Category | Date | Words
