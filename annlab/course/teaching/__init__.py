"""What a homework notebook calls. Notebooks that were handed out import it by this name."""

import re

import annlab


def require(version: str) -> None:
    """Raise an ImportError if this annlab is older than the one that wrote the notebook."""
    have, need = ([*map(int, re.findall(r"\d+", v)[:3])] for v in (annlab.__version__, version))
    if have < need:
        raise ImportError(f"This is annlab {annlab.__version__}, and the notebook needs {version}.")
