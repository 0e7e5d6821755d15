"""A short tour in Firefox, which Playwright cannot drive unless it is Playwright's own build."""

import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from annlab.site.serve import serving
from tests.browser.test_exercises import RIGHT

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed.")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    driver = Marionette(bin=FIREFOX, port=port, headless=True, gecko_log=log)
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield driver
    driver.cleanup()


def find(firefox, selector, text=""):
    """Wait for an element that holds this text, and scroll to it."""

    def look(firefox):
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return next((e for e in found if text in e.get_property("textContent")), None)

    wait = Wait(firefox, 90, ignored_exceptions=[NoSuchElementException, StaleElementException])
    element = wait.until(look, message=f"No {selector} holds {text!r}.")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
    return element


def test_a_figure_moves_and_formulas_are_typeset(firefox, address):
    firefox.navigate(f"{address}07-gradient-descent.html")
    find(firefox, "mjx-container")
    find(firefox, figure := "#figure-descent_on_a_curve")
    before = find(firefox, f"{figure}[data-ready] .ann-marks").get_property("innerHTML")
    find(firefox, f"{figure} [type=range]").send_keys(Keys.END)
    find(firefox, f"{figure} button", "Step").click()
    marks = find(firefox, f"{figure} .ann-marks")
    assert Wait(firefox, 30).until(lambda _: marks.get_property("innerHTML") != before)


def test_an_exercise_is_checked_and_kept(firefox, address):
    firefox.navigate(f"{address}07-gradient-descent.html")
    find(firefox, card := "#exercise-descent-update")
    editor = find(firefox, f"{card} .cm-content")
    editor.send_keys(Keys.CONTROL, "a")
    editor.send_keys(RIGHT.replace("\n    ", " ").strip())
    find(firefox, f"{card} button", "Check").click()
    find(firefox, f"{card} .ann-feedback", "Correct")
    firefox.refresh()
    find(firefox, f"{card}.ann-done")
    assert "theta - rate * g" in find(firefox, f"{card} .cm-content").text


def test_the_playground_follows_its_link(firefox, address):
    firefox.navigate(f"{address}playground.html#v=1&data=xor")
    find(firefox, ".ann-playground button", "Step").click()
    find(firefox, ".ann-readout", "Epoch 1")
    assert find(firefox, "[name=data]").get_property("value") == "xor"


def test_a_kept_book_is_searched_with_the_server_gone(firefox, site):
    with serving(site) as root:
        firefox.navigate(root)
        find(firefox, ".ann-offline button").click()
        find(firefox, ".ann-offline", "works offline")
    firefox.navigate(f"{root}search.html?q=dropout")
    assert "define-dropout" in find(firefox, ".ann-result a").get_attribute("href")
