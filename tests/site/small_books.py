"""Writing a small book, building it as a user would, and looking at the result."""

import os
import re
import subprocess
from html import unescape
from urllib.parse import unquote, urlsplit

from annlab._support.locations import ROOT
from annlab.site.build import JUPYTER_BOOK


def cell(code, options=""):
    return f"```{{code-cell}} ipython3\n{options}{code}\n```\n"


def write_book(root, pages, files=()):
    """The first page is the front page."""
    front, *others = pages
    chapters = "".join(f"\n  - file: {name}" for name in others)
    toc = f"format: jb-book\nroot: {front}\n" + f"chapters:{chapters}\n" * bool(others)
    texts = {f"{name}.md": text for name, text in pages.items()} | {"_toc.yml": toc}
    for name, text in (texts | dict(files)).items():
        (root / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "book" / name).write_text(text, encoding="utf-8")
    (root / "_config.yml").write_bytes((ROOT / "_config.yml").read_bytes())
    return root / "book"


def jupyter_book(root, *arguments, **environment):
    return subprocess.run(
        [*JUPYTER_BOOK, "build", *arguments],
        cwd=root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def dead_links(site):
    pages = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    texts = {path.resolve(): path.read_text(encoding="utf-8") for path in pages}
    ids = {path: set(re.findall(r' id="([^"]+)"', text)) for path, text in texts.items()}
    dead = []
    for path, text in texts.items():
        links = re.findall(r'<(?:a|img|link|script)\b[^>]*? (?:href|src)="([^"]+)"', text)
        for link in {*links, *re.findall(r' data-(?:grid|file)="([^"]+)"', text)}:
            url = urlsplit(unescape(link))
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            anchor = unquote(url.fragment)
            is_lost = anchor and "=" not in anchor and anchor not in ids.get(target, ())
            if not url.scheme and (not target.exists() or is_lost):
                dead.append(f"{path.name}: {link}")
    return dead
