"""The book under a finger, on a small screen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from annlab.site.book import read_book
from tests.browser.drawings import drawing, wait_for_change
from tests.browser.test_exercises import Card
from tools.browser import wake

SMALL_TARGETS = """targets => targets.filter(target => {
    const {width, height} = target.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 39.5;
}).map(target => target.outerHTML.slice(0, 100))"""


@pytest.fixture
def device():
    return {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


def drag(tab, start, end):
    finger = tab.context.new_cdp_session(tab)
    for k, (x, y) in enumerate(np.linspace(start, end, 9).tolist()):
        kind = "touchMove" if k else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    tab.wait_for_timeout(200)  # A finger that lifts while it moves flings the page.
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def place_in(locator, across):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def test_a_swipe_scrolls_past_a_figure_and_only_a_sideways_drag_moves_its_slider(visit):
    tab = visit("01-learning-from-data")
    figure = tab.locator(".ann-figure").first
    wake(figure)
    slider, before = figure.get_by_role("slider"), drawing(figure)
    start = slider.input_value()
    for part in [figure.locator(".ann-plot"), slider]:
        wake(figure)
        top, (x, y) = tab.evaluate("scrollY"), place_in(part, 0.9)
        drag(tab, (x, y), (x, y + 100))
        tab.wait_for_function("top => scrollY < top - 50", arg=top)
        expect(slider).to_have_value(start)
        assert drawing(figure) == before
    wake(figure)
    drag(tab, place_in(slider, 0.5), place_in(slider, 0))
    expect(slider).to_have_value("0")
    wait_for_change(figure, before)


def test_a_figure_taller_than_the_screen_shows_its_controls_and_its_readout_together(visit):
    figure = visit("01-learning-from-data").locator(".ann-figure").nth(1)
    wake(figure)
    figure.evaluate("node => node.scrollIntoView()")
    expect(figure.locator(".ann-caption")).not_to_be_in_viewport()
    for part in [".ann-controls", ".ann-readout"]:
        expect(figure.locator(part)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("name", ["01-learning-from-data", "playground"])
def test_controls_are_large_enough_for_a_finger(name, visit):
    tab = visit(name)
    expect(tab.locator(".ann-figure select").first).to_be_visible()
    targets = tab.locator(
        ".ann-button, select, [type=range], label:has([type=checkbox], [type=radio]), summary, "
        ".bd-header-article button"
    )
    assert targets.evaluate_all(SMALL_TARGETS) == []


def test_the_first_screen_has_the_play_button_and_its_picture(visit):
    tab = visit("index")
    expect(tab.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".ann-plot").first).to_be_in_viewport(ratio=0.8)


def test_the_menu_opens_a_chapter_and_the_contents_close_on_a_section(visit):
    tab = visit("index")
    tab.locator(".primary-toggle:visible").tap()
    tab.get_by_role("link", name="7. Gradient descent").tap()
    expect(tab.locator(".bd-article h1")).to_contain_text("Gradient descent")
    expect(tab.locator(".ann-plot").first).to_be_attached()
    tab.locator(".secondary-toggle:visible").tap()
    tab.locator("dialog[open]").get_by_role("link", name="Quiz").tap()
    expect(tab.locator("dialog[open]")).to_have_count(0)
    expect(tab.get_by_role("heading", name="Quiz")).to_be_in_viewport()


def test_code_hints_and_the_solution_can_be_seen_without_hunting(visit):
    tab = visit("01-learning-from-data")
    card = Card(tab, "share-right")
    expect(card.field).to_contain_text("Return the share of the predictions")
    assert card.node.locator(".cm-scroller").evaluate("n => n.scrollWidth <= n.clientWidth")
    for name, part in [("Hint", ".ann-hint"), ("Show solution", ".ann-solution")]:
        button = card.node.get_by_role("button", name=name, exact=True)
        button.evaluate("node => node.scrollIntoView({behavior: 'instant', block: 'end'})")
        button.tap()
        expect(card.node.locator(part).first).to_be_in_viewport(ratio=0.95)
    drag(tab, (20, 200), (20, 400))
    expect(tab.locator("#pst-back-to-top")).to_be_hidden()


def test_the_arrays_in_a_verdict_have_its_whole_width(visit):
    card = Card(visit("01-learning-from-data"), "share-right")
    card.press("Check")
    facts = card.feedback.locator("dl")
    assert facts.locator("dd").first.bounding_box()["width"] == facts.bounding_box()["width"]


def test_on_its_side_a_phone_gives_its_whole_height_to_a_figure(visit, tab):
    tab.set_viewport_size({"width": 667, "height": 375})
    figure = visit("07-gradient-descent").locator(".ann-figure").first
    wake(figure)
    figure.locator(".ann-controls").evaluate("node => node.scrollIntoView()")
    expect(tab.locator(".bd-header-article")).not_to_be_in_viewport()
    expect(figure.locator(".ann-plot")).to_be_in_viewport(ratio=0.95)


def test_a_finger_draws_without_scrolling_and_the_example_fades_until_python_answers(visit):
    tab = visit("15-mnist")
    paper, results = tab.locator(".ann-paper svg"), tab.locator(".ann-pad > .ann-canvas")
    paper.scroll_into_view_if_needed()
    top, (x, y) = tab.evaluate("scrollY"), place_in(paper, 0.5)
    paper.evaluate(
        """paper => addEventListener("pointerdown", () => {
            paper.dataset.opacity = getComputedStyle(paper.parentNode.nextSibling).opacity;
        })"""
    )
    drag(tab, (x + 8, y - 80), (x - 8, y + 80))
    assert float(paper.get_attribute("data-opacity")) < 0.5
    expect(results).to_contain_text("It reads 1")
    expect(results).to_have_css("opacity", "1")
    assert tab.evaluate("scrollY") == top


OVERFLOW = """figure => {
    const height = selector => figure.querySelector(selector).offsetHeight;
    const header = document.querySelector(".bd-header-article").offsetHeight;
    const parts = [".ann-controls", ".ann-panels", ".ann-readout"].map(height);
    return parts.reduce((total, part) => total + part, header) - innerHeight;
}"""


@pytest.mark.parametrize("name", [page.name for page in read_book().pages if page.chapter])
def test_each_figures_controls_panels_and_legends_fit_on_one_screen(name, visit):
    too_tall = {}
    for figure in visit(name).locator(".ann-figure[data-grid]").all():
        wake(figure)
        if (extra := figure.evaluate(OVERFLOW)) > 0:
            too_tall[figure.get_attribute("id")] = extra
    assert too_tall == {}
