"""Naming, writing and reading the files of an assignment and its results."""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from annlab._support.drafts import write_whole
from annlab._support.versions import damage_means, require_version

FORMAT = 2
RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # By Windows.


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def digest(*parts: str | bytes) -> str:
    hashes = (hashlib.sha256(as_bytes(part)).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()


def file_names(labels: list[str]) -> list[str]:
    """Return a name for each label that is safe on any system, and differs in more than case."""
    names: dict[str, str] = {}
    encoding = sys.getfilesystemencoding()  # A locale that is not UTF-8 lacks most letters.
    for label in labels:
        name = re.sub(r"[^\w.-]+", "-", label.encode(encoding, "replace").decode(encoding))
        name = name[:50].strip("-.")
        if not name or name.casefold() in names or RESERVED.fullmatch(name.partition(".")[0]):
            name = f"{digest(label, str(len(names)))[:6]}-{name}".strip("-")
        names[name.casefold()] = name
    return list(names.values())


def write(path: Path, content: str | bytes) -> None:
    data = as_bytes(content)
    if not (path.is_file() and path.read_bytes() == data):
        write_whole(path, data)


def write_json(path: Path, content: dict[str, Any]) -> None:
    write(path, json.dumps({"format": FORMAT} | content, indent=1))


def read_json(path: Path) -> dict[str, Any]:
    data = path.read_bytes()
    with damage_means(f"{path} is damaged. Restore it from a copy."):
        content = json.loads(data)
        require_version(path, content.pop("format"), FORMAT)
    return content
