"""What new rows hold that training did not prepare the model for."""

from collections import Counter

import numpy as np

from annlab._support.arrays import Array
from annlab.data.columns import Column
from annlab.tabular.wording import count


class Surprises:
    """A count of each kind, over all the parts of a table, and its first example."""

    def __init__(self) -> None:
        self.counts = Counter[tuple[str, str, str, str]]()
        self.first: dict[tuple[str, str, str, str], str] = {}

    def note(self, column: Column, where: Array, noun: str, what: str, cure: str = "") -> None:
        if where.any():
            kind, row = (column.name, noun, what, cure), int(np.argmax(where))
            self.counts[kind] += int(where.sum())
            if kind not in self.first:
                cell = column.cells[row][:30]
                self.first[kind] = f"{f'{cell!r} ' * (noun != 'gap')}on line {column.lines[row]}"

    def sentences(self) -> list[str]:
        return [
            f"{name!r} has {count(n, noun)} {what}, first {self.first[name, noun, what, cure]}. "
            f"{cure}".strip()
            for (name, noun, what, cure), n in self.counts.items()
        ]
