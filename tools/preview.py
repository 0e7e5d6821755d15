"""Build one page alone, and photograph it: `python -m tools.preview 07-gradient-descent`."""

import io
import json
import re
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import Locator, Page

from annlab._support.locations import BOOK
from annlab.cli import plain_errors
from annlab.site.book import read_book
from annlab.site.build import jupyter_book, workshop_of
from annlab.site.execution import recall, runnable
from annlab.site.serve import serving
from tools.browser import chromium, wake

SET_ALL = """(figure, end) => {
    for (const input of figure.querySelectorAll("input, select")) {
        if (input.type === "checkbox") input.checked = end;
        else if (input.type === "range") input.value = end ? input.max : 0;
        else input.selectedIndex = end ? input.length - 1 : 0;
        for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));
    }
}"""
HIDE_HEADER = ".bd-header-article, #pst-back-to-top, .skip-link { display: none !important; }"


def photo(target: Locator) -> Image.Image:
    target.page.wait_for_timeout(80)
    return Image.open(io.BytesIO(target.screenshot(style=HIDE_HEADER)))


def side_by_side(images: list[Image.Image], columns: int) -> Image.Image:
    rows = [images[i : i + columns] for i in range(0, len(images), columns)]
    heights = [max(image.height for image in row) + 10 for row in rows]
    width = max(image.width for image in images) + 10
    sheet = Image.new("RGB", (columns * width, sum(heights)), "grey")
    for r, row in enumerate(rows):
        for c, image in enumerate(row):
            sheet.paste(image, (c * width, sum(heights[:r])))
    return sheet


def photograph(page: Page, folder: Path) -> None:
    figures = page.locator(".ann-figure[data-grid]").all()
    for figure in figures:
        wake(figure)
    whole = Image.open(io.BytesIO(page.locator(".bd-article").screenshot(style=HIDE_HEADER)))
    strips = [whole.crop((0, y, whole.width, y + 1900)) for y in range(0, whole.height, 1900)]
    for k in range(0, len(strips), 2):
        side_by_side(strips[k : k + 2], 2).save(folder / f"page-{k // 2 + 1}.png")
    starts = [photo(figure) for figure in figures]
    page.set_viewport_size({"width": 375, "height": 1400})
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    phones = [photo(figure) for figure in figures]
    if page.evaluate("document.documentElement.scrollWidth > 375"):
        click.echo("The page scrolls sideways on a phone.")
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    for number, figure in enumerate(figures):
        views = [starts[number], phones[number]]
        for end in (False, True):
            figure.evaluate(SET_ALL, end)
            views.append(photo(figure))
        side_by_side(views, 2).save(folder / f"figure-{number + 1}.png")


@click.command()
@click.argument("name")
@click.option("--photos/--no-photos", default=True)
def main(name: str, photos: bool) -> None:
    """Each figure is shown at its start, on a dark phone, and with all controls at either end."""
    workshop = workshop_of(BOOK) / "previews" / name
    workshop.mkdir(parents=True, exist_ok=True)
    # The preview is an edition that has dropped all the other pages.
    chapters = [{"file": name}] * (name != "index") + [{"file": "glossary"}] * (name != "glossary")
    toc = workshop / "_toc.yml"
    toc.write_text(json.dumps({"format": "jb-book", "root": "index", "chapters": chapters}))
    with plain_errors():
        site = jupyter_book(BOOK, workshop, "--toc", str(toc), environment={})
    book = read_book(BOOK, toc=toc)
    source = book.by_name[name]
    prose = " ".join(b.text for b in source.blocks if b.kind in ("text", "myth", "muddle", "note"))
    words = re.findall(
        r"[A-Za-z][\w'’-]*",
        re.sub(r"\$\$.*?\$\$|\$.*?\$|\{\w+\}|\]\(.*?\)", " ", prose, flags=re.S),
    )
    click.echo(f"{len(words)} words.")
    if run := recall(book, source, workshop_of(BOOK) / "runs"):
        quoting = [block for block in runnable(source) if block.values]
        for block, numbers in zip(quoting, run.numbers, strict=True):
            for value, number in zip(block.values, numbers, strict=True):
                click.echo(f"  {value} = {number}")
    if not photos:
        return
    folder = workshop / "photos"
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.png"):
        old.unlink()
    with serving(site) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.on("pageerror", lambda error: click.echo(f"Page error: {error}"))
        page.goto(f"{address}{name}.html", wait_until="networkidle")
        photograph(page, folder)
        for formula in page.locator("mjx-merror").all():
            click.echo(f"Bad formula: {formula.get_attribute('data-mjx-error')}")
    click.echo(f"Photos in {folder}: {' '.join(sorted(p.name for p in folder.iterdir()))}")


if __name__ == "__main__":
    main()
