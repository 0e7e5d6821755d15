"""Writing a file whole or not at all, so that a crash never leaves half of one."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Give a file to write in place of `path`. It takes that name only once it is finished."""
    require_folder_of(path)
    if path.exists() and not path.is_file():  # A pipe or a device can only be written to.
        yield path
        return
    path = path.resolve()  # A link stays a link.
    draft = path.with_name(f".annlab-{os.urandom(6).hex()}.part")
    try:
        if path.exists():  # A private file stays private.
            draft.touch(mode=path.stat().st_mode & 0o777 | 0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        try:
            draft.replace(path)
        except PermissionError as error:
            raise PermissionError(
                f"{path} cannot be replaced. If it is open in another program, such as Excel, "
                "close it there and try again."
            ) from error
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(path) as draft:
        draft.write_bytes(content)


def require_folder_of(path: Path) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Make it, then try again.")
