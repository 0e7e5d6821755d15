"""Finding each student's files in a folder, or in the zip that Canvas or Moodle gives."""

import contextlib
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

LARGEST_ZIP = 2 * 2**30  # Once unpacked, though it never is: notebooks are read one at a time.
LARGEST_NOTEBOOK = 50 * 2**20
CANVAS = re.compile(
    r"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>\d+)_(\d+_.+|text\.html|link\.html)"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")

Opener = Callable[[], IO[bytes]]
Files = dict[PurePosixPath, Opener]


class ReviewError(Exception):
    """A submission that a person must look at. The message says why."""


@dataclass
class Submission:
    name: str
    canvas: str = ""
    moodle: str = ""
    late: bool = False
    files: Files = field(default_factory=dict)

    @property
    def student(self) -> str:
        number = self.canvas or self.moodle
        return f"{self.name} ({number})" if number else self.name

    def notebooks(self) -> Iterator[bytes]:
        for path in filter(is_notebook, self.files):
            try:
                with self.files[path]() as file:
                    content = file.read(LARGEST_NOTEBOOK + 1)
            except Exception as error:  # A damaged zip raises many kinds.
                raise ReviewError(f"{path.name} cannot be read ({error})") from None
            if len(content) > LARGEST_NOTEBOOK:
                raise ReviewError(f"{path.name} is over {LARGEST_NOTEBOOK // 2**20} MB")
            yield content


def is_notebook(path: PurePosixPath) -> bool:
    return ".ipynb" in path.name.lower()  # Browsers sometimes add .json or .txt.


def open_file(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():  # A link could lead to the solutions.
        raise OSError("it is a link, or not an ordinary file")
    return path.open("rb")


def leaves_its_folder(name: str) -> bool:
    path = PureWindowsPath(name)  # This takes both kinds of slash for separators.
    return bool(path.anchor) or ".." in path.parts


def files_in_zip(archive: zipfile.ZipFile) -> Files:
    entries = archive.infolist()
    if outside := next((e.filename for e in entries if leaves_its_folder(e.filename)), None):
        raise ValueError(f"This zip is refused: the path {outside!r} leaves its folder.")
    if sum(entry.file_size for entry in entries) > LARGEST_ZIP:
        raise ValueError(
            f"This zip is refused: it unpacks to over {LARGEST_ZIP // 2**30} GB. If you trust it, "
            "unpack it yourself and grade the folder."
        )
    return {
        PurePosixPath(entry.filename.replace("\\", "/")): partial(archive.open, entry)
        for entry in entries
        if not entry.is_dir()
    }


@contextlib.contextmanager
def open_files(source: Path, besides: Path | None = None) -> Iterator[Files]:
    """Give a way to open each file of a folder, a zip or a lone notebook, by its relative path."""
    if source.is_dir():
        left_out = besides.resolve() if besides else None
        yield {
            PurePosixPath(path.relative_to(source.resolve()).as_posix()): partial(open_file, path)
            for path in source.resolve().rglob("*")
            if (path.is_symlink() or not path.is_dir()) and left_out not in path.parents
        }
    elif source.suffix == ".ipynb":
        yield {PurePosixPath(source.name): partial(open_file, source)}
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(
                f"{source} is not a folder, or a whole zip. Download it again."
            ) from None
        with archive:
            yield files_in_zip(archive)


def is_clutter(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def sort_files(files: Files) -> tuple[list[Submission], list[str]]:
    """Return the submissions, and the names of the files that belong to none."""
    paths = sorted(path for path in files if not is_clutter(path))
    notebooks = Counter(path.parts[0] for path in paths if is_notebook(path))
    is_wrapped = len({path.parts[0] for path in paths}) == 1 and notebooks.total() > 1
    if is_wrapped and not MOODLE.fullmatch(paths[0].parts[0]):
        return sort_files({PurePosixPath(*path.parts[1:]): files[path] for path in paths})
    found: dict[str, Submission] = {}
    strays = []
    for path in paths:
        if submission := owner(path, notebooks[path.parts[0]]):
            # Hand marks are matched by this name, after a trip through a spreadsheet.
            submission.name = " ".join(submission.name.encode(errors="replace").decode().split())
            found.setdefault(submission.student, submission).files[path] = files[path]
        else:
            strays.append(str(path))
    return list(found.values()), strays


def owner(path: PurePosixPath, notebooks_in_folder: int) -> Submission | None:
    if moodle := next(filter(None, map(MOODLE.fullmatch, path.parts)), None):
        return Submission(moodle["name"], moodle=moodle["id"])
    if len(path.parts) > 1 and notebooks_in_folder <= 1:
        return Submission(path.parts[0])
    if canvas := CANVAS.fullmatch(path.name):
        return Submission(canvas["name"], canvas=canvas["id"], late=bool(canvas["late"]))
    return Submission(re.sub(r"(?i)\.ipynb[^/]*$", "", str(path))) if is_notebook(path) else None
