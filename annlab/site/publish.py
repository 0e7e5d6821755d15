"""The book as a folder to publish: the site, with any slides and PDF."""

from importlib.util import find_spec
from pathlib import Path

from annlab._support.packing import Files
from annlab.site.articles import one, parse
from annlab.site.book import read_book
from annlab.site.build import build
from annlab.site.bundles import offline_worker
from annlab.site.folders import check_destination, mirror, read_site
from annlab.site.links import from_page
from annlab.site.slides import decks
from annlab.site.sources import BookError, Page


def publish(
    folder: Path, *, pdf: bool = False, slides: bool = False, solutions: bool | None = None
) -> None:
    check_destination(folder)
    if pdf and not (find_spec("playwright") and find_spec("pypdf")):
        raise BookError("Printing needs two more packages. Run: pip install playwright pypdf")
    site = read_site(build(solutions=solutions))
    if pdf or slides:
        book, offers = read_book(), {}
        if slides:
            site |= decks(site, book)
            offers["slides.html"] = "Slides"
        if pdf:
            from annlab.site.printing import print_book

            print("Printing the PDF.", flush=True)
            site["annlab.pdf"] = print_book(site, book)
            offers["annlab.pdf"] = "The book as a PDF"
        site[f"{book.pages[0].name}.html"] = with_offers(site, book.pages[0], offers)
        site |= offline_worker(site)
    mirror(site, folder)


def with_offers(site: Files, page: Page, offers: dict[str, str]) -> bytes:
    front = parse(site, page.name)
    for path, text in offers.items():
        one(front, ".ann-downloads").insert(0, item := front.new_tag("li"))
        item.append(front.new_tag("a", href=from_page(page, path), string=text))
    return str(front).encode()
