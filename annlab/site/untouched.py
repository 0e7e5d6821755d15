"""Telling a notebook that is still as annlab wrote it from one that holds a learner's work."""

import hashlib
import json
from typing import Any

# The notebooks of version 0.1.0 do not carry their own digests.
FIRST_RELEASE = """
0e0af35aac8b 241f82334bff 39033bfb0d83 55ab3a2ed9fb 58b152c7d467 5d7f1b63be7a 671f3e7be76c
86f546d3f0c2 8996e3ed8ac4 8e1d505e06dd 937db72f3495 99c5ca7d2c0b 9a9be846556f a80527b855db
a8ad8f25ee49 adaae8adb8b5 c16b099b5fdc c6237fd705ec d2fc190a5c57 d4e736bbfadd d5b446395630
d6fa36375c90 dba97688546c de115664ddb1 ee8566fd2a92 f7e25ec5ecd4 fd367214270e
"""


def digest_of(cells: list[Any]) -> str:
    sources = ["".join(cell["source"]) for cell in cells]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def is_untouched(content: bytes) -> bool:
    """Say whether this is one of our notebooks, with no cell changed and none run."""
    try:
        notebook = json.loads(content)
        cells, written = notebook["cells"], notebook["metadata"].get("annlab", {}).get("written")
        has_run = any(cell.get("execution_count") for cell in cells)
        return digest_of(cells) in [written, *FIRST_RELEASE.split()] and not has_run
    except (ValueError, LookupError, TypeError, AttributeError):
        return False
