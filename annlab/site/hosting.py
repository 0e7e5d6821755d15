"""Links that depend on where the book is published: Colab, Binder and the wheel."""

import re
from dataclasses import dataclass

import yaml

from annlab import __version__
from annlab._support.locations import ROOT
from annlab.site.sources import BookError

WHEEL = f"annlab-{__version__}-py3-none-any.whl"
BRANCH = "gh-pages"  # The workflow puts the built site, notebooks included, on this branch.


@dataclass
class Repository:
    name: str  # OWNER/NAME on GitHub.

    @property
    def wheel(self) -> str:
        return f"https://github.com/{self.name}/raw/{BRANCH}/{WHEEL}"


def repository() -> Repository | None:
    url = yaml.safe_load((ROOT / "_config.yml").read_bytes())["repository"]["url"]
    if not url:
        return None
    if not (match := re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", url)):
        raise BookError(f"In _config.yml, write https://github.com/OWNER/NAME, not {url!r}.")
    return Repository(match[1])


def launch_links(page: str) -> str:
    path = f"notebooks/{page}.ipynb"
    links = [f'<a href="{path}" download>Download as a notebook</a>']
    if home := repository():
        colab = f"https://colab.research.google.com/github/{home.name}/blob/{BRANCH}/{path}"
        binder = f"https://mybinder.org/v2/gh/{home.name}/{BRANCH}?labpath={path}"
        links += [f'<a href="{colab}">Open in Colab</a>', f'<a href="{binder}">Open in Binder</a>']
    return f'<p class="ann-launch">{" · ".join(links)}</p>'


def install_note() -> str:
    home = repository()
    fetch = "" if home else "download the package from the published book's front page, and "
    return (
        f"If `import annlab` fails, {fetch}run "
        f"`%pip install {home.wheel if home else WHEEL}` in a new cell."
    )
