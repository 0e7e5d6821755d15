"""Time the book in a browser, as a reader and a learner use it: `python -m benchmarks.pages`."""

import re
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page, expect

from annlab._support.ipynb import notebook_text, v4
from annlab.course import catalog
from annlab.course.coding import CodeExercise
from annlab.site.book import read_book
from annlab.site.build import build
from annlab.site.serve import serving
from benchmarks.report import print_table
from tools.browser import chromium, wake
from tools.jupyterlab import jupyterlab, run_notebook

# A message posted from an animation frame arrives once that frame has been painted.
PAINTED = """const painted = () => new Promise(done => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
}));
const changed = (node, isDone = () => true) => new Promise(done => {
    const observer = new MutationObserver(() => isDone() && (observer.disconnect(), done()));
    observer.observe(node, {childList: true, subtree: true});
});
const rest = () => new Promise(done => setTimeout(done, 20 + 17 * Math.random()));"""
SLIDE = f"""async figure => {{
    {PAINTED}
    const times = [];
    for (const slider of figure.querySelectorAll("input[type=range]")) {{
        const start = slider.valueAsNumber;
        for (const share of [0, 0.25, 0.5, 0.75, 1, start / slider.max]) {{
            await rest();
            const began = performance.now();
            slider.valueAsNumber = Math.round(share * slider.max);
            slider.dispatchEvent(new Event("input"));
            await painted();
            times.push(performance.now() - began);
        }}
    }}
    return times;
}}"""
SLIDE_IN_JUPYTER = f"""async widget => {{
    {PAINTED}
    const times = [], handle = widget.querySelector(".noUi-handle");
    const picture = () => widget.querySelector("img, .ann-marks")?.outerHTML;
    for (let move = 0; move < 30; move++) {{
        await new Promise(done => setTimeout(done, 250));
        const before = picture(), began = performance.now();
        const done = changed(widget, () => picture() && picture() !== before);
        handle.dispatchEvent(new KeyboardEvent("keydown", {{key: "ArrowRight"}}));
        await done;
        await painted();
        times.push(performance.now() - began);
    }}
    return times;
}}"""
CHECK = f"""async card => {{
    {PAINTED}
    const began = performance.now();
    card.querySelector(".ann-primary").click();
    await changed(card, () => card.querySelector(".ann-verdict"));
    await painted();
    return performance.now() - began;
}}"""
SCRIBBLE = f"""async pad => {{
    {PAINTED}
    const times = [], paper = pad.querySelector("svg"), box = paper.getBoundingClientRect();
    paper.hasPointerCapture = () => true;
    for (let k = 0; k < 150; k++) {{
        await rest();
        const began = performance.now(), done = changed(pad.querySelector(".ann-canvas"));
        const [clientX, clientY] = [box.x + 120 + 60 * Math.sin(k / 12), box.y + 30 + k];
        paper.dispatchEvent(new PointerEvent("pointermove", {{clientX, clientY}}));
        await done;
        await painted();
        times.push(performance.now() - began);
    }}
    return times;
}}"""
COUNT_FRAMES = """async readout => {
    let frames = 0, last = readout.textContent;
    const first = last, began = performance.now();
    while (performance.now() - began < 4000) {
        await new Promise(requestAnimationFrame);
        if (last !== (last = readout.textContent)) frames++;
    }
    return [first, last, frames, (performance.now() - began) / 1000];
}"""
SAME_FIGURE_TWICE = [
    """import ipywidgets, matplotlib.pyplot as plt, numpy as np, annlab as ann
from annlab.figures import *
x = np.linspace(-4, 4, 100)

@figure(w=Slider("w", 1, 40))
def curve(w):
    y = ann.sigmoid(w * x / 10)
    lines = Line(x, y), Line(x, y * (1 - y), color="red")
    return Panel(lines, x=Axis("x", -4, 4), y=Axis("a", 0, 1))
curve""",
    """@ipywidgets.interact(w=ipywidgets.IntSlider(1, 1, 40))
def curve(w):
    y = ann.sigmoid(w * x / 10)
    plt.figure(figsize=(6.4, 3))
    plt.plot(x, y, x, y * (1 - y))
    plt.gca().set(xlabel="x", ylabel="a", xlim=(-4, 4), ylim=(0, 1))
    plt.show()""",
]


