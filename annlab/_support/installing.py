"""The code that puts annlab into a notebook's kernel, where it may be missing."""

# What a notebook needs. Leaving out the book's own tools keeps Colab's packages as they are.
NEEDS = ["numpy>=2", "matplotlib", "contourpy", "tqdm", "anywidget", "latex2mathml"]
NEEDS += ["markdown-it-py", "mdit-py-plugins"]  # For quizzes.
NEEDS += ["beautifulsoup4", "openpyxl", "pyarrow", "python-dateutil"]  # For tables.
WITH_ADDRESS = """\
    import importlib, subprocess, sys

    print("Installing annlab.")
    for packages in [["--force-reinstall", "--no-deps", {address!r}], {needs!r}]:
        pip = subprocess.run([sys.executable, "-m", "pip", "install", *packages], capture_output=True, text=True)
        if pip.returncode:
            raise ImportError(f"annlab was not installed. Check your connection, and run this cell again.\\n{{pip.stderr}}") from None
    for name in [name for name in sys.modules if name.partition(".")[0] == "annlab"]:
        del sys.modules[name]
    importlib.invalidate_caches()"""  # noqa: E501
WITHOUT = """\
    raise ImportError(
        "This needs annlab {version} or later. {source} "
        "Do not run `pip install annlab`, which fetches somebody else's package."
    ) from None"""


def install_code(version: str, address: str, source: str) -> str:
    """With no address, the code gives `source`, a sentence on where to get annlab."""
    cure = (WITH_ADDRESS if address else WITHOUT).format(needs=NEEDS, **locals())
    return (
        "try:\n    from annlab.course.teaching import require\n\n"
        f'    require("{version}")\nexcept ImportError:\n{cure}'
    )
