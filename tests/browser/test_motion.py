"""A reader who asks for reduced motion sees nothing move that they did not start."""

import pytest
from playwright.sync_api import expect

from tests.browser.drawings import drawing, wait_for_change
from tools.browser import wake

NOTE_MOTION = """window.motion = [];
for (const kind of ["animationstart", "transitionrun"]) {
    addEventListener(kind, e => motion.push(e.animationName ?? e.propertyName), true);
}"""
GLIDING = """() => [...document.querySelectorAll("*")]
    .filter(node => getComputedStyle(node).scrollBehavior === "smooth").map(node => node.tagName)"""


@pytest.fixture
def device():
    return {"viewport": {"width": 800, "height": 700}, "reduced_motion": "reduce"}


def test_menus_folds_and_links_neither_slide_nor_fade(visit, tab):
    tab.add_init_script(NOTE_MOTION)
    visit("01-learning-from-data")
    tab.locator("summary").first.click()
    tab.locator(".primary-toggle:visible").click()
    tab.keyboard.press("Escape")
    tab.locator(".secondary-toggle:visible").click()
    tab.locator("dialog[open]").get_by_role("link", name="Quiz").click()
    tab.locator(".ann-option label").first.click()
    tab.locator(".search-button__button:visible").click()
    tab.wait_for_timeout(500)
    assert tab.evaluate("motion") == []
    assert tab.evaluate(GLIDING) == []


@pytest.mark.parametrize("name", ["index", "playground"])
def test_a_figure_holds_still_until_it_is_played(name, visit):
    tab = visit(name)
    figure = tab.locator(".ann-figure").first
    if name == "index":
        wake(figure)
    play = figure.get_by_role("button", name="Play")
    expect(figure.locator(".ann-marks svg").first).to_be_visible()
    before = drawing(figure)
    tab.wait_for_timeout(1500)
    assert drawing(figure) == before
    assert play.is_visible()
    play.click()
    wait_for_change(figure, before)
