"""Networks as files: a NumPy .npz archive with a JSON header, and never a pickle."""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.drafts import draft_of
from annlab._support.versions import damage_means, require_version

FORMAT, VERSION = "annlab-network", 2
Header = dict[str, Any]


def write_archive(path: str | os.PathLike[str], header: Header, arrays: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, "version": VERSION} | header)
    with draft_of(Path(path)) as draft, draft.open("wb") as file:
        np.savez(file, header=text, **arrays)


@contextlib.contextmanager
def open_archive(path: str | os.PathLike[str]) -> Iterator[tuple[Header, Mapping[str, Array]]]:
    """Give the header and the arrays. An error in using them is put down to damage too."""
    message = (
        f"{path} is damaged, or is not a network that annlab saved. "
        "Check the name, or save the network again with net.save(...)."
    )
    with (
        open(path, "rb") as file,
        damage_means(message),
        np.lib.npyio.NpzFile(file, allow_pickle=False) as archive,
    ):
        header = json.loads(str(archive["header"]))
        if header["format"] != FORMAT or (archive.zip and archive.zip.testzip()):
            raise ValueError("The format's name or a checksum is wrong.")
        require_version(path, header["version"], VERSION)
        yield header, archive
