"""The playground and the drawing pad, in the published page."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.drawings import drawing, wait_for_change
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
