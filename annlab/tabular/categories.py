"""Which cells stand for the same category, however a person or a program has spelt them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from annlab.data.numerals import is_gap

WHOLE = re.compile(r"([-+]?\d{1,18})(?:[.,]0{1,2})?")


def folded(cell: str) -> str:
    """Return what Yes shares with YES, and 1 with 1.0. But 1.1 and 1.10 differ, as do 7 and 007."""
    whole = WHOLE.fullmatch(cell)
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    return whole[1] if whole else text.removesuffix(".") or text


def loose(cell: str) -> str:
    """Return what is left of a cell when pandas has read it: 007 is 7, and NA is a gap."""
    try:
        return "" if is_gap(cell) else str(float(cell)) if len(cell) < 16 else folded(cell)
    except ValueError:
        return folded(cell)


def order(cell: str) -> tuple[float, str, str]:
    whole = WHOLE.fullmatch(cell)
    return int(whole[1]) if whole else float("inf"), loose(cell), cell


def spellings(cells: Iterable[str], key: Callable[[str], str]) -> dict[str, Counter[str]]:
    """Return each category by its commonest spelling, with the count of each of its spellings."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, n in Counter(cells).items():
        groups[key(cell)][cell] = n
    return {counts.most_common(1)[0][0]: counts for counts in groups.values()}
