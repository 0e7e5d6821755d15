"""Where the package keeps the files that are not code."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ASSETS = PACKAGE / "assets"

# A wheel carries the book inside the package. In a checkout it stands beside the package.
IN_CHECKOUT = not (PACKAGE / "book").is_dir()
ROOT = PACKAGE.parent if IN_CHECKOUT else PACKAGE
BOOK = ROOT / "book"
