"""A chapter in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from annlab._support.ipynb import notebook_text, v4
from annlab.site.book import read_book
from annlab.site.notebooks import export_notebooks
from tests.browser.drawings import drawing, wait_for_change
from tools.jupyterlab import jupyterlab, run_notebook
from tools.strokes import DIGITS, draw

EVERY_KIND = """
import annlab as ann
from annlab.figures import *

moods = Choice("mood", ["fine", "broken", "wild"])

@figure(x=LogSlider("x", 0.1, 1, steps=3), up=Toggle("up"), mood=moods)
def dot(x, up, mood):
    if mood == "broken":
        raise KeyError("<b>oops</b>")
    if mood == "wild":
        data = ann.datasets.noisy_curve()
        ann.train(ann.MLP([1, 1]), data, loss=ann.MeanSquaredError(), optimizer=ann.SGD(1e9))
    return Panel(Dots(x, 0.2 + 0.5 * up))

dot
"""
PROGRESS = (
    "ann.train(ann.MLP([2, 2]), ann.datasets.moons(), epochs=10**6, stop=ann.TimeLimit(1.5));"
)
LIVE = """
import annlab as ann
from annlab.live import DrawingPad, Playground

net = ann.MLP([784, 32, 10])
ann.train(net, ann.datasets.small_mnist()[0], epochs=3, progress=False)
display(Playground("data=xor"), DrawingPad(net))
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    export_notebooks(read_book(), folder)
    cells = [v4.new_code_cell(EVERY_KIND), v4.new_code_cell(PROGRESS)]
    (folder / "kinds.ipynb").write_text(notebook_text(cells), encoding="utf-8")
    both = [v4.new_code_cell(EVERY_KIND), v4.new_code_cell(LIVE)]
    (folder / "slow.ipynb").write_text(notebook_text(both), encoding="utf-8")
    (folder / "live.ipynb").write_text(notebook_text([v4.new_code_cell(LIVE)]), encoding="utf-8")
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def tab(tab):
    """anywidget complains of a script that is slow to load, but the figures work all the same."""
    yield tab
    tab.problems[:] = [p for p in tab.problems if p != "[anywidget] Failed to initialize model."]


def test_every_control_of_a_chapter_moves_its_figure(lab, tab):
    run_notebook(tab, lab.format("07-gradient-descent.ipynb"))
    expect(tab.locator(".ann-widget .ann-canvas")).to_have_count(5)
    for figure in tab.locator(".ann-widget").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator(".ann-marks svg").first).to_be_visible()
        sliders = figure.get_by_role("slider").all()
        assert len(sliders) >= 2
        moves = [(slider, "ArrowLeft") for slider in sliders]
        moves += [(step, "Enter") for step in figure.get_by_role("button", name="Step").all()]
        for control, key in moves:
            before = drawing(figure)
            control.press(key)
            wait_for_change(figure, before)
        for play in figure.locator(".widget-play button").all()[:1]:
            before = drawing(figure)
            sliders[-1].press("Home")
            wait_for_change(figure, before)
            before = drawing(figure)
            play.click()
            wait_for_change(figure, before)
    notebook = tab.locator(".jp-Notebook")
    expect(notebook).to_contain_text("Subtracting stays at the bottom, with a cost of 0.8.")
    expect(notebook).to_contain_text("Does your function end with a `return`?")
    tab.get_by_role("button", name="B", exact=True).first.click()
    expect(notebook).to_contain_text("B is right.")


def test_a_figure_shows_its_failures_and_goes_on_working(lab, tab):
    run_notebook(tab, lab.format("kinds.ipynb"))
    expect(tab.locator(".widget-hprogress")).to_be_visible()
    figure = tab.locator(".ann-widget")
    for mood, notice in [("broken", "KeyError: '<b>oops</b>'"), ("wild", "diverged in epoch")]:
        figure.get_by_role("combobox").select_option(label=mood)
        expect(figure.locator(".ann-notice")).to_contain_text(notice)
    figure.get_by_role("combobox").select_option(label="fine")
    expect(figure.locator(".ann-notice")).to_be_hidden()
    for control, key in [("checkbox", "Space"), ("slider", "ArrowRight")]:
        before = drawing(figure)
        figure.get_by_role(control).press(key)
        wait_for_change(figure, before)


def test_the_playground_and_the_pad_run_on_the_kernel(lab, tab):
    run_notebook(tab, lab.format("live.ipynb"))
    playground, pad = tab.locator(".ann-playground"), tab.locator(".ann-pad")
    expect(playground.locator("[name=data]")).to_have_value("xor")
    playground.get_by_role("button", name="Play", exact=True).click()
    expect(playground).to_contain_text(re.compile(r"Epoch \d\d"))
    playground.get_by_role("button", name="Pause").click()
    playground.get_by_role("button", name="Add layer").click()
    expect(playground).to_contain_text("Epoch 0")
    draw(pad, DIGITS[0])
    expect(pad).to_contain_text("It reads 0")
    assert not [url for url in tab.requests if "pyodide" in url]


def test_figures_that_were_slow_to_load_still_move(lab, tab):
    # anywidget gives a script two seconds to load. Here they run out at once.
    tab.add_init_script("AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0)")
    run_notebook(tab, lab.format("slow.ipynb"))
    figure = tab.locator(".ann-widget")
    expect(figure.locator(".ann-marks svg")).to_be_visible()
    before = drawing(figure)
    figure.get_by_role("slider").press("ArrowRight")
    wait_for_change(figure, before)
    expect(tab.locator(".ann-playground")).to_contain_text("Epoch 0")


def test_keys_on_a_menu_stay_there_and_settings_outlive_the_kernel(lab, tab):
    run_notebook(tab, lab.format("slow.ipynb"))
    expect(tab.locator(".ann-playground")).to_be_attached()
    for menu in [tab.locator(".ann-widget select"), tab.locator(".ann-playground [name=data]")]:
        before = menu.input_value()
        for key in ["x", "m", "ArrowDown"]:
            menu.press(key)
        expect(menu).not_to_have_value(before)
        expect(tab.locator(".jp-CodeCell")).to_have_count(2)
    chosen = menu.input_value()
    tab.on("dialog", lambda dialog: dialog.accept())
    run_notebook(tab, lab.format("live.ipynb"))
    expect(tab.locator(".ann-playground:visible [name=data]")).to_have_value(chosen)
