"""The files in a folder or a zip, and one student's share of them."""

import contextlib
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

LARGEST_ZIP = 2 * 2**30  # Once unpacked, though it never is: notebooks are read one at a time.
LARGEST_NOTEBOOK = 50 * 2**20
LARGEST_COMPANIONS = 20 * 2**20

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
    days_late: float | None = None
    is_anonymous: bool = False
    doubt: str = ""  # Why it needs review, whatever it holds.
    files: Files = field(default_factory=dict)
    prefixes: dict[str, int] = field(default_factory=dict)  # The letters that a site put in front.

    @property
    def student(self) -> str:
        number = self.canvas or self.moodle
        return f"{self.name} ({number})" if number else self.name

    def own_name(self, path: PurePosixPath) -> str:
        """Return the name that the student gave to a file."""
        return path.name[self.prefixes.get(str(path), 0) :]

    def read(self, path: PurePosixPath) -> bytes:
        try:
            with self.files[path]() as file:
                content = file.read(LARGEST_NOTEBOOK + 1)
        except Exception as error:  # A damaged zip raises many kinds.
            raise ReviewError(f"{path.name} cannot be read ({error})") from None
        if len(content) > LARGEST_NOTEBOOK:
            raise ReviewError(f"{path.name} is over {LARGEST_NOTEBOOK // 2**20} MB")
        return content

    def companions(self) -> dict[PurePosixPath, bytes]:
        """Return the modules and data that an answer may open, as far as they fit."""
        found, room = {}, LARGEST_COMPANIONS
        for path in self.files:
            if path.suffix.lower() in (".py", ".npz", ".npy", ".csv", ".json", ".txt"):
                with contextlib.suppress(ReviewError):
                    if not is_notebook(path) and len(content := self.read(path)) <= room:
                        found[path], room = content, room - len(content)
        return found


def is_notebook(path: PurePosixPath) -> bool:
    return ".ipynb" in path.name.lower()  # Browsers sometimes add .json or .txt.


def may_be_work(path: PurePosixPath) -> bool:
    return is_notebook(path) or path.suffix.lower() == ".py"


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
    elif may_be_work(PurePosixPath(source.name)):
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
