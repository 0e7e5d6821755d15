"""Dates and times as people write them, as days since 1970."""

import contextlib
import re
from datetime import datetime, timedelta

import numpy as np
from dateutil import parser

from annlab._support.arrays import Array
from annlab.data.columns import MOSTLY, Column
from annlab.data.numerals import is_gap

START = datetime(1970, 1, 1)
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)\b")
DATE = re.compile(
    rf"(?:{YEAR_LAST.pattern}|[12]\d{{3}}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?/[12]\d{{3}}"
    rf"|(?:\w+, )?(?:\d\d?[-. ]*{MONTH}|{MONTH}[. ]*(?:\d\d?)?)[-., ]+\d{{2,4}}|(?=\d\d?:))"
    r"(?:[T, ]*\d\d?:\d\d[-+:.\d APMZUTC]*)?",
    re.IGNORECASE,
)


def looks_like_dates(column: Column) -> bool:
    cells = [cell for cell in column.cells[:1000] if not is_gap(cell)] or column.shapes
    return sum(bool(DATE.fullmatch(cell)) for cell in cells) >= MOSTLY * len(cells)


def is_day_first(column: Column, known: bool | None = None) -> bool | None:
    """Say whether 01/02/2024 is in February, or return None if no date is written in that way."""
    dates = {c: found for c in dict.fromkeys(column.cells) if (found := YEAR_LAST.match(c))}
    day_first = next((cell for cell, found in dates.items() if int(found[1]) > 12), None)
    month_first = next((cell for cell, found in dates.items() if int(found[3]) > 12), None)
    if day_first and month_first:
        raise column.fault(month_first, f"has the month first, but {day_first!r} has the day.")
    if day_first or month_first:
        return bool(day_first)
    doubtful = next((cell for cell, found in dates.items() if int(found[1]) != int(found[3])), None)
    if known is not None or not doubtful:
        return known
    # Dots are used only with the day first. In monthly data, the day never changes.
    firsts, seconds = ({int(found[k]) for found in dates.values()} for k in (1, 3))
    if dates[doubtful][2] == "." or (firsts == {1} and len(seconds) == 12 < len(dates)):
        return True
    if seconds == {1} and len(firsts) == 12 < len(dates):
        return False
    raise column.fault(doubtful, "may have the day or the month first. Write dates as 2024-12-31.")


def as_days(column: Column, day_first: bool | None) -> Array:
    def days(cell: str) -> float:
        if is_gap(cell):
            return np.nan
        with contextlib.suppress(ValueError, OverflowError):
            if DATE.fullmatch(cell):
                return (moment(cell, bool(day_first)).replace(tzinfo=None) - START) / timedelta(1)
        raise column.fault(cell, "is not a date, in a column of dates. Correct it, or empty it.")

    cells = column.cells
    read = {cell: days(cell) for cell in dict.fromkeys(cells)}
    return np.array([read[cell] for cell in cells])


def moment(cell: str, day_first: bool) -> datetime:
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        day_first = day_first and bool(YEAR_LAST.match(cell))
        return parser.parse(cell, default=START, dayfirst=day_first, ignoretz=True)


def as_date(days: float) -> str:
    return str(START + timedelta(seconds=round(days * 86400))).removesuffix(" 00:00:00")
