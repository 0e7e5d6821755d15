"""What a homework notebook carries with it: its files, and numbers for every student."""

import base64
import hashlib
import json
import sys
import unicodedata
import zlib
from pathlib import Path
from typing import Any

from annlab.course.notebook_checks import show_markdown
from annlab.course.written import PLACEHOLDER

VARIANTS = 256
SHOWN_FOR = "These numbers are for the id"


def plain_id(typed: object) -> str:
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split()).strip("`")


def variant_for(stamp: str, exercise: str, typed: object) -> int:
    """Two students who share the numbers of one exercise will seldom share those of another."""
    digest = hashlib.sha256(f"{stamp} {exercise} {plain_id(typed)}".encode(errors="replace"))
    return int(digest.hexdigest(), 16) % VARIANTS


def pack(content: dict[str, Any]) -> str:
    return base64.b64encode(zlib.compress(json.dumps(content).encode())).decode()


def place_files(files: dict[str, str]) -> None:
    """Write the files that are not there yet. One that a student has changed is left alone."""
    for name, content in files.items():
        if not (path := Path(name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))
    if files:
        sys.path.append(str(Path.cwd()))
        sys.path_importer_cache.clear()


class Homework:
    def __init__(self, packed: str) -> None:
        content = json.loads(zlib.decompress(base64.b64decode(packed)))
        self.stamp, self.sums = content["stamp"], content["sums"]
        place_files(content["files"])

    def variant(self, exercise: str, typed: object) -> tuple[int, dict[str, str]]:
        return self.sums[exercise]["variants"][variant_for(self.stamp, exercise, typed)]

    def seed(self, exercise: str, typed: object) -> int:
        return self.variant(exercise, typed)[0] if plain_id(typed) else self.sums[exercise]["seed"]

    def show(self, exercise: str, typed: object) -> None:
        """Show the question, with this student's numbers."""
        if not plain_id(typed):
            return show_markdown("**Type your id at the top, run that cell, and then this one.**")
        numbers = self.variant(exercise, typed)[1]
        text = PLACEHOLDER.sub(lambda match: numbers[match[1]], self.sums[exercise]["text"])
        show_markdown(f"{text}\n\n{SHOWN_FOR} `{plain_id(typed)}`.")
