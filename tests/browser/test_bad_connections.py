"""Any download can fail. Each failure gets a message, and a retry that works."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_exercises import RIGHT, Card


def chunk_with(site, words):
    (path,) = (p for p in site.glob("assets/*.js") if words in p.read_text(encoding="utf-8"))
    return f"**/{path.name}"


def cut(tab, pattern, status=None):
    tab.context.route(pattern, lambda r: r.fulfill(status=status) if status else r.abort())


def retry(tab, pattern):
    tab.context.unroute(pattern)
    tab.get_by_role("button", name="Try again").first.click()


def test_the_editor(tab, site, address):
    cut(tab, pattern := chunk_with(site, "Replace your code with the starter"))
    tab.goto(f"{address}07-gradient-descent.html", wait_until="networkidle")
    card = Card(tab, "descent-update")
    expect(card.node).to_contain_text("The editor could not be loaded")
    tab.context.unroute(pattern)
    card.press("Try again")
    expect(card.field).to_be_in_viewport()


@pytest.mark.parametrize(
    ("file", "status"),
    [("pyodide.asm.wasm", None), ("pyodide.asm.wasm", 503), ("python_stdlib.zip", 503),
     ("pyodide.asm.mjs", None), ("annlab.zip", 404), ("worker.js", None)],
)  # fmt: skip
def test_python(file, status, tab, address):
    cut(tab, f"**/{file}", status)
    tab.goto(f"{address}07-gradient-descent.html", wait_until="networkidle")
    card = Card(tab, "descent-update")
    expect(card.submit(RIGHT)).to_contain_text("Python failed. Try again.")
    tab.context.unroute(f"**/{file}")
    expect(card.submit(RIGHT)).to_contain_text("Correct")
    tab.problems.clear()


def test_python_that_never_arrives(tab, address):
    tab.clock.install()
    tab.context.route("**/worker.js", lambda r: r.fulfill(body="", content_type="text/javascript"))
    tab.goto(f"{address}07-gradient-descent.html", wait_until="networkidle")
    feedback = Card(tab, "descent-update").submit(RIGHT)
    expect(feedback).to_contain_text("Starting Python")
    tab.clock.fast_forward("02:00")
    expect(feedback).to_contain_text("Check your connection")


def test_the_playground(tab, address):
    cut(tab, "**/*.wasm")
    tab.goto(f"{address}playground.html#v=1&data=xor")
    expect(tab.locator(".ann-playground")).to_contain_text("Python failed")
    retry(tab, "**/*.wasm")
    tab.get_by_role("button", name="Step").click()
    expect(tab.locator(".ann-readout")).to_contain_text("Epoch 1")
    assert tab.url.endswith("#v=1&data=xor")
    tab.problems.clear()


@pytest.mark.parametrize(
    ("page", "file", "result"),
    [
        ("index.html", "**/page.js*", ".ann-plot"),
        ("index.html", "Move a control to retry", ".ann-plot"),
        ("index.html", "**/contents.json", ".ann-badge"),
        ("notation.html", "**/tex-chtml.js*", "mjx-container"),
        ("search.html?q=dropout", "**/search.json", ".ann-result"),
    ],
)
def test_the_rest(page, file, result, tab, site, address):
    cut(tab, pattern := file if "*" in file else chunk_with(site, file))
    tab.goto(address + page)
    expect(tab.get_by_text("could not be loaded").first).to_be_visible()
    retry(tab, pattern)
    expect(tab.locator(result).first).to_be_attached()
