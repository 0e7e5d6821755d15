"""One column of a table: whether it holds numbers or text, and what they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from annlab._support.arrays import Array
from annlab.data.numerals import CURRENCY, is_gap, read_number

# Where this share of the cells are numbers, the others are more likely slips than categories.
MOSTLY = 0.8


@dataclass
class Column:
    """`values` is an array of floats, with NaN for gaps, if `is_numeric`, and else of `str`.

    `cells` is the text as it was written, and `lines` says where in the file each cell is.
    `decimal` is the decimal mark to assume if the column's own cells do not settle it.
    """

    name: str
    cells: Sequence[str] = field(repr=False)
    lines: Sequence[int] = field(repr=False)
    decimal: str | None = field(default=None, repr=False)

    @cached_property
    def readings(self) -> dict[str, dict[str, float | None]]:
        """What each different cell, gaps aside, would mean with each decimal mark."""
        cells = [cell for cell in dict.fromkeys(self.cells) if not is_gap(cell)]
        return {mark: {cell: read_number(cell, mark) for cell in cells} for mark in ".,"}

    @cached_property
    def is_numeric(self) -> bool:
        point, comma = self.readings.values()
        numbers = [(point[c], comma[c]) != (None, None) for c in self.cells if c in point]
        words = len(numbers) - sum(numbers)
        return words <= (1 - MOSTLY) * len(numbers) + 1e-9

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks with which every cell is a number or a gap."""
        return [mark for mark, read in self.readings.items() if None not in read.values()]

    @cached_property
    def values(self) -> Array:
        return self.as_numbers() if self.is_numeric else self.as_text()

    def as_text(self) -> Array:
        # In an array of fixed width, one long cell would make every cell as large.
        return np.array(self.cells, dtype=object)

    def as_numbers(self) -> Array:
        """Return the cells as floats, or point at the first one that leaves room for doubt."""
        point, comma = self.readings.values()
        if not self.marks:
            raise self.why_not_numbers()
        if len(self.marks) == 2 and self.decimal is None and point != comma:
            cell = next(cell for cell in point if point[cell] != comma[cell])
            raise self.fault(
                cell,
                f"could mean {point[cell]:.12g} or {comma[cell]:.12g}. "
                "Save the file without thousands separators, or with more decimal places.",
            )
        signs = {sign[0].strip(): cell for cell in point if (sign := CURRENCY.search(cell))}
        if len(signs) > 1:
            first, second, *_ = signs
            raise self.fault(signs[second], f"is not in {first}. Convert to one currency.")
        read = self.readings[self.decimal if self.decimal in self.marks else self.marks[0]]
        return np.array([read.get(cell, np.nan) for cell in self.cells], float)

    def why_not_numbers(self) -> ValueError:
        point, comma = self.readings.values()
        for cell in point:
            if point[cell] is None and comma[cell] is None:
                return self.fault(
                    cell, "is not a number, in a column of numbers. Correct it, or leave it empty."
                )
        first, second = sorted(
            (next(cell for cell in read if read[cell] is None) for read in (point, comma)),
            key=self.cells.index,
        )
        return self.fault(second, f"and {first!r} have different decimal marks. Use just one.")

    def fault(self, cell: str, problem: str) -> ValueError:
        line = self.lines[self.cells.index(cell)]
        return ValueError(f"Line {line}, column {self.name!r}: {cell[:40]!r} {problem}")
