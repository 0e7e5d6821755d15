"""The files that carry annlab elsewhere: into the browser, into a notebook, and offline."""

import hashlib
import json
import re
import tempfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import yaml
from wheel.wheelfile import WheelFile

from annlab._support.locations import ASSETS, BOOK
from annlab._support.packing import FOR_AUTHORS, Files, library_files, read_folder, store, zipped
from annlab.course import catalog
from annlab.course.contents import page_names
from annlab.site.book import Book
from annlab.site.hosting import course_files, is_as_shipped, wheel_name, wheel_version
from annlab.site.links import attachments
from annlab.site.sealing import sealed_source

ABOUT_THE_PACKAGE = ["WHEEL", "entry_points.txt", "licenses/LICENSE"]
ABOUT_THE_PACKAGE += ["licenses/annlab/data/files/README.md"]


@cache
def exercise_files(book: Book) -> Files:
    def content(path: Path) -> bytes:
        is_open = book.settings.solutions or path.suffix != ".py"
        return path.read_bytes() if is_open else sealed_source(catalog.load(path))

    return {f"annlab/book/{name}": content(path) for name, path in course_files(book).items()}


def package_for_browser(book: Book) -> bytes:
    library = library_files(without={*FOR_AUTHORS, "grader", "tabular"})
    exercises = {name: data for name, data in exercise_files(book).items() if name.endswith(".py")}
    return zipped(library | exercises)


def wheel_files(book: Book) -> Files:
    """Return the annlab that is running, with this book in it. Nothing unpublished goes in."""
    sources = {f"{name}.md": (BOOK / f"{name}.md") for name in page_names(BOOK)}
    sources = {name: path for name, path in sources.items() if path.exists()}
    sources |= {f"{page.name}{page.path.suffix}": page.path for page in book.pages}
    pages = {name: path.read_bytes() for name, path in sources.items()}
    pages |= {name: data for page in book.pages for name, data in attachments(book, page).items()}
    pages |= read_folder(book.folder / "_static", "_static/") | {"_toc.yml": book.toc.read_bytes()}
    files = library_files() | {f"annlab/book/{name}": data for name, data in pages.items()}
    files["annlab/_config.yml"] = config_of(book)
    installed, version = distribution("annlab"), wheel_version(book)
    about = {name: installed.read_text(name) or "" for name in ["METADATA", *ABOUT_THE_PACKAGE]}
    about["METADATA"] = re.sub(
        "(?m)^Version: .*", f"Version: {version}", about["METADATA"], count=1
    )
    files |= {f"annlab-{version}.dist-info/{name}": text.encode() for name, text in about.items()}
    return files | exercise_files(book)


def config_of(book: Book) -> bytes:
    """Return annlab's own `_config.yml`, with this book's settings if they differ."""
    if is_as_shipped(book):
        return (BOOK.parent / "_config.yml").read_bytes()
    config, settings = yaml.safe_load((BOOK.parent / "_config.yml").read_bytes()), book.settings
    config |= {"title": settings.title, "repository": {"url": settings.repository}}
    config["parse"]["myst_substitutions"] = settings.words
    config["sphinx"]["config"]["annlab_solutions"] = settings.solutions
    return yaml.safe_dump(config, allow_unicode=True, sort_keys=False).encode()


def wheel(book: Book, cache: Path) -> bytes:
    """Pack a wheel, which needs neither Node nor a network. The last one is kept in `cache`."""
    files = wheel_files(book)
    digest = hashlib.sha256(b"".join(name.encode() + files[name] for name in sorted(files)))
    kept = cache / f"{digest.hexdigest()[:16]}.whl"
    if not kept.exists():
        for old in cache.glob("*.whl"):
            old.unlink()
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            with WheelFile(Path(folder) / wheel_name(book), "w") as archive:
                store(archive, files)
            (Path(folder) / wheel_name(book)).rename(kept)
    return kept.read_bytes()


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
