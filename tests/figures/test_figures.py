import base64
import gzip
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import annlab as ann
from annlab import figures
from annlab._support.locations import PACKAGE
from annlab.figures import (
    Arrows,
    Axis,
    Bars,
    Choice,
    Dots,
    HeatMap,
    Image,
    Line,
    Panel,
    Slider,
    Toggle,
    figure,
)
from annlab.figures.frames import publish
from annlab.figures.widget import FigureWidget

WORDS = {"caption": "c", "alt": "a", "prompt": "p"}


def positions(steps):
    known = np.array([step is not None for step in steps])
    return np.where(known, np.cumsum([step or 0 for step in steps]) / 2000, np.nan)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats(-20, 20) | st.just(np.nan), min_size=1), st.booleans())
def test_a_position_is_kept_to_a_fraction_of_a_pixel(values, log):
    values = np.array(values)
    axis = Axis("x", 1e-3, 1e5, log=True) if log else Axis("x", -3, 5)
    placed = positions(axis.place(10**values if log else values))
    np.testing.assert_allclose(placed, (values + 3) / 8, atol=1 / 3999)


def test_a_heat_map_has_its_first_row_at_the_bottom_and_an_image_at_the_top():
    table, axis = [[0, 0.25], [9, np.nan]], Axis()
    assert np.cumsum(Image(table).encode(axis, axis)["levels"]).tolist() == [0, 25, 100, 0]
    assert np.cumsum(HeatMap(table).encode(axis, axis)["levels"]).tolist() == [100, 50, 0, 25]


def test_the_published_grid_holds_the_frame_of_every_setting():
    @figure(a=Slider("a", 0, 2), b=Toggle("b"), **WORDS)
    def dot(a, b):
        return Panel(Line([0, 1], [0, 1]), Dots(a / 2, b)), f"{a} {b}"

    marks, _, panels, frames = json.loads(gzip.decompress(base64.b64decode(publish(dot)["grid"])))
    assert len(marks) == 1 + 6
    for index, (a, b) in enumerate(np.ndindex(3, 2)):
        (panel,), readout, _ = frames[index]
        assert [marks[k] for k in panels[panel][2]] == dot.frame([a, b])["panels"][0]["marks"]
        assert readout == f"{a} {bool(b)}"


def noise(a, b):
    return Panel(HeatMap(np.random.default_rng([a, b]).random((200, 200))))


@pytest.mark.parametrize(
    ("size", "draw", "message"),
    [
        (100, None, "100 × 100 = 10,000 frames, and the limit is 3,000"),
        (4, noise, r"takes \d+ kB for its 4 × 4 = 16 frames"),
        (3, lambda a, b: (Panel(Dots(a / 3, 0)), str(b)), "same marks whatever b is"),
        (3, lambda a, b: Panel(Dots(a, b), x=Axis("x", 0, 1 + b)), "changes its axes as b moves"),
        (3, lambda a, b: Panel(Dots(a, 1 / (b - 2))), "failed at a = 0, b = 2: ZeroDivisionError"),
        (3, lambda a, b: Panel(Line(np.ones((3, 1)), np.ones(3))), "Flatten the column"),
        (3, lambda a, b: Panel(Dots(a, b, color="teal")), "no colour called 'teal'"),
        (3, lambda a, b: Dots(a, b), "must return a Panel"),
    ],
)
def test_the_build_refuses_a_faulty_figure(size, draw, message):
    controls = {name: Slider(name, range(size)) for name in "ab"}
    with pytest.raises((ValueError, RuntimeError), match=message):
        publish(figure(runs_off=True, **controls, **WORDS)(draw or noise))


def test_a_widget_shows_an_exception_raises_it_and_recovers():
    @figure(n=Choice("n", {"one": 1, "zero": 0, "two": 2}))
    def dot(n):
        return Panel(Dots(1 / n, 0))

    widget = FigureWidget(dot)
    with pytest.raises(ZeroDivisionError):
        widget.inputs[0].value = 1
    assert "ZeroDivisionError" in json.loads(widget.canvas.relay.value)["notice"]
    widget.inputs[0].value = 2
    assert json.loads(widget.canvas.relay.value) == dot.frame([2])


def test_a_slider_over_a_rate_shows_diverged():
    @figure(rate=Slider("rate", [0.01, 0.1, 1e9]), **WORDS)
    def fit(rate):
        options = {"loss": ann.MeanSquaredError(), "optimizer": ann.SGD(rate)}
        history = ann.train(ann.MLP([1, 1]), ann.datasets.noisy_curve(), **options)
        return Panel(Dots(0, history.loss[-1]))

    frames = json.loads(gzip.decompress(base64.b64decode(publish(fit)["grid"])))[-1]
    assert ["diverged" in notice for *_, notice in frames] == [False, False, True]


def test_a_history_plots_both_losses_and_says_when_each_was_measured():
    from matplotlib.figure import Figure

    ax = ann.History(loss=[3, 2], validation_loss=[4, 1]).plot(Figure().subplots())
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 3], [2, 2]], [[1, 4], [2, 1]]]
    training, validation = (text.get_text() for text in ax.get_legend().texts)
    assert "during the epoch" in training and "epoch's end" in validation


def test_python_the_page_and_matplotlib_share_one_palette():
    css = (PACKAGE / "web/figures/figure.css").read_text(encoding="utf-8").partition("}")[0]
    assert figures.COLORS.items() <= dict(re.findall(r"--ann-(\w+): (#\w+)", css)).items()
    style = (PACKAGE / "figures/book.mplstyle").read_text(encoding="utf-8")
    assert [f"#{code}" for code in re.findall(r'"(\w{6})"', style)] == list(figures.COLORS.values())


@pytest.mark.parametrize(
    ("mark", "sign"),
    [
        (lambda t: Dots(0.5, t), [0.5, 1, 0]),
        (lambda t: Line([0, 0.5, 0.5], [0, 0.5, t]), [0.5, 1, 0]),
        (lambda t: Line([0, 0, 1], [0, 0.5, 1.5 - t]), [0.333, 0, 2]),
        (lambda t: Bars(t, 0.5, horizontal=True), [1, 0.5, 1]),
        (lambda t: Arrows(1, 0.5, 1 - t, 0.5), [0, 0.5, 3]),
    ],
)
def test_a_mark_may_leave_its_axes_only_on_purpose_and_with_a_sign(mark, sign):
    words = {"t": Slider("t", [0.9, 2.5]), "caption": "c", "alt": "a", "prompt": "p"}
    with pytest.raises(ValueError, match=r"outside its axes at t = 2\.5"):
        publish(figure(**words)(lambda t: Panel(mark(t))))
    meant = figure(runs_off=True, **words)(lambda t: Panel(mark(t)))
    publish(meant)
    assert meant.frame([1])["panels"][0]["marks"][0]["off"] == [sign]


def test_a_figure_keeps_its_names_when_a_later_cell_takes_them():
    names = {"Panel": Panel, "Dots": Dots}
    exec("def half(t): return t / 2\ndef draw(t): return Panel(Dots(half(t), 0))", names)
    shown = FigureWidget(figure(t=Slider("t", [0, 1]))(names["draw"]))
    names["half"] = "an exercise's"
    shown.inputs[0].value = 1
    assert '"x": [1000]' in shown.canvas.relay.value and names["half"] == "an exercise's"
