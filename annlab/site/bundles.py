"""The files that carry annlab elsewhere: into the browser, into a notebook, and offline."""

import hashlib
import json
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from annlab import __version__
from annlab._support.locations import ASSETS, BOOK, ROOT
from annlab._support.packing import FOR_AUTHORS, library_files, store, zipped
from annlab.course import catalog
from annlab.site.folders import Files, read_folder
from annlab.site.hosting import WHEEL


def package_for_browser(with_exercises: bool) -> bytes:
    files = library_files(without={*FOR_AUTHORS, "grader", "tabular"})
    if with_exercises:
        files |= {
            f"annlab/{p.relative_to(ROOT).as_posix()}": p.read_bytes() for p in catalog.files()
        }
    return zipped(files)


def wheel() -> bytes:
    """Pack the annlab that is running as a wheel again, which needs neither Node nor a network."""
    files = library_files() | read_folder(BOOK, "annlab/book/")
    files["annlab/_config.yml"] = (ROOT / "_config.yml").read_bytes()
    installed = distribution("annlab")
    for name in [
        "METADATA",
        "WHEEL",
        "entry_points.txt",
        "licenses/LICENSE",
        "licenses/annlab/data/files/README.md",
    ]:
        files[f"annlab-{__version__}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    with tempfile.TemporaryDirectory() as folder:
        with WheelFile(Path(folder) / WHEEL, "w") as archive:
            store(archive, files)
        return (Path(folder) / WHEEL).read_bytes()


def offline_worker(site: Files) -> Files:
    """Return the service worker that keeps this edition of the site for use with no network."""
    names = sorted(
        name
        for name in site
        if not name.startswith((".", "notebooks/"))
        and not name.endswith((".whl", ".pdf", "keeper.js"))
    )
    edition = hashlib.sha256(b"".join(site[name] for name in names)).hexdigest()[:16]
    listing = f"const BOOK = {json.dumps({'edition': edition, 'files': names})};\n"
    return {"keeper.js": listing.encode() + (ASSETS / "keeper.js").read_bytes()}