def row(name: str, times: list[float]) -> list[str]:
    return [name, str(len(times)), *(f"{t:.0f}" for t in np.percentile(times, [50, 95, 100]))]


def sliders(tab: Page, address: str) -> list[list[str]]:
    times = {}
    for page in read_book().pages:
        tab.goto(f"{address}{page.name}.html", wait_until="networkidle")
        for figure in tab.locator(".ann-figure[data-grid]").all():
            wake(figure)
            times[f"{page.name[:2]} {figure.get_attribute('id')}"] = figure.evaluate(SLIDE)
    slowest = max(times, key=lambda name: float(np.median(times[name] or [0])))
    everything = [t for own in times.values() for t in own]
    return [
        row("slider to paint, every figure", everything),
        row(f"slowest: {slowest}", times[slowest]),
    ]


def submit(tab: Page, exercise: CodeExercise) -> float:
    card: Locator = tab.locator(f"#exercise-{exercise.id}")
    card.scroll_into_view_if_needed()
    card.get_by_role("textbox").press("ControlOrMeta+a")
    tab.keyboard.insert_text(exercise.solution_code())
    return card.evaluate(CHECK)


def checks(tab: Page, address: str) -> list[list[str]]:
    times: dict[str, list[float]] = {
        "first check": [],
        "later checks": [],
        "goals, which train": [],
    }
    for page in [page for page in read_book().pages if page.chapter in (4, 7, 8, 15)]:
        tab.goto(f"{address}{page.name}.html", wait_until="networkidle")
        coded = [e for e in catalog.exercises(page.chapter) if isinstance(e, CodeExercise)]
        times["first check"].append(submit(tab, coded[0]))
        for exercise in coded:
            kind = "goals, which train" if exercise.kind == "goal" else "later checks"
            times[kind].append(submit(tab, exercise))
    return [row(name, own) for name, own in times.items()]


def pad(tab: Page, address: str) -> list[list[str]]:
    tab.goto(f"{address}15-mnist.html", wait_until="networkidle")
    tab.get_by_role("button", name="Clear").click()
    expect(tab.locator(".ann-pad")).to_contain_text("empty", timeout=60_000)
    tab.locator(".ann-paper svg").click()
    return [row("pen to paint", tab.locator(".ann-pad").evaluate(SCRIBBLE))]


def playground(tab: Page, address: str) -> None:
    tab.goto(f"{address}playground.html", wait_until="networkidle")
    tab.get_by_role("button", name="Play", exact=True).click()
    expect(tab.locator(".ann-readout")).to_contain_text("loss", timeout=60_000)
    time.sleep(2)
    *texts, frames, seconds = tab.locator(".ann-readout").evaluate(COUNT_FRAMES)
    first, last = (int(re.findall(r"\d+", text)[0]) for text in texts)
    print(f"Playground: {(last - first) / seconds:.0f} epochs/s, {frames / seconds:.0f} frames/s")


def jupyter(tab: Page) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        cells = [v4.new_code_cell(source) for source in SAME_FIGURE_TWICE]
        (Path(folder) / "race.ipynb").write_text(notebook_text(cells), encoding="utf-8")
        with jupyterlab(Path(folder)) as address:
            run_notebook(tab, address.format("race.ipynb"))
            tab.wait_for_selector(".widget-interact img")
            rows = []
            for name, selector in [("annlab", ".ann-widget"), ("interact", ".widget-interact")]:
                tab.locator(selector).scroll_into_view_if_needed()
                rows.append(
                    row(f"JupyterLab, {name}", tab.locator(selector).evaluate(SLIDE_IN_JUPYTER))
                )
            return rows


def main() -> None:
    with serving(build()) as address, chromium() as browser:
        tab = browser.new_page(viewport={"width": 1280, "height": 900})
        playground(tab, address)
        rows = [*sliders(tab, address), *checks(tab, address), *pad(tab, address), *jupyter(tab)]
    print_table("Milliseconds", ["action", "times", "median", "95th percentile", "most"], rows)


if __name__ == "__main__":
    main()
