"""Every page of the published book, as a reader meets it."""

import gzip
from urllib.parse import urlsplit

import pytest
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


def test_search_finds_a_glossary_term_and_puts_its_meaning_first(visit):
    tab = visit("search", "?q=Learning+rates")
    expect(tab.locator("#search-results a[href*='glossary']").first).to_be_visible()
    meanings = tab.locator("dl.ann-box")
    expect(meanings.locator("dt")).to_have_text(["learning rate", "learning-rate schedule"])
    expect(meanings.locator("dd").first).to_be_in_viewport()
    icon = tab.locator(".bd-search-container form i").bounding_box()
    assert (
        icon["x"] + icon["width"] <= tab.locator(".bd-search-container input").bounding_box()["x"]
    )
    meanings.get_by_role("link").first.click()
    expect(tab.locator("#define-learning-rate")).to_be_in_viewport()
