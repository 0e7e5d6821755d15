"""The playground and the drawing pad, in the published page."""

import re

import numpy as np
from playwright.sync_api import expect

from annlab.live import Playground
from tests.browser.drawings import drawing, wait_for_change
from tests.tables.test_reading import workbook
from tools.strokes import DIGITS, draw


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def test_the_playground_draws_at_once_then_trains_and_repeats_its_run(visit):
    tab = visit("playground")
    figure, readout = tab.locator(".ann-playground"), tab.locator(".ann-readout")
    expect(figure.locator(".ann-marks svg")).to_have_count(3)
    assert not [url for url in tab.requests if "python" in url]
    press(tab, "Play")
    expect(readout).to_contain_text(re.compile(r"Epoch \d\d"))
    press(tab, "Pause")
    press(tab, "Reset")
    expect(readout).to_have_text("Epoch 0.")
    for _ in range(3):
        press(tab, "Step")
    press(tab, "Copy as Python")
    expect(figure.locator("pre")).to_contain_text("epochs=3,")
    names = {}
    exec(figure.locator("pre").text_content(), names)
    expect(readout).to_contain_text(f"validation loss {names['history'].validation_loss[-1]:.3g}")


def test_every_control_of_the_playground_changes_the_picture(visit):
    tab = visit("playground", "#v=1&data=blobs")
    figure, readout = tab.locator(".ann-playground"), tab.locator(".ann-readout")
    expect(figure.locator("[name=data]")).to_have_value("blobs")

    def after_one_epoch():
        press(tab, "Reset")
        expect(readout).to_contain_text("Epoch 0")
        press(tab, "Step")
        expect(readout).to_contain_text("Epoch 1")
        return drawing(figure)

    choices = {
        "classes": "3", "noise": "0.3", "share": "0.2", "sample": "1", "data": "moons",
        "activation": "softplus", "init": "he", "seed": "1", "loss": "hinge", "optimizer": "Adam",
        "rate": "0.01", "batch": "5", "penalty": "L2", "strength": "1", "dropout": "0.5",
        "show": "both", "surface": "discrete", "task": "regression", "race": "yes",
    }  # fmt: skip
    names = [select.get_attribute("name") for select in figure.locator("select").all()]
    assert set(names) - set(choices) == {"patience", "speed"}
    before = after_one_epoch()
    for name, value in choices.items():
        figure.locator(f"select[name={name}]").select_option(value)
        assert before != (before := after_one_epoch()), name
    for name in ["Add a unit to layer 1", "Remove a unit from layer 2", "Add layer", "Edit A"]:
        press(tab, name)
        assert before != (before := after_one_epoch()), name
    figure.get_by_role("checkbox", name="x₁x₂").check()
    assert before != after_one_epoch()
    assert "b.layers=5,1,2" in tab.url and "features=x1,x2,x1x2" in tab.url


def test_links_set_the_playground_up_and_bad_ones_fall_back(visit):
    tab = visit("playground", "#v=1&rate=<img>&layers=3&hide=batch")
    figure = tab.locator(".ann-playground")
    expect(figure).to_contain_text("Ignored 'rate=<img>' in the link")
    expect(figure).to_contain_text("3 units")
    expect(figure.locator("select[name=batch]")).to_have_count(0)
    tab.get_by_role("link", name="far too large").click()
    expect(figure.locator("[name=rate]")).to_have_value("10")
    press(tab, "Play")
    expect(figure).to_contain_text("Training diverged in epoch")
    tab.evaluate("location.hash = 'v=1&patience=5&rate=3&speed=slow'")
    expect(figure.locator("[name=rate]")).to_have_value("3")
    press(tab, "Play")
    expect(figure).to_contain_text("Stopped early, and went back to epoch")


def test_own_points_come_from_clicks_or_a_file_and_survive_a_reload(visit):
    tab = visit("playground", "#v=1&data=own")
    figure = tab.locator(".ann-playground")
    expect(figure).to_contain_text("Training needs ten")
    for k in range(10):
        figure.locator("[name=pen]").select_option(str(k % 2))
        before = drawing(figure)
        figure.locator(".ann-marks").first.click(
            position={"x": 30 + 15 * k, "y": 40 + 120 * (k % 2)}
        )
        wait_for_change(figure, before)
    tab.reload()
    expect(figure.locator(".ann-marks svg")).to_have_count(3)
    expect(figure.locator(".ann-marks").first.locator("g > *")).to_have_count(10)
    expect(figure.locator("[name=pen]")).to_be_visible()
    assert len(tab.url.split("_")) == 10
    rows = "".join(f"{k},5;{k % 3};{'ab'[k % 2]}\r\n" for k in range(20))
    content = f"größe;<b>y</b>;kind\r\n{rows}".encode("cp1252")
    tab.once("dialog", lambda dialog: dialog.accept())
    figure.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(figure).to_contain_text("x₁ is größe and x₂ is <b>y</b>")
    assert len(tab.url.split("_")) == 20


