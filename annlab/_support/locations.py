"""Where the files that are not code are: the package's own, and an instructor's edition."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ASSETS = PACKAGE / "assets"

# A wheel carries the book inside the package. In a checkout it stands beside the package.
IN_CHECKOUT = not (PACKAGE / "book").is_dir()
ROOT = PACKAGE.parent if IN_CHECKOUT else PACKAGE
BOOK = ROOT / "book"
CHOSEN_BOOK = "ANNLAB_BOOK"  # By this variable, a command tells its kernels which book it uses.


def current_book() -> Path:
    """Return the `book` folder of the edition that we are in, or else annlab's own."""
    if chosen := os.environ.get(CHOSEN_BOOK):
        return Path(chosen)
    here = Path.cwd()
    # Exercises are code, so a folder above, such as /tmp, counts only if it is the user's own.
    roots = [here, *(folder for folder in here.parents if is_own(folder / "_config.yml"))]
    return next((root / "book" for root in roots if is_edition(root)), BOOK)


def is_own(path: Path) -> bool:
    return os.access(path, os.R_OK) and (
        not hasattr(os, "getuid") or path.stat().st_uid == os.getuid()
    )


def is_edition(root: Path) -> bool:
    config = root / "_config.yml"
    return config.is_file() and (root / "book").is_dir() and b"annlab.site" in config.read_bytes()
