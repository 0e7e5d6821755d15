"""Every page of the published book, as a reader meets it."""

import gzip
import io
import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from annlab._support.locations import ROOT
from annlab.site.book import read_book
from tests.browser.drawings import DRAWING, drawing, wait_for_change
from tools.browser import wake

PAGES = {page.name: page for page in read_book().pages}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# Try each control's settings, from the figure's starting state, until its marks change.
DEAD_CONTROLS = f"""async figure => {{
    const drawing = {DRAWING}, dead = [];
    for (const input of figure.querySelectorAll("input, select")) {{
        const key = {{range: "valueAsNumber", checkbox: "checked"}}[input.type] ?? "selectedIndex";
        const last = {{range: Number(input.max), checkbox: 1}}[input.type] ?? input.length - 1;
        const set = async value => {{
            input[key] = value;
            for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));
            await new Promise(resolve => setTimeout(resolve));
        }};
        const start = input[key], before = drawing(figure);
        let moved = false;
        for (let value = last; value >= 0 && !moved; value--) {{
            await set(value);
            moved = drawing(figure) !== before;
        }}
        await set(start);
        if (!moved || drawing(figure) !== before) dead.push(input.closest("label").textContent);
    }}
    return dead;
}}"""
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(v => ["serious", "critical"].includes(v.impact))
    .flatMap(v => v.nodes.slice(0, 3).map(n => `${n.html.slice(0, 150)} ${n.failureSummary}`))"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_alive_accessible_and_fits_a_phone(name, visit, site, address):
    tab = visit(name)
    paths = {urlsplit(url.removeprefix(address)).path for url in tab.requests if address in url}
    assert sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in paths) <= 1_000_000

    figures = tab.locator(".ann-figure[data-grid]").all()
    assert len(figures) >= sum(block.defines_figure for block in PAGES[name].blocks)
    for figure in figures:
        wake(figure)
        assert figure.evaluate(DEAD_CONTROLS) == [], figure.get_attribute("id")
    for exercise in tab.locator(".ann-exercise").all():
        exercise.evaluate("node => node.scrollIntoView({behavior: 'instant'})")
        exercise.get_by_role("button", name="Show").click()

    expect(tab.locator(".bd-article .math:not(:has(mjx-container))")).to_have_count(0)
    assert tab.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents() == []
    assert not [url for url in tab.requests if "/python/" in url or url.endswith(".zip")]

    tab.add_script_tag(path=AXE)
    tab.add_style_tag(content="* { transition: none !important; }")
    assert tab.evaluate(VIOLATIONS) == []
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("html")).to_have_attribute("data-theme", "dark")
    tab.wait_for_timeout(600)  # The theme makes wide blocks reachable by keyboard after a pause.
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert tab.evaluate(VIOLATIONS) == []


def test_the_front_page_can_be_touched_on_its_first_screen(visit, tab):
    tab.set_viewport_size({"width": 1280, "height": 720})
    visit("index")
    expect(tab.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".ann-plot").first).to_be_in_viewport(ratio=0.5)


def test_the_keyboard_moves_steps_and_plays_a_figure_whose_axes_hold_still(visit):
    tab = visit("07-gradient-descent")
    figure = tab.locator("#figure-descent_on_a_curve")
    wake(figure)
    axes = figure.locator(".ann-axes").inner_html()
    step = figure.get_by_role("slider", name="step")
    for control, key in [
        (step, "ArrowRight"),
        (figure.get_by_role("button", name="Back"), "Enter"),
    ]:
        before = drawing(figure)
        control.press(key)
        wait_for_change(figure, before)
    figure.get_by_role("button", name="Play").press("Space")
    expect(step).to_have_attribute("aria-valuetext", "15")
    expect(figure.get_by_role("button", name="Play")).to_be_visible()
    assert figure.locator(".ann-axes").inner_html() == axes
    rate = float(figure.get_by_role("slider", name="rate").get_attribute("aria-valuetext"))
    w = 1.8 * (1 - (1 - 10 * rate) ** 15)
    expect(figure.locator(".ann-readout")).to_contain_text(f"w = {w:.3f}")


