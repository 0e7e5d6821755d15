"""The whole book as one PDF, printed by Chromium with every figure at its starting state."""

import io
import json
import tempfile
from html import escape
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag
from playwright.sync_api import Error
from pypdf import PdfReader

from annlab._support.packing import Files
from annlab.site.articles import article, document, one
from annlab.site.book import Book
from annlab.site.chromium import chromium
from annlab.site.folders import mirror
from annlab.site.serve import serving
from annlab.site.sources import BookError

ON_SCREEN_ONLY = ("playground", "api", "instructors")
WIDTH = 688  # A4 inside the margins that web/print.css sets, in CSS pixels.
DRAWN = (
    "[...document.querySelectorAll('.ann-figure')].every(f => f.querySelector('.ann-marks svg'))"
)
NUMBER_PAGES = """numbers => {
    for (const cell of document.querySelectorAll("[data-page-of]")) {
        cell.textContent = numbers[cell.dataset.pageOf];
    }
}"""


def printable(site: Files, name: str, names: list[str]) -> Tag:
    """Return a page's content, with links that work inside one document and nothing to type in."""
    content = article(site, name)
    for exercise in content.select(".ann-exercise"):
        starter = json.loads(one(exercise, ":scope > script").extract().get_text()).get("starter")
        exercise["class"] = "ann-printed-exercise"
        if starter:
            field = one(exercise, ".ann-answer")
            field.name, field.string = "pre", starter.split("\n\n\n")[-1]
    for hidden in content.select(".ann-hint, .ann-solution"):
        hidden.decompose()
    for folded in content.select("details"):
        folded["open"] = ""
    for element in content.select("[id]"):
        element["id"] = f"{name}-{element['id']}"
    for link in content.select("a[href]:not([href^=http])"):
        page, _, anchor = str(link["href"]).partition("#")
        target = page.removesuffix(".html") or name
        if target in names:
            link["href"] = f"#{target}-{anchor}".rstrip("-")
        else:
            link.unwrap()
    content["id"], content["class"] = name, "ann-chapter"
    return content


def print_book(site: Files, book: Book) -> bytes:
    pages = [page for page in book.pages if page.name not in ON_SCREEN_ONLY]
    names = [page.name for page in pages]
    rows = "".join(
        f'<a href="#{page.name}">{f"{page.chapter}. " if page.chapter else ""}'
        f"{escape(page.plain_title)}"
        f'<span data-page-of="{page.name}">0</span></a>'
        for page in pages
    )
    contents = f"<h1>{escape(book.settings.title)}</h1>"
    contents += f'<nav class="ann-contents">{rows}</nav>'
    body = contents + "".join(str(printable(site, name, names)) for name in names)
    with tempfile.TemporaryDirectory() as folder:
        mirror(site | {"print.html": document(site, book, "", "ann-print", body)}, Path(folder))
        try:
            return print_page(Path(folder), names)
        except Error as error:
            raise BookError(
                f"Chromium could not print the book: {error.message.splitlines()[0]}\nIf you have "
                "none, run `playwright install chromium`, or set ANNLAB_BROWSER to its path."
            ) from None


def print_page(folder: Path, names: list[str]) -> bytes:
    with serving(folder) as address, chromium() as browser:
        tab = browser.new_page(viewport={"width": WIDTH, "height": 1000}, device_scale_factor=2)
        tab.set_default_timeout(300_000)
        tab.emulate_media(media="print")
        tab.goto(f"{address}print.html", wait_until="networkidle")
        tab.wait_for_function(DRAWN)
        tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
        # Only a first printing can tell which page each chapter starts on.
        draft = PdfReader(io.BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))
        places = {
            unquote(name.lstrip("/")): place for name, place in draft.named_destinations.items()
        }
        numbers = {
            name: 1 + (draft.get_destination_page_number(places[name]) or 0) for name in names
        }
        tab.evaluate(NUMBER_PAGES, numbers)
        return tab.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)
