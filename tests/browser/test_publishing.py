"""The book with no network, and as slides."""

import threading

from playwright.sync_api import expect

from annlab.site.book import read_book
from annlab.site.bundles import offline_worker
from annlab.site.folders import mirror, read_site
from annlab.site.serve import Handler, serving
from annlab.site.slides import decks
from tests.browser.drawings import drawing, wait_for_change
from tests.browser.test_exercises import RIGHT, Card
from tools.browser import wake


def test_a_kept_book_gets_its_new_edition_and_works_with_the_server_gone(site, tab, tmp_path):
    files = read_site(site)
    mirror(files, tmp_path / "book")
    with serving(tmp_path) as root:
        tab.goto(f"{root}book/")
        tab.get_by_role("button", name="Keep for offline use").click()
        expect(tab.locator(".ann-offline")).to_contain_text("The book now works offline")
        (first,) = tab.evaluate("caches.keys()")

        files["myths.html"] = files["myths.html"].replace(b"half true", b"partly true")
        mirror(files | offline_worker(files), tmp_path / "book")
        tab.goto(f"{root}book/notation.html")
        tab.evaluate(
            """async old => {
                for (let i = 0; i < 600 && await caches.has(old); i++) {
                    await new Promise(done => setTimeout(done, 200));
                }
            }""",
            first,
        )
    tab.context.new_cdp_session(tab).send("Network.clearBrowserCache")
    tab.goto(f"{root}book/myths.html")
    expect(tab.locator(".bd-article")).to_contain_text("partly true")
    tab.goto(f"{root}book/07-gradient-descent.html")
    wake(tab.locator(".ann-figure").first)
    expect(tab.locator("mjx-container").first).to_be_attached()
    expect(Card(tab, "descent-update").submit(RIGHT)).to_contain_text("Correct")
    tab.goto(f"{root}book/search.html?q=dropout")
    expect(tab.locator(".ann-result").first).to_be_visible()


def test_a_book_that_is_kept_again_works_when_its_host_fails_or_hangs(site, tab, monkeypatch):
    with serving(site) as root:
        tab.goto(root)
        for name, result in [
            ("Keep", "works offline"),
            ("Remove", "gone"),
            ("Keep", "works offline"),
        ]:
            tab.locator(".ann-offline").get_by_role("button", name=name).click()
            expect(tab.locator(".ann-offline p")).to_contain_text(result)
        released = threading.Event()
        for page, trouble in [
            ("myths", lambda handler: handler.send_error(503)),
            ("notation", lambda handler: released.wait(90)),
        ]:
            monkeypatch.setattr(Handler, "do_GET", trouble)
            tab.goto(f"{root}{page}.html")
            expect(tab.get_by_role("button", name="Remove offline copy")).to_be_visible()
        released.set()


def test_slides_turn_and_their_figures_move(site, tab, tmp_path):
    files = read_site(site)
    mirror(files | decks(files, read_book()), tmp_path)
    with serving(tmp_path) as root:
        tab.goto(f"{root}slides-07-gradient-descent.html", wait_until="networkidle")
        tab.keyboard.press("ArrowDown")
        expect(tab.locator(".ann-slide").nth(1)).to_be_in_viewport(ratio=0.95)
        expect(tab.locator(".ann-slide .math:not(:has(mjx-container))")).to_have_count(0)
        expect(tab.locator(".ann-figure")).to_have_count(5)
        for figure in tab.locator(".ann-figure").all():
            wake(figure)
            before = drawing(figure)
            figure.get_by_role("slider").first.press("ArrowLeft")
            wait_for_change(figure, before)


def test_slides_are_presented_from_the_keyboard_and_every_figure_fits(site, tab, tmp_path):
    files = read_site(site)
    mirror(files | (made := decks(files, read_book())), tmp_path)
    tab.set_viewport_size({"width": 1280, "height": 720})
    with serving(tmp_path) as root:
        tab.goto(f"{root}slides-07-gradient-descent.html", wait_until="networkidle")
        slides = tab.locator(".ann-slide")
        number = slides.evaluate_all(
            "all => all.findLastIndex(s => s.querySelector('[type=range]'))"
        )
        slide, slider = slides.nth(number), slides.nth(number).get_by_role("slider").first
        while slide.bounding_box()["y"] > 1:
            tab.keyboard.press("ArrowRight")
        tab.keyboard.press("Tab")
        expect(slide.locator("input, select").first).to_be_focused()
        for key, step in [("ArrowDown", 1), ("PageDown", 1), ("ArrowLeft", -1), ("PageUp", -1)]:
            slider.click()
            value = slider.input_value()
            tab.keyboard.press(key)
            expect(slides.nth(number + step)).to_be_in_viewport(ratio=0.7)
            assert slider.input_value() == value
        too_tall = []
        for name in sorted(made.keys() - {"slides.html"}):
            tab.goto(root + name, wait_until="networkidle")
            too_tall += tab.locator(".ann-slide > .ann-figure[data-grid]").evaluate_all(
                "all => all.filter(f => f.parentNode.offsetHeight > innerHeight).map(f => f.id)"
            )
        assert too_tall == []