def test_a_heat_map_follows_the_theme(visit):
    tab = visit("index")
    figure = tab.locator(".ann-figure")
    wake(figure)
    before = drawing(figure)
    tab.emulate_media(color_scheme="dark")
    wait_for_change(figure, before)
    assert drawing(figure) != before


def test_frames_that_fail_to_arrive_are_reported_and_fetched_again(visit, tab):
    tab.route("**/frames/*", lambda route: route.abort())
    figure = visit("index").locator(".ann-figure")
    expect(figure.locator(".ann-notice")).to_contain_text("Move a control to retry")
    tab.unroute("**/frames/*")
    figure.get_by_role("button", name="Step").click()
    expect(figure.locator(".ann-notice")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "page", "term"),
    [
        ("dropout", "14-regularisation", "dropout"),
        ("regularization", "14-regularisation", "regularisation"),
        ("Regularisation", "14-regularisation", "regularisation"),
        ("optimizer", "09-gradient-descent-variants", "optimiser"),
        ("what is batch normalization?", "11-the-training-loop", "batch-normalisation"),
        ("Learning rates", "03-the-perceptron", "learning-rate"),
    ],
)
def test_search_puts_the_defining_passage_first(query, page, term, visit):
    tab = visit("search", f"?q={query}")
    first = tab.locator(".ann-result a").first
    expect(first).to_have_attribute("href", f"{page}.html#define-{term}")
    expect(tab.locator(".bd-search-container input")).to_have_value(query)
    first.click()
    expect(tab.locator(f"#define-{term}")).to_be_in_viewport()


def test_search_forgives_a_slip_and_quotes_no_code_or_answer(visit, site):
    expect(visit("search", "?q=backpropogation").locator(".ann-result").first).to_contain_text(
        re.compile("backpropagation", re.IGNORECASE)
    )
    tab = visit("search", "?q=<img src=x> qqqq")
    expect(tab.locator("#search-results")).not_to_contain_text("Searching")
    expect(tab.locator("#search-results img")).to_have_count(0)
    searched = (site / "assets" / "search.json").read_text(encoding="utf-8")
    assert not re.search(r"Not this one|Hint 1|def starter|net = ann", searched)


def test_reload_and_back_return_to_the_same_paragraph(visit):
    tab = visit("07-gradient-descent", "#quiz")
    paragraph = tab.locator(".bd-article section > p").nth(25)
    paragraph.evaluate("node => node.scrollIntoView({block: 'center'})")
    tab.wait_for_timeout(400)
    top = paragraph.bounding_box()["y"]
    for move in (tab.reload, lambda: (visit("notation"), tab.go_back())):
        move()
        tab.wait_for_load_state("networkidle")
        tab.wait_for_timeout(1000)
        assert paragraph.bounding_box()["y"] == pytest.approx(top, abs=30)


def test_the_reference_lists_names_and_wraps_its_signatures(visit, tab):
    visit("api")
    entries = tab.locator(".page-toc a").all_text_contents()
    assert "ann.Dense" in map(str.strip, entries) and not any(".py" in entry for entry in entries)
    tab.set_viewport_size({"width": 375, "height": 667})
    signatures = tab.locator("h3 + div pre")
    assert signatures.count() > 80
    assert signatures.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth)")


def test_a_mark_that_leaves_its_axes_gets_a_sign(visit):
    figure = visit("07-gradient-descent").locator("#figure-descent_on_contours")
    wake(figure)
    expect(figure.locator(".ann-off")).to_have_count(0)
    for slider in figure.get_by_role("slider").all():
        slider.press("End")
    expect(figure.locator(".ann-off").first).to_be_visible()


def test_a_plot_suits_a_phone_and_the_dark_theme(visit, tab):
    image = visit("19-your-own-project").locator(".ann-still img").first
    wide = image.evaluate("image => image.currentSrc")
    tab.set_viewport_size({"width": 375, "height": 667})
    tab.emulate_media(color_scheme="dark")
    tab.wait_for_function(
        "([i, wide]) => i.complete && i.currentSrc != wide", arg=[image.element_handle(), wide]
    )
    assert image.bounding_box()["width"] > 0.8 * int(
        tab.locator(".ann-still source").first.get_attribute("width")
    )
    expect(tab.locator("html")).to_have_attribute("data-theme", "dark")
    assert np.median(Image.open(io.BytesIO(image.screenshot())).convert("L")) < 50
