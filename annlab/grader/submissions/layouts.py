"""Deciding, once for the whole download, how its files say whose they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from annlab.grader.assignments.roster import Roster, simplified
from annlab.grader.submissions.canvas_names import read_download
from annlab.grader.submissions.downloads import Files, Submission, is_clutter, may_be_work

MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?")
COPY = re.compile(r"^copy of |(?:[-_ ]+copy ?\d*| ?\(\d+\))+$", re.IGNORECASE)
Paths = list[PurePosixPath]
Owners = dict[PurePosixPath, Submission]


@dataclass
class Download:
    layout: str
    submissions: list[Submission]
    strays: list[str]


def sort_files(
    files: Files, roster: Roster, title: str = "", canvas_ids: Collection[str] = ()
) -> Download:
    """`title` is the handout's name, and `canvas_ids` are any that earlier runs have met."""
    paths = sorted(path for path in files if not is_clutter(path))
    layout, owners = "a Moodle download", dict(moodle_owners(paths))
    if not owners:
        layout, owners = (
            "a Canvas download",
            dict(canvas_owners(paths, {*roster.by_canvas, *canvas_ids})),
        )
        if any(owner.is_anonymous for owner in owners.values()):
            layout = "an anonymous Canvas download"
    plain_layout, others = plain_owners([p for p in paths if p not in owners], roster, title)
    if others:
        layout = f"{layout}, with other files beside it" if owners else plain_layout
    found: dict[str, Submission] = {}
    for path, owner in sorted((owners | others).items()):
        # Hand marks are matched by this name, after a trip through a spreadsheet.
        owner.name = " ".join(owner.name.encode(errors="replace").decode().split())
        submission = found.setdefault(owner.student, owner)
        submission.files[path] = files[path]
        submission.prefixes |= owner.prefixes
        submission.late |= owner.late or "late" in map(simplified, path.parts[:-1])
    strays = [str(path) for path in paths if path not in owners and path not in others]
    return Download(layout, list(found.values()), strays)


def moodle_owners(paths: Paths) -> Iterator[tuple[PurePosixPath, Submission]]:
    for path in paths:
        if match := next(filter(None, map(MOODLE.match, path.parts)), None):
            prefixes = {str(path): match.end()} if match.string == path.name else {}
            yield path, Submission(match["name"], moodle=match["id"] or "", prefixes=prefixes)


def canvas_owners(paths: Paths, known: set[str]) -> Iterator[tuple[PurePosixPath, Submission]]:
    for path, (first, *others) in read_download(paths, known).items():
        owner = Submission(first.name, first.user, late=first.late, is_anonymous=not first.user)
        if others:
            doubt = (
                f"its Canvas id could be {first.user} or {others[0].user}. "
                "Pass your Canvas gradebook as --roster"
            )
            owner = Submission(stem_of(path), late=first.late, doubt=doubt)
        owner.prefixes[str(path)] = first.length
        yield path, owner


def stem_of(path: PurePosixPath) -> str:
    return re.sub(r"(?i)\.ipynb.*$|\.\w+$", "", path.name)


def are_one_students(stems: list[str], title: str) -> bool:
    """Say whether these are one piece of work, with any copies, and not several students'."""
    names = sorted({COPY.sub("", stem).casefold() for stem in stems}, key=len)
    if simplified(title) in map(simplified, names):
        return True
    return all(re.match(rf"{re.escape(names[0])}($|[\W_])", name) for name in names)


def plain_owners(paths: Paths, roster: Roster, title: str, depth: int = 0) -> tuple[str, Owners]:
    """The first `depth` folders of each path only wrap the rest."""
    inside: dict[str, Paths] = defaultdict(list)  # The work in each folder. "" is the top.
    for path in filter(may_be_work, paths):
        inside[path.parts[depth] if len(path.parts) > depth + 1 else ""].append(path)
    # Beside a notebook in a folder, a .py file is a helper.
    stems = {
        folder: [stem_of(p) for p in [p for p in work if p.suffix.lower() != ".py"] or work]
        for folder, work in inside.items()
        if folder
    }
    if len(inside) == len(stems) == 1:
        [(folder, work)] = inside.items()
        is_spread = len({path.parent for path in work if path.suffix.lower() != ".py"}) > 1
        is_wrapper = is_spread or not are_one_students(stems[folder], title)
        if (is_wrapper or simplified(folder) == "late") and not roster.find(folder):
            return plain_owners(
                [p for p in paths if p.parts[depth] == folder], roster, title, depth + 1
            )
    shared = Counter(stem for names in stems.values() for stem in set(names))
    common = {stem for stem, count in shared.items() if count > max(1, len(stems) / 2)}
    lone = {folder for folder, names in stems.items() if are_one_students(names, title)}
    by_folder = "" not in inside and 2 * len(lone) >= len(stems)

    def is_a_students(folder: str) -> bool:
        if roster.find(folder) or any(map(roster.find_within, stems[folder])):
            return bool(roster.find_within(folder))
        if re.fullmatch(r"late|ontime", simplified(folder)):
            return False
        is_handout = simplified(title) in (simplified(COPY.sub("", s)) for s in stems[folder])
        return by_folder or is_handout or common >= set(stems[folder])

    folders = set(filter(is_a_students, stems))
    loose = {stem_of(p) for folder, work in inside.items() if folder not in folders for p in work}
    owners = {}
    for path in paths:
        folder, stem = path.parts[depth], stem_of(path)
        if len(path.parts) > depth + 1 and folder in folders:
            owners[path] = Submission(folder)
        elif may_be_work(path):
            # Several downloads of the handout are told apart only by "(1)" and "(2)".
            original = COPY.sub("", stem)
            is_copy = original in loose and simplified(original) != simplified(title)
            owners[path] = Submission(original if is_copy else stem)
        elif len(path.parts) > depth + 1 and by_folder and folder not in inside and inside:
            owners[path] = Submission(folder)
    return f"a {'folder' if by_folder and folders else 'file'} for each student", owners
