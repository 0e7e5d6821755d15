"""Reading and writing whole folders, without harm to files that are not ours."""

import json
from pathlib import Path

from annlab._support.packing import Files, read_folder
from annlab.site.sources import BookError

MANIFEST = ".annlab-site.json"


def read_site(folder: Path) -> Files:
    """Return a built site, less what Sphinx and the theme leave there for their own use."""
    unwanted = (MANIFEST, ".map", ".buildinfo", ".po", ".mo")
    return {name: data for name, data in read_folder(folder).items() if not name.endswith(unwanted)}


def check_destination(folder: Path) -> None:
    if folder.is_file():
        raise BookError(f"{folder} is a file. Name a new or empty folder.")
    visible = [path for path in folder.glob("*") if not path.name.startswith(".")]
    if visible and not (folder / MANIFEST).exists():
        raise BookError(f"{folder} holds files that annlab did not write. Name an empty folder.")


def mirror(files: Files, folder: Path) -> None:
    """Make a folder of ours hold these files."""
    check_destination(folder)
    update(files, folder)


def update(files: Files, folder: Path) -> None:
    """Write the files that differ, and remove those that an earlier call wrote and this lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / MANIFEST
    earlier = json.loads(manifest.read_bytes()) if manifest.exists() else []
    for path in (folder / name for name in earlier if name not in files):
        if path.resolve().is_relative_to(folder.resolve()):
            path.unlink(missing_ok=True)
    for name, data in ({MANIFEST: json.dumps(sorted(files)).encode()} | files).items():
        write_if_changed(folder / name, data)


def write_if_changed(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
