"""A figure, a quiz and the playground, with the versions of the packages that Colab pins."""

import json
import re
import subprocess
import sys
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from annlab._support.installing import NEEDS
from annlab._support.ipynb import notebook_text, v4
from tests.browser.drawings import drawing, wait_for_change
from tests.browser.test_jupyterlab import EVERY_KIND
from tools.jupyterlab import jupyterlab, run_notebook

PINS = {"ipywidgets": "7.7.1", "ipykernel": "6.17.1", "ipython": "7.34.0", "numpy": "2.0.2"}
# This is the last widget manager for ipywidgets 7. The others are what the pins import.
HELPERS = ["jupyterlab_widgets==1.1.11", "ipython_genutils", "backcall", "pickleshare", "decorator"]
REST = """
import ipywidgets
from annlab.live import Playground
from annlab.tabular import train_table

score = train_table(ann.datasets.penguins_csv(), "species", progress=False).test_score
print("ipywidgets", ipywidgets.__version__, score > 0.9)
display(ann.quiz(7), Playground())
"""


def test_installing_annlab_upgrades_nothing_that_colab_pins():
    for needed in map(Requirement, [*requires("annlab"), *NEEDS]):
        assert needed.name not in PINS or PINS[needed.name] in needed.specifier


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="These versions need an older Python.")
def test_a_figure_a_quiz_and_the_playground_work(tab, tmp_path, monkeypatch):
    pins, packages = [f"{name}=={version}" for name, version in PINS.items()], tmp_path / "colab"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", packages]
    subprocess.run([*install, *pins, *HELPERS], check=True)
    kernel = packages / "share/jupyter/kernels/python3/kernel.json"
    spec = {"argv": [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]}
    kernel.write_text(
        json.dumps(
            spec
            | {"display_name": "Colab", "language": "python", "env": {"PYTHONPATH": str(packages)}}
        )
    )
    monkeypatch.setenv("JUPYTER_PATH", str(packages / "share/jupyter"))
    cells = [v4.new_code_cell(EVERY_KIND), v4.new_code_cell(REST)]
    (tmp_path / "colab.ipynb").write_text(notebook_text(cells), encoding="utf-8")
    with jupyterlab(tmp_path) as lab:
        run_notebook(tab, lab.format("colab.ipynb"))
        notebook, figure = tab.locator(".jp-Notebook"), tab.locator(".ann-widget")
        expect(notebook).to_contain_text("ipywidgets 7.7.1 True")
        expect(figure.locator(".ann-marks svg")).to_be_visible()
        before = drawing(figure)
        figure.get_by_role("checkbox").check()
        wait_for_change(figure, before)
        tab.get_by_role("button", name="B", exact=True).first.click()
        expect(notebook).to_contain_text("B is right.")
        expect(notebook.locator(".widget-html-content math").first).to_be_visible()
        assert not re.search(r"\\\(|\$", " ".join(tab.locator(".widget-html").all_inner_texts()))
        tab.locator(".ann-playground").get_by_role("button", name="Step").click()
        expect(tab.locator(".ann-playground")).to_contain_text("Epoch 1")
    tab.problems[:] = [problem for problem in tab.problems if "[anywidget]" not in problem]
