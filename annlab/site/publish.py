"""The book as a folder to publish: the site, the package to download, and any slides and PDF."""

from importlib.util import find_spec
from pathlib import Path

from annlab.site.articles import one, parse
from annlab.site.build import build
from annlab.site.bundles import offline_worker, wheel
from annlab.site.folders import Files, check_destination, mirror, read_folder
from annlab.site.hosting import WHEEL, repository
from annlab.site.slides import decks
from annlab.site.sources import BookError, read_book


def publish(
    folder: Path, *, pdf: bool = False, slides: bool = False, solutions: bool = True
) -> None:
    check_destination(folder)
    if pdf and not (find_spec("playwright") and find_spec("pypdf")):
        raise BookError("Printing needs two more packages. Run: pip install playwright pypdf")
    site = read_folder(build(solutions=solutions))
    offers = {}
    if pdf:
        from annlab.site.printing import print_book

        print("Printing the PDF.", flush=True)
        site["annlab.pdf"] = print_book(site, read_book())
        offers["annlab.pdf"] = "The book as a PDF"
    if slides:
        site |= decks(site, read_book())
        offers["slides.html"] = "Slides"
    if solutions:  # The package holds them.
        site[WHEEL], offers[WHEEL] = wheel(), "The annlab package, for pip"
    if solutions and repository():
        site["requirements.txt"] = f"./{WHEEL}\n".encode()  # Binder installs what this lists.
        site["runtime.txt"] = b"python-3.12\n"
    site["index.html"] = with_offers(site, offers)
    mirror(site | offline_worker(site), folder)


def with_offers(site: Files, offers: dict[str, str]) -> bytes:
    front = parse(site, "index")
    downloads = front.new_tag("ul")
    for path, text in offers.items():
        downloads.append(item := front.new_tag("li"))
        item.append(front.new_tag("a", href=path, string=text))
    one(front, "article.bd-article").append(downloads)
    return str(front).encode()
