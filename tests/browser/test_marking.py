"""`annlab mark`, as a marker uses it."""

import re
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import AXE, VIOLATIONS
from tests.grader.classroom import command, grade, grades, handed_to, needs_sandbox, table

pytestmark = needs_sandbox
WRITTEN, UPDATE = "flat-cost-curve", "descent-update"
RUN = "window.ran = 1"
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5E"
DOT += "rkJggg=="
ACTIVE = (
    f'<script>{RUN}</script><img src=x onerror="{RUN}"><a href="javascript:{RUN}">link</a>'
    '<style>aside {display: none}</style><input id="points"><iframe src="class"></iframe>'
)


@pytest.fixture
def results(tmp_path):
    command("assign", UPDATE, WRITTEN, "--out", folder := tmp_path / "hw")
    files = {}
    for name in ["Ann", "Bo", "Cy"]:
        notebook = handed_to(folder, name).edit(UPDATE, "theta - ", "theta + ")
        notebook.answer(WRITTEN, 'answer_flat_cost_curve = ""')
        tex = rf"$\eta^2$ $\href{{javascript:{RUN}}}{{x}}$"
        notebook.add(
            f"{tex} {ACTIVE} ![](data:image/png;base64,{DOT}) ![](far.png)", WRITTEN, "markdown"
        )
        outputs = {"text/html": ACTIVE, "image/png": DOT, "image/svg+xml": f"<svg onload='{RUN}'/>"}
        cell = notebook.cells[notebook.index(UPDATE)]
        cell["outputs"] = [{"data": {kind: data}} for kind, data in outputs.items()]
        files[f"{name}.ipynb"] = notebook
    grade(folder, tmp_path, files)
    return tmp_path / "results"


@pytest.fixture
def start(results):
    started = []

    def start():
        run = [sys.executable, "-m", "annlab", "mark", results, "--no-browser"]
        started.append(server := subprocess.Popen(run, stdout=subprocess.PIPE, text=True))
        return server, re.search(r"http\S+", server.stdout.readline())[0]

    yield start
    for server in started:
        server.kill()
        server.wait()
        server.stdout.close()


def given(results):
    return sorted((row[2], row[4]) for row in table(results / "marks.csv")[1:])


def saved(tab):
    expect(tab.get_by_role("status").first).to_have_text("All saved")


def test_a_class_is_marked_from_the_keyboard(tab, start, results):
    server, address = start()
    tab.goto(address)
    saved(tab)
    expect(tab.get_by_label("Question", exact=False).first).to_have_value(WRITTEN)
    tab.keyboard.type("nr-0.25")
    tab.keyboard.press("Tab")
    tab.keyboard.type("Give a test.\n")
    item = tab.get_by_role("button", name="Give a test.")
    expect(tab.locator("#answer")).to_be_focused()
    assert not re.search(
        "Ann|Bo|Cy", tab.locator("nav").inner_text() + tab.locator("#name").inner_text()
    )
    number = tab.locator("#rubric li").count()
    tab.keyboard.type(f"{number}\nf\np0,5")
    tab.keyboard.press("Escape")
    tab.keyboard.type("c=Half & half")
    saved(tab)
    assert given(results) == [("0,5", "'=Half & half"), ("0.75", "Give a test."), ("1", "")]

    item.locator("..").get_by_role("button", name="Edit").click()
    tab.get_by_label("Points that this comment").fill("-1")
    tab.keyboard.press("Enter")
    expect(item).to_contain_text("−1")
    tab.reload()
    expect(tab.get_by_label("Hide names")).to_be_checked()
    expect(tab.get_by_label("Comment", exact=True)).to_have_value("=Half & half")
    tab.get_by_label("Points", exact=False).first.fill("7")
    expect(tab.get_by_role("status").first).to_contain_text("1 not saved. This is '7'")
    tab.get_by_label("Points", exact=False).first.fill("0.5")
    saved(tab)
    server.terminate()
    assert "up to date" in server.communicate()[0]
    assert sorted(row["total"] for row in grades(results).values()) == ["0", "0.5", "1"]


def test_no_mark_is_lost_when_the_server_is_killed(tab, start, results):
    server, address = start()
    tab.goto(address)
    saved(tab)
    tab.keyboard.type("f\n")
    saved(tab)
    server.kill()
    server.wait()
    assert given(results)[-1] == ("1", "")
    tab.keyboard.type("0\nf")
    expect(tab.get_by_role("status").first).to_contain_text("2 not saved")
    context = tab.context
    tab.close()
    assert start()[1] == address
    (tab := context.new_page()).goto(address)
    saved(tab)
    assert given(results) == [("0", ""), ("1", ""), ("1", "")]


def test_students_work_is_shown_and_does_nothing(tab, start):
    tab.goto(start()[1])
    answer = tab.locator("#answer")
    expect(answer.locator("mjx-container")).to_have_count(2)
    expect(answer).to_contain_text("<script>")
    for key in ["Escape", "["]:
        tab.keyboard.press(key)
        expect(answer.locator(f'img[src$="{DOT}"]')).to_be_visible()
        assert answer.locator("script, a, style, input, iframe, [onerror]").count() == 0
    expect(answer).to_contain_text("This climbs")
    expect(answer.locator(".case")).to_contain_text("expected")
    assert tab.evaluate("window.ran") is None
    assert not [url for url in tab.requests if url.endswith(("/x", "far.png"))]
    tab.evaluate(AXE.read_text(encoding="utf-8"))
    assert tab.evaluate(VIOLATIONS) == []


def test_the_token_and_the_host_are_needed(start):
    address = start()[1]
    root = address.rsplit("/", 2)[0]
    renamed = urllib.request.Request(f"{address}class", headers={"Host": "elsewhere.test"})
    for request in [f"{root}/", f"{root}/wrong/class", f"{root}/wrong/assets/marking.js", renamed]:
        with pytest.raises(urllib.error.HTTPError, match=r"40[03]"):
            urllib.request.urlopen(request)
    assert b"Ann" in urllib.request.urlopen(f"{address}class").read()
