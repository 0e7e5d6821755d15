import pytest
from playwright.sync_api import expect

from annlab.site.serve import serving
from tools.browser import chromium

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(site):
    """The book is served under a sub-path, as many static hosts would serve it."""
    with serving(site.parent) as root:
        yield f"{root}{site.name}/"


@pytest.fixture
def device():
    return {"viewport": {"width": 1280, "height": 900}}


@pytest.fixture
def tab(browser, device):
    """A fresh browser profile. Any page error, or request that leaves the machine, fails."""
    context = browser.new_context(**device)
    context.set_default_timeout(60_000)
    tab = context.new_page()
    tab.problems, tab.requests = [], []
    tab.on("pageerror", lambda error: tab.problems.append(str(error)))
    context.on("request", lambda request: tab.requests.append(request.url))
    yield tab
    context.close()
    assert tab.problems == []
    assert [
        u for u in tab.requests if not u.startswith(("http://127.0.0.1:", "blob:", "data:"))
    ] == []


@pytest.fixture
def visit(tab, address):
    def note_failure(response):
        if response.status >= 400:
            tab.problems.append(f"{response.status} for {response.url}")

    def visit(name, fragment=""):
        tab.goto(f"{address}{name}.html{fragment}", wait_until="networkidle")
        return tab

    tab.context.on("response", note_failure)
    yield visit
    assert [u for u in tab.requests if u.startswith("http") and not u.startswith(address)] == []
