"""A deck for each chapter: its figures, formulas, myths and quiz, with its prose as the notes."""

from collections.abc import Iterator
from html import escape

from bs4 import Tag

from annlab._support.packing import Files
from annlab.site.articles import article, document, one
from annlab.site.book import Book
from annlab.site.sources import Page, slug

SHOWN = (
    ".ann-figure, .ann-box, .ann-source, .ann-question, div.math, div.cell:has(img), "
    ".pst-scrollable-table-container, table, ul, ol, figure, img, .admonition"
)


def decks(site: Files, book: Book) -> Files:
    names = {page: f"slides-{slug(page.name)}.html" for page in book.pages if page.chapter}
    links = "".join(
        f'<li value="{page.chapter}"><a href="{name}">{escape(page.plain_title)}</a></li>'
        for page, name in names.items()
    )
    listing = f"<h1>{escape(book.settings.title)}</h1><h2>Slides</h2><ol>{links}</ol>"
    files = {name: deck(site, book, page) for page, name in names.items()}
    return files | {"slides.html": document(site, book, "Slides", "ann-plain", listing)}


def deck(site: Files, book: Book, page: Page) -> bytes:
    content = article(site, page.name)
    for link in content.select("a[href^='#']"):  # What it points at may have no slide.
        link["href"] = f"{page.name}.html{link['href']}"
    keys = (
        "The arrow keys or a remote turn the slides. Tab reaches a control. F11 fills the screen."
    )
    course = f"<p class='ann-keys'>{escape(book.settings.title)}</p>"
    slides = [
        f"{course}{one(content, 'h1')}{content.select_one('p') or ''}<p class='ann-keys'>{keys}</p>"
    ]
    for section in content.select("section"):
        if section.get("id") != "exercises":
            slides += slides_of(section)
    body = "".join(f'<section class="ann-slide">{slide}</section>' for slide in slides)
    return document(site, book, page.plain_title, "ann-slides", body)


def slides_of(section: Tag) -> Iterator[str]:
    """Give each thing worth showing a slide. The prose that leads up to it is its notes."""
    heading, *parts = section.select(":scope > :not(section)")
    title = f"<h2>{heading.decode_contents()}</h2>"
    slides: list[tuple[str, list[Tag]]] = []
    notes: list[Tag] = []
    worth_showing, formulas = section.select(SHOWN), section.select("div.math")
    for part in parts:
        if part not in worth_showing:
            notes.append(part)
            continue
        needs_lead = part in formulas and notes and notes[-1].name == "p"
        shown = f"{notes.pop() if needs_lead else ''}{part}"
        slides.append((shown, notes))
        notes = []
    if slides:
        slides[-1][1].extend(notes)
    elif notes and heading.name != "h1":
        slides.append((str(notes[0]), notes[1:]))
    for shown, prose in slides:
        folded = f"<details><summary>Notes</summary>{''.join(map(str, prose))}</details>"
        yield f"{title}{shown}{folded if prose else ''}"
