"""Who is in the class, and finding them by a name or an id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

LIKE_AN_ID = re.compile(r"\S*[\d@]\S*")


def simplified(text: str) -> str:
    """Drop case, accents and punctuation, which file names do not keep."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def key_of(text: str) -> str:
    key = simplified(text) or text
    return key.lstrip("0") or key if key.isdecimal() else key  # A spreadsheet turns 0042 into 42.


@dataclass
class Student:
    name: str
    ids: list[str] = field(default_factory=list)  # Logins, then addresses, then numbers.
    canvas: str = ""
    moodle: str = ""
    file: str = ""
    details: list[str] = field(default_factory=list)  # A worksheet's cells. One may be a group.

    def spellings(self) -> set[str]:
        # Canvas puts the surname first, and a surname may have any number of words.
        words = self.name.replace(",", " ").split()
        turned = ["".join(words[start:] + words[:start]) for start in range(len(words))]
        return {key_of(name) for name in [self.name, *turned] if name}

    def logins(self) -> set[str]:
        return {key_of(id) for id in [*self.ids, *(id.split("@")[0] for id in self.ids)] if id}


class Roster:
    def __init__(self, students: Iterable[Student] = ()) -> None:
        self.students = list(students)
        self.by_canvas = {s.canvas: s for s in self.students if s.canvas}
        self.by_moodle = {s.moodle: s for s in self.students if s.moodle}
        self.by_login: dict[str, list[Student]] = defaultdict(list)
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        for student in self.students:
            for key in student.logins():
                self.by_login[key].append(student)
            for key in student.spellings() | {key_of(student.file)} - {""}:
                self.by_name[key].append(student)

    def find(self, name: str) -> list[Student]:
        """Return everyone who goes by this id, or else by this name."""
        return self.by_login.get(key_of(name)) or self.by_name.get(key_of(name), [])

    def find_within(self, text: str) -> list[Student]:
        """Like `find`, but the text may have other words too, as "hw3 Ann One final" has."""
        if found := self.find(text):
            return found
        words, seen = re.findall(r"[^\W_]+", text)[:12], dict[int, Student]()
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                key = key_of("".join(words[start:end]))
                # One word of a name, or a very short id, turns up too easily by chance.
                found = self.by_login.get(key, []) if len(key) > 3 else []
                found = found or (self.by_name.get(key, []) if end - start > 1 else [])
                seen |= {id(student): student for student in found}
        return list(seen.values())

    def same_as(self, other: Student) -> list[Student]:
        """Return whoever here may be this student from another list."""
        if other.canvas in self.by_canvas:
            return [self.by_canvas[other.canvas]]
        for name in [*other.ids, other.name]:
            if found := self.find(name):
                return found
        return []

    def joined_with(self, participants: list[Student]) -> "Roster":
        """Add a worksheet's numbers, which differ from one Moodle assignment to the next."""
        claims: dict[int, list[Student]] = defaultdict(list)
        for participant in participants:
            for student in self.same_as(participant):
                claims[id(student)].append(participant)
        joined = {participant.moodle: participant for participant in participants}
        for student in self.students:
            if len(found := claims[id(student)]) == 1 and len(self.same_as(found[0])) == 1:
                ids = list(dict.fromkeys(student.ids + found[0].ids))
                joined[found[0].moodle] = replace(
                    student, ids=ids, moodle=found[0].moodle, details=found[0].details
                )
        unlisted = [replace(s, moodle="") for s in self.students if not claims[id(s)]]
        return Roster([*joined.values(), *unlisted])
