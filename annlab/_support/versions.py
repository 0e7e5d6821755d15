"""Opening a stored file, which may be damaged, or may come from a newer annlab."""

import contextlib
from collections.abc import Iterator


class ExplainedError(ValueError):
    """A reason other than damage why a file cannot be opened."""


def require_version(path: object, version: int, newest: int) -> None:
    if version > newest:
        raise ExplainedError(
            f"{path} is in format version {version}, and this annlab reads up to version "
            f"{newest}. Upgrade annlab to open it."
        )


@contextlib.contextmanager
def damage_means(message: str) -> Iterator[None]:
    """Give one message for whatever goes wrong, as damage can surface as any kind of error."""
    try:
        yield
    except ExplainedError:
        raise
    except Exception as error:
        raise ValueError(message) from error
