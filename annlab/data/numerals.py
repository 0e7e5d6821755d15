"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, $1,234.50, 12% or 71.3 kg."""

import math
import re
from typing import NamedTuple

GAPS = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "nil", "?", "-", "–", "—", "."}
OTHER_MARK = {".": ",", ",": "."}
CURRENCY = re.compile(r"[A-Z]{0,2}\$|[€£¥₹₩₽₺]")
NUMERAL = re.compile(
    rf"(?P<loss>\()?(?P<sign>[-+−]?)(?P<before>{CURRENCY.pattern})?\s*(?P<late_sign>[-−]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’]|\s\d)*)(?P<power>[eE][-+−]?\d+)?\s*"
    rf"(?P<after>%|{CURRENCY.pattern}|°|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,6}})?[23.]?)?(?(loss)\))"
)


def digits_with(decimal: str) -> re.Pattern[str]:
    gap = rf"[{OTHER_MARK[decimal]}\s'’]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|[1-9]\d?(?:{gap}\d\d)+{gap}\d{{3}}|\d+)"
    return re.compile(rf"{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+")


DIGITS = {mark: digits_with(mark) for mark in OTHER_MARK}


class Numeral(NamedTuple):
    digits: str
    marks: str  # The decimal marks with which it makes sense. Both fit 12, and 1.234 too.
    unit: str


def is_gap(cell: str) -> bool:
    """Say whether a cell stands for a missing number."""
    return cell.casefold() in GAPS


def as_numeral(cell: str) -> Numeral | None:
    found = NUMERAL.fullmatch(cell)
    if not found or (found["late_sign"] and (found["sign"] or not found["before"])):
        return None
    marks = "".join(mark for mark in DIGITS if DIGITS[mark].fullmatch(found["digits"]))
    unit = (found["before"] or "") + (found["after"] or "")
    return Numeral(found["digits"], marks, unit) if marks else None


def without_marks(text: str, decimal: str) -> str:
    """Drop the thousands separators from any number of numerals, and use a decimal point."""
    return text.replace(OTHER_MARK[decimal], "").replace(",", ".")


def value_of(cell: str) -> float:
    """Return the number in a numeral that has been through `without_marks`, or NaN for a gap."""
    try:
        return float(cell)
    except ValueError:
        if not (found := NUMERAL.fullmatch(cell)):
            return math.nan
    size = float(re.sub(r"[\s'’]", "", found["digits"]) + (found["power"] or "").replace("−", "-"))
    is_negative = found["loss"] or found["late_sign"] or found["sign"] in ("-", "−")
    return (-size if is_negative else size) / (100 if found["after"] == "%" else 1)


def as_text(number: float) -> str:
    return "" if number != number else str(number).removesuffix(".0")