def test_the_pad_reads_large_small_and_off_centre_strokes(visit):
    tab = visit("15-mnist")
    pad = tab.locator(".ann-pad")
    expect(pad).to_contain_text("It reads 3")
    for digit, strokes in DIGITS.items():
        for scale, corner in [(1, (0, 0)), (0.25, (0.72, 0.02))]:
            press(tab, "Clear")
            expect(pad).to_contain_text("The pad is empty")
            draw(pad, [np.array(stroke) * scale + corner for stroke in strokes])
            expect(pad).to_contain_text(f"It reads {digit}")


def test_a_link_survives_a_control_that_is_touched_while_python_loads(tab, address):
    held = []
    tab.context.route("**/annlab.zip", lambda route: held.append(route))
    tab.goto(f"{address}playground.html#v=1&data=xor&layers=3&rate=0.1")
    expect(tab.locator("[name=data]")).to_have_value("xor")
    tab.locator("[name=activation]").select_option("relu")
    press(tab, "Step")
    while not held:
        tab.wait_for_timeout(50)
    held[0].continue_()
    state = "v=1&data=xor&layers=3&rate=0.1&activation=relu"
    expected = Playground().respond({"action": "step", "state": state})["frame"]["readout"]
    expect(tab.locator(".ann-readout")).to_have_text(expected)
    assert tab.url.endswith(f"#{state}")


def test_settings_survive_the_contents_and_come_back_with_back(visit):
    tab = visit("playground")
    tab.locator("[name=rate]").select_option("0.3")
    press(tab, "Step")
    expect(tab.locator(".ann-readout")).to_contain_text("Epoch 1")
    tab.locator(".page-toc").get_by_role("link", name="The controls").click()
    expect(tab.get_by_role("heading", name="The controls")).to_be_in_viewport()
    expect(tab).to_have_url(re.compile(r"#v=1&rate=0\.3$"))
    expect(tab.locator(".ann-readout")).to_contain_text("Epoch 1")
    for _ in range(2):
        tab.get_by_role("link", name="Linear activations").click()
        expect(tab.get_by_role("button", name="Play")).to_be_in_viewport()
    expect(tab.locator("[name=rate]")).to_have_value("0.03")
    tab.go_back()
    expect(tab.locator("[name=rate]")).to_have_value("0.3")
    tab.reload()
    expect(tab.locator("[name=rate]")).to_have_value("0.3")


def test_editing_a_in_a_race_from_a_link_leaves_b_alone(visit):
    tab = visit("playground", "#v=1&race=yes&rate=0.01&b.optimizer=Adam")
    tab.locator("[name=rate]").select_option("1")
    press(tab, "Edit B")
    expect(tab.locator("[name=rate]")).to_have_value("0.01")


def test_a_file_is_refused_in_view_or_sets_true_controls(visit, tab):
    tab.set_viewport_size({"width": 1280, "height": 600})
    figure = visit("playground").locator(".ann-playground")

    def upload(content):
        figure.get_by_role("button", name="Open CSV").evaluate("node => node.scrollIntoView()")
        file = {"name": "a", "mimeType": "text/csv", "buffer": content}
        figure.locator("input[type=file]").set_input_files(file)

    upload(b"a,b\n1,2\n")
    expect(figure.get_by_text("needs three columns")).to_be_in_viewport()
    upload(workbook([list("abc"), *([k, k % 5, ["ant", "b&e", "cat"][k % 3]] for k in range(14))]))
    expect(figure.locator("[name=classes]")).to_have_value("3")
    tab.reload()
    expect(figure.locator(".ann-legend").first).to_have_text(re.compile("ant.b&e.cat"))
    expect(figure.locator("[name=noise], [name=sample]")).to_have_count(0)
    expect(figure.locator(".ann-marks").first.locator("g > *")).to_have_count(14)
