"""One column of a table: whether it holds numbers or text, how they are written, what they are."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from annlab._support.arrays import Array
from annlab.data.numerals import (
    CURRENCY,
    OTHER_MARK,
    Numeral,
    as_numeral,
    is_gap,
    value_of,
    without_marks,
)

# A column is kept as one string, as a list of short strings takes ten times the memory.
BETWEEN = "\0"
# Where this share of the cells are numbers, the others are more likely slips than categories.
MOSTLY = 0.8
FEW_VALUES = 20
MOST_UNITS = 3  # With more, the letters are part of a name, as in seat 12A.
SHAPES = bytes.maketrans(b"23456789", b"11111111")


@dataclass(frozen=True)
class Notation:
    """How a column's numbers are written. None stands for what is not known."""

    decimal: str | None = None
    unit: str | None = None


UNKNOWN = Notation()


@dataclass(eq=False)
class Column:
    """`values` is an array of floats, with NaN for gaps, if `is_numeric`, and else of `str`.

    `cells` is the text as it was written, and `lines` says where in the file each cell is.
    `plain` holds the numbers if they have been read already, as a DataFrame's have.
    """

    name: str
    joined: Callable[[], str] = field(repr=False)
    lines: Sequence[int] = field(repr=False)
    plain: Array | None = field(default=None, repr=False)
    # For a cell such as 1.234: the decimal mark that is certain, or else the likely one by sign.
    decimal: str | None = field(default=None, repr=False)
    likely: dict[str, str] = field(default_factory=dict, repr=False)
    parsed: dict[str, Array] = field(default_factory=dict, init=False, repr=False)  # By mark.

    @classmethod
    def of(cls, name: str, cells: Iterable[str], lines: Sequence[int]) -> "Column":
        text = BETWEEN.join(cells)
        return cls(name, lambda: text, lines)

    @property
    def cells(self) -> list[str]:
        return self.joined().split(BETWEEN)

    def first(self, n: int) -> "Column":
        def joined() -> str:
            return BETWEEN.join(self.joined().split(BETWEEN, n)[:n])

        plain = None if self.plain is None else self.plain[:n]
        return replace(self, joined=joined, lines=self.lines[:n], plain=plain)

    @cached_property
    def shapes(self) -> list[str]:
        """An example of each way in which the cells are written, in order, with gaps left out."""
        shapes = self.joined().encode(errors="replace").translate(SHAPES).split(BETWEEN.encode())
        cells = self.cells
        first = dict(zip(reversed(shapes), range(len(cells) - 1, -1, -1), strict=True))
        return [cells[row] for row in sorted(first.values()) if not is_gap(cells[row])]

    @cached_property
    def numerals(self) -> dict[str, Numeral]:
        return {cell: numeral for cell in self.shapes if (numeral := as_numeral(cell))}

    @cached_property
    def is_numeric(self) -> bool:
        if self.plain is not None:
            return True
        units = {numeral.unit for numeral in self.numerals.values()}
        if len(self.numerals) == len(self.shapes) and len(units) <= 1:
            return True
        if not self.numerals:
            return False
        counts = Counter(cell for cell in self.cells if not is_gap(cell))
        unit_of = {cell: n.unit for cell in counts if (n := as_numeral(cell))}
        units_by_count = Counter(unit_of.get(cell) for cell in counts.elements())
        usual = max(units, key=units_by_count.__getitem__)
        odd = [n for cell, n in counts.items() if unit_of.get(cell) != usual]
        if len(counts) <= FEW_VALUES and min(odd) > 1 and not any(map(CURRENCY.match, units)):
            return False  # A slip is made once. These are categories, such as 1, 2, 3 and 4+.
        numbers = sum(units_by_count[unit] for unit in units if len(units) <= MOST_UNITS)
        return max(numbers, units_by_count[usual]) >= MOSTLY * counts.total() - 1e-9

    @cached_property
    def values(self) -> Array:
        return self.as_numbers() if self.is_numeric else self.as_text()

    @property
    def has_leading_zeros(self) -> bool:
        return self.plain is None and any(re.fullmatch(r"0\d+", cell) for cell in self.shapes)

    @property
    def marks(self) -> str:
        """The decimal marks with which every numeral makes sense."""
        return "".join(m for m in OTHER_MARK if all(m in n.marks for n in self.numerals.values()))

    def as_text(self) -> Array:
        # In an array of fixed width, one long cell would make every cell as large.
        return np.array(self.cells, dtype=object)

    def as_numbers(self, known: Notation = UNKNOWN) -> Array:
        """Return the cells as floats, or point at the first one that leaves room for doubt."""
        decimal = self.notation(known).decimal or "."
        if self.plain is not None:
            values = self.plain.astype(float)
        elif decimal in self.parsed:
            values = self.parsed[decimal]
        else:
            cells = without_marks(self.joined(), decimal).split(BETWEEN)
            values = self.parsed[decimal] = np.fromiter(map(value_of, cells), float, len(cells))
        if (infinite := np.isinf(values)).any():
            raise self.fault(self.cells[infinite.argmax()], "is too large. Correct it.")
        return values

    def notation(self, known: Notation = UNKNOWN) -> Notation:
        """Say how the numbers are written. `known` is how they were written in training."""
        if self.plain is not None:
            if known.unit == "%" and np.any(self.plain[~np.isnan(self.plain)]):
                raise self.other_unit(next(filter(None, self.cells)), "", "%")
            has_fractions = self.plain.dtype.kind == "f" and np.any(self.plain % 1 > 0)
            return Notation(self.decimal or "." if has_fractions else None, "")
        for cell in self.shapes:
            if cell not in self.numerals:
                raise self.fault(
                    cell, "is not a number, in a column of numbers. Correct it, or leave it empty."
                )
        return Notation(self.decimal_mark(known.decimal), self.unit(known.unit))

    def decimal_mark(self, known: str | None) -> str | None:
        if not self.marks:
            first, second = sorted(
                (next(c for c, n in self.numerals.items() if n.marks == m) for m in OTHER_MARK),
                key=self.shapes.index,
            )
            raise self.fault(second, f"and {first!r} have different decimal marks. Use just one.")
        if len(self.marks) == 1:
            return self.marks
        marked = {cell: n.digits for cell, n in self.numerals.items() if not n.digits.isdecimal()}
        cell = next((cell for cell, digits in marked.items() if re.search("[.,]", digits)), None)
        if cell is None:
            return None
        sign = "." if "." in marked[cell] else ","
        # No program writes 611 beside 2.100 and means 2.1: it would write 611.000, or 2.1.
        has_hundreds = any(re.fullmatch(r"\d{3}", n.digits) for n in self.numerals.values())
        if has_hundreds and any(digits.endswith("0") for digits in marked.values()):
            mark = OTHER_MARK[sign] if known != sign else None
        else:
            mark = known or (None if has_hundreds else self.likely.get(sign))
        if mark := self.decimal or mark:
            return mark
        either, other = (value_of(without_marks(cell, m)) for m in OTHER_MARK)
        raise self.fault(
            cell,
            f"could mean {either:.12g} or {other:.12g}. Say which is the decimal mark with "
            "--decimal, or save the file without thousands separators.",
        )

    def unit(self, known: str | None) -> str | None:
        # Zero is the same in any unit, and is often written with none.
        cells = {
            n.unit: cell
            for cell, n in reversed(self.numerals.items())
            if n.unit or n.digits.strip("0.,")
        }
        units = sorted(cells, key=lambda unit: self.shapes.index(cells[unit]))
        if any(map(CURRENCY.match, units)):
            units = list(filter(None, units))
        for unit in units if known is not None else []:
            is_left_out = (not unit and known != "%") or (not known and CURRENCY.match(unit))
            if unit != known and not is_left_out:
                raise self.other_unit(cells[unit], unit, known or "")
        if len(units) > 1:
            kind = "currency" if all(map(CURRENCY.match, units)) else "unit"
            raise self.fault(
                cells[units[1]], f"and {cells[units[0]]!r} differ in {kind}. Use one {kind}."
            )
        return units[0] if units else known or ""

    def other_unit(self, cell: str, unit: str, known: str) -> ValueError:
        now, then = (f"the unit {u}" if u else "no unit" for u in (unit, known))
        return self.fault(
            cell, f"has {now}, but in training the column had {then}. Write it as it was then."
        )

    def fault(self, cell: str, problem: str) -> ValueError:
        line = self.lines[self.cells.index(cell)]
        return ValueError(f"Line {line}, column {self.name!r}: {cell[:40]!r} {problem}")
