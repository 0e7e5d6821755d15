"""The late policy: a percentage of the points earned, taken once or for each day begun."""

import math
import re
from datetime import datetime, timedelta

from annlab.grader.assignments.worksheet import Worksheet
from annlab.grader.results.result import Result


def read_policy(text: str) -> tuple[float, bool]:
    """Return the share that is lost, and whether it is lost on each day."""
    match = re.fullmatch(r"(\d+\.?\d*)%?(/day)?", text.replace(" ", ""))
    if not match or float(match[1]) > 100 or 0 < float(match[1]) < 1:
        raise ValueError(f"The late penalty is a percentage, such as 20 or 10/day, not {text!r}.")
    return float(match[1]) / 100, bool(match[2])


def late_share(result: Result, policy: str) -> float | None:
    share, is_daily = read_policy(policy)
    days = result.submission.days_late
    if days is not None:
        over = math.ceil(max(days - result.extension, 0))
        return min(share * over, 1) if is_daily else share * bool(over)
    if not result.submission.late or not share or result.review:
        return 0
    # Canvas says that it is late, and not by how much.
    return None if is_daily else share * (not result.extension)


def read_due(text: str) -> datetime:
    try:
        due = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        raise ValueError(f'Write the deadline like "2027-01-15 17:00", and not {text!r}.') from None
    return due if ":" in text else due.replace(hour=23, minute=59)


def days_after(due: str, worksheet: Worksheet | None) -> dict[str, int]:
    """Return each participant's days late, from the worksheet's times."""
    from dateutil.parser import ParserError, parse

    columns = worksheet.time_columns() if worksheet else []
    cure = 'Pass --due "", and give the days in marks.csv, as rows for `days late`.'
    if not worksheet or len(columns) < 2:
        raise ValueError(
            f"--due needs a Moodle worksheet, with the times of the submissions. {cure}"
        )
    days, deadline = {}, read_due(due)
    for number, row in worksheet.rows.items():
        if (time := row[columns[0]]) != "-":
            try:
                if not re.search(r"[A-Za-z]{3}.*\d{4}", time):
                    raise ParserError("The month and the year are not spelt out.")
                days[number] = max(
                    math.ceil((parse(time, ignoretz=True) - deadline) / timedelta(1)), 0
                )
            except ParserError:
                raise ValueError(
                    f"The worksheet's time {time!r} cannot be read. Download it with Moodle set to "
                    f"English. Or: {cure}"
                ) from None
    return days
