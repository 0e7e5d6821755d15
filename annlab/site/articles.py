"""Taking the built pages apart, to put their content together again as slides or as one book."""

from html import escape
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from annlab._support.packing import Files
from annlab.site.book import Book
from annlab.site.theme import failed_script


def parse(site: Files, name: str) -> BeautifulSoup:
    return BeautifulSoup(site[f"{name}.html"].decode(), "html.parser")


def one(parent: Tag, selector: str) -> Tag:
    found = parent.select_one(selector)
    if found is None:
        raise LookupError(f"The built page has no {selector}.")
    return found


def article(site: Files, name: str) -> Tag:
    """Return a page's own content, without its folded code and its links to itself."""
    content = one(parse(site, name), "article.bd-article")
    for clutter in content.select(
        ".headerlink, .ann-launch, .ann-downloads, div.cell.tag_hide-input"
    ):
        clutter.decompose()
    for attribute in ("src", "srcset", "href", "data-grid", "data-file") if "/" in name else ():
        for element in content.select(f'[{attribute}]:not([{attribute}=""], [{attribute}^="#"])'):
            element[attribute] = urljoin(name, str(element[attribute]))  # It moves to the top.
    return content


def document(site: Files, book: Book, title: str, kind: str, body: str) -> bytes:
    """Wrap content in a bare page that has the book's styles, figures and maths."""
    links = parse(site, "genindex").select("head link[rel=stylesheet]")
    cards = [name for name in site if "sphinx-design" in name and "sd-" in body]
    styles = "".join(
        [*(f'<link rel="stylesheet" href="{name}">' for name in cards), *map(str, links)]
    )
    title = " — ".join(filter(None, [title, book.settings.title]))
    return f"""<!DOCTYPE html>
<html lang="en-GB" data-theme="light" class="{kind}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><link rel="icon" href="data:,">{styles}
<script>{failed_script()}</script>
<script>MathJax = {{options: {{enableMenu: false, processHtmlClass: "math"}}}}</script>
<script defer src="assets/mathjax/tex-chtml.js"></script>
<script type="module" src="assets/page.js"></script>
</head><body><main class="bd-content"><div class="bd-article">{body}</div></main></body></html>
""".encode()
