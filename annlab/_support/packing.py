"""annlab's own files as a zip, to carry it into the browser, a wheel or Gradescope."""

import io
import zipfile
from collections.abc import Collection
from pathlib import Path

from annlab._support.locations import PACKAGE

Files = dict[str, bytes]
NOT_LIBRARY = {"web", "book", "_config.yml", "__pycache__"}
# What neither a learner's code nor its check can need.
FOR_AUTHORS = {"site", "cli", "assets", "mnist.npz"}


def library_files(without: Collection[str] = ()) -> Files:
    """Return the package's files by their paths, less the files and folders with these names."""
    paths = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()]
    return {
        f"annlab/{path.as_posix()}": (PACKAGE / path).read_bytes()
        for path in paths
        if NOT_LIBRARY.isdisjoint(path.parts) and set(without).isdisjoint(path.parts)
    }


def store(archive: zipfile.ZipFile, files: Files) -> None:
    """Store files with no dates, so that the same files give the same archive."""
    for name, content in sorted(files.items()):
        entry = zipfile.ZipInfo(name)
        entry.create_system = 3  # Unix, so that the permissions count.
        entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
        is_packed = name.endswith((".npz", ".zip", ".woff"))
        archive.writestr(entry, content, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED)


def zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        store(archive, files)
    return content.getvalue()


def read_folder(folder: Path, prefix: str = "") -> Files:
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
