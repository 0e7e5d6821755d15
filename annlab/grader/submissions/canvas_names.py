"""Canvas names each file NAME_[LATE_]USER_ATTACHMENT_FILE. Other names can look the same."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from statistics import median
from typing import NamedTuple

from annlab.grader.submissions.downloads import is_notebook

ENDING = r"(?:(?P<attachment>[1-9]\d{2,})_|(?=(?:text|link)\.html$))"
NUMBERS = re.compile(rf"_(?P<late>LATE_|late_)?(?P<user>[1-9]\d*)_{ENDING}")
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[0-9A-Za-z]{{5}})_{ENDING}")


class Reading(NamedTuple):
    name: str
    user: str
    attachment: int
    late: bool
    length: int  # Of all that Canvas put in front of the file's own name.


def readings_of(file: str) -> list[Reading]:
    """A group's name may end in a number, and a file's may begin with one, so there may be two."""
    if match := ANONYMOUS.match(file):
        return [
            Reading(
                match["name"], "", int(match["attachment"] or 0), bool(match["late"]), match.end()
            )
        ]
    matches = filter(None, (NUMBERS.match(file, start) for start in range(len(file))))
    return [
        Reading(
            name, match["user"], int(match["attachment"] or 0), bool(match["late"]), match.end()
        )
        for match in matches
        if (name := file[: match.start()]) == name.lower() and not re.search(r"\s|_late(_|$)", name)
    ]


def narrowed(readings: list[Reading], known: Collection[str], usual: float) -> list[Reading]:
    tests = [
        lambda r: r.user in known,
        lambda r: usual / 2 < r.attachment < usual * 2,  # A class hands in at about one time.
        lambda r: len(r.user) > 2,  # Teams have small numbers, and users large ones.
        lambda r: len(r.user) > 2 and "_" not in r.name,
    ]
    for test in tests:
        readings = list(filter(test, readings)) or readings
    return readings


def read_download(
    paths: list[PurePosixPath], known: Collection[str]
) -> dict[PurePosixPath, list[Reading]]:
    """Return the readings of each file that has any, or nothing if Canvas did not name these."""
    found = {path: readings for path in paths if (readings := readings_of(path.name))}
    certain = [only.attachment for only, *more in found.values() if only.attachment and not more]
    usual = median(certain) if certain else 0
    found = {path: narrowed(readings, known, usual) for path, readings in found.items()}
    firsts = [readings[0] for readings in found.values()]
    if any(r.user in known or r.late or not r.user for r in firsts):
        return found
    people, attachments = (
        {(r.name, r.user) for r in firsts},
        [r.attachment for r in firsts if r.attachment],
    )
    names, users = {name for name, _ in people}, {user for _, user in people}
    if len(people) == 1:  # There is no pattern to go by, so the numbers must look like Canvas's.
        [user] = users
        is_like_canvas = sum(map(is_notebook, found)) < 2 and not re.fullmatch(r"\d|20\d\d", user)
    else:
        is_like_canvas = len(users) == len(people) and len(names) > 1
    is_most = 2 * len(found) >= sum(path in found or is_notebook(path) for path in paths)
    return found if is_like_canvas and is_most and len(set(attachments)) == len(attachments) else {}
