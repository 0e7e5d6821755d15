"""An instructor makes an edition from an installed annlab, and a student reads it."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from annlab._support.locations import BOOK, ROOT
from annlab.course import catalog
from annlab.site.build import workshop_of
from annlab.site.serve import serving
from tests.browser.drawings import drawing, wait_for_change
from tests.browser.test_exercises import RIGHT, Card
from tests.grader.classroom import grades, hand_in, needs_sandbox, solved
from tests.site.small_books import dead_links, jupyter_book
from tests.site.test_notebooks import MYST
from tools.browser import wake

TITLE = "Nets & <Rivers> 101"


def annlab(folder, package, *arguments):
    command = [sys.executable, "-P", "-m", "annlab", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(package)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def install(site, folder):
    (wheel,) = site.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(folder)
    return folder


def edit(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def package(site, tmp_path_factory):
    return install(site, tmp_path_factory.mktemp("installed"))


@pytest.fixture(scope="module")
def edition(package, tmp_path_factory):
    root = tmp_path_factory.mktemp("instructor") / "my course"
    assert annlab(root.parent, package, "edition", root.name).returncode == 0
    book = root / "book"
    edit(root / "_config.yml", "annlab: neural networks, hands on", TITLE)
    # One chapter goes altogether, and one only from the contents.
    (book / "03-the-perceptron.md").unlink()
    shutil.rmtree(book / "exercises" / "03")
    edit(book / "_toc.yml", "      - file: 03-the-perceptron\n", "")
    edit(book / "_toc.yml", "file: 17-recurrent-networks", "file: ours/40-rivers")
    own = {
        "ours/40-rivers.md": Path(__file__).with_name("own_chapter.md").read_text("utf-8"),
        "ours/river readings.csv": "1\n2.5\n2\n",
        "ours/spare.ipynb": nbformat.writes(nbformat.v4.new_notebook()),
        "exam.md": "# The secret exam",
        "exercises/40/1-two-steps.py": (ROOT / "tests/grader/own/2-two-steps.py").read_text(),
    }
    own["exercises/40/2-four-steps.py"] = (
        own["exercises/40/1-two-steps.py"]
        .replace("descent-update", "two-steps")
        .replace("two_steps", "four_steps")
        .replace("update(update(theta, g, 0.25), g, 0.25)", "two_steps(two_steps(theta, g), g)")
        .replace("update", "two_steps")
    )
    hand_in(book, own)
    Image.new("RGB", (120, 60), "steelblue").save(book / "ours" / "gauge.png")
    shutil.copytree(workshop_of(BOOK) / "runs", root / "_build" / "runs")  # This only saves time.
    built = jupyter_book(root, "book", "--config", "_config.yml", "-W", PYTHONPATH=str(package))
    assert built.returncode == 0, built.stdout
    return root


@pytest.fixture(scope="module")
def unsolved(edition, package):
    built = annlab(edition, package, "build", "--out", "public", "--no-solutions", "--slides")
    assert built.returncode == 0, built.stderr
    return edition / "public"


def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_title_shows_everywhere_and_no_link_is_dead(edition, package):
    printed = annlab(edition, package, "build", "--out", "whole", "--pdf", "--slides")
    assert printed.returncode == 0, printed.stderr
    site = edition / "whole"
    assert dead_links(site) == []
    for path in [*site.glob("*.html"), site / "ours" / "40-rivers.html"]:
        assert TITLE in parse(path).title.text and b"hands on" not in path.read_bytes()
    front = parse(site / "index.html")
    assert TITLE in front.select_one("article h1").text and TITLE in front.select_one(".logo").text
    assert TITLE in PdfReader(site / "annlab.pdf").pages[0].extract_text().replace("\n", " ")
    assert "Rivers&#62; 101" in (site / "notebooks" / "04-activation-functions.ipynb").read_text(
        "utf-8"
    )


def test_the_numbers_agree(edition, package):
    site = edition / "_build" / "html"
    contents = parse(site / "index.html").select(".bd-docs-nav a")
    numbers = [int(n) for link in contents for n in re.findall(r"^\s*(\d+)\.", link.text)]
    assert numbers == [1, 2, *range(4, 17), 40, 18, 19]
    listed = json.loads(annlab(edition / "book", package, "exercises", "--json").stdout)
    assert list(dict.fromkeys(row["chapter"] for row in listed)) == numbers
    for name, chapter in [("04-activation-functions", 4), ("ours/40-rivers", 40)]:
        page = parse(site / f"{name}.html").select_one("article")
        assert page.h1.text.startswith(f"{chapter}. ")
        figures = [caption.text.split()[1].rstrip(".") for caption in page.select("figcaption")]
        assert figures == [f"{chapter}.{n}" for n in range(1, max(len(figures), 2) + 1)]
        shown = [(e.h3.text.split()[0], e["id"]) for e in page.select(".ann-exercise")]
        assert shown == [
            (r["number"], f"exercise-{r['id']}") for r in listed if r["chapter"] == chapter
        ]
    assert "Figure 40.1 reads 2.5 metres" in page.text
    assert annlab(edition, package, "assign", "4.2", "40", "--out", "set").returncode == 0
    chosen = json.loads((edition / "set/instructor/assignment.json").read_bytes())["exercises"]
    assert chosen == ["stable-sigmoid", "two-steps", "four-steps"]
    assert "Chapter 17 has no" in annlab(edition, package, "assign", "17", "--out", "no").stderr


@needs_sandbox
def test_an_editions_homework_is_graded_outside_it(edition, package, tmp_path):
    assert annlab(edition, package, "assign", "40.2", "--out", tmp_path / "set").returncode == 0
    assert "check_examples" in str(solved(tmp_path / "set"))  # The students' annlab lacks it.
    hand_in(tmp_path / "in", {"a.ipynb": solved(tmp_path / "set")})
    annlab(tmp_path, package, "grade", "set", "in", "--out", "results")
    assert grades(tmp_path / "results")["a"]["total"] == "2"


def test_a_term_from_a_dropped_chapter_keeps_its_definition(edition):
    site = edition / "_build" / "html"
    entry = parse(site / "glossary.html").select_one("#term-perceptron + dd")
    assert len(entry.text) > 20 and "Taught in" not in entry.text
    assert "of\nchapter 3, on" in parse(site / "ours" / "40-rivers.html").text


def test_the_new_page_is_a_readable_notebook_with_its_files(
    edition, package, tmp_path, monkeypatch
):
    assert annlab(edition, package, "notebooks", tmp_path).returncode == 0
    assert not list(tmp_path.glob("03-*")) and (tmp_path / "ours" / "spare.ipynb").exists()
    notebook = nbformat.read(tmp_path / "ours" / "40-rivers.ipynb", 4)
    nbformat.validate(notebook)
    parts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    parts += [o.data["text/markdown"] for cell in notebook.cells for o in cell.get("outputs", [])]
    text = "\n".join(parts)
    assert not MYST.search(text.replace("{value}`not a role`", "")) and "comment" not in text
    for wanted in [
        "![A blue square](attachment:ours-gauge-png)",
        "[the readings](river%20readings.csv)",
        "[descent](../07-gradient-descent.ipynb#Summary)",
        "> **Tip**",
        "   > **Warning**",
        "H<sub>2</sub>O. See (1).",
        "\\tag{1}",
        "| day | metres |\n| --- | --- |\n| Monday | 1 |",
        'print("{value}`not a role`")',
        "**Summer**",
    ]:
        assert wanted in text
    monkeypatch.chdir(tmp_path / "ours")
    names = {}
    for source in [cell.source for cell in notebook.cells if cell.cell_type == "code"][:2]:
        exec(source, names)
    assert names["level"].max() == 2.5


def test_a_copy_without_solutions_checks_answers_and_shows_none(unsolved, tab):
    assert dead_links(unsolved) == []
    for path in [*unsolved.glob("*.whl"), unsolved / "assets" / "annlab.zip"]:
        with zipfile.ZipFile(path) as archive:
            sources = [archive.read(name) for name in archive.namelist() if "/book/" in name]
        assert not any(b"def solution" in text or b"secret exam" in text for text in sources)
    assert "ann.solution" not in (unsolved / "notebooks/07-gradient-descent.ipynb").read_text(
        "utf-8"
    )
    with serving(unsolved) as address:
        tab.goto(f"{address}07-gradient-descent.html")
        expect(tab.get_by_role("button", name="Show solution")).to_have_count(0)
        card = Card(tab, "descent-update")
        expect(card.submit(RIGHT.replace("-", "+"))).to_contain_text("This climbs")
        expect(card.submit(RIGHT)).to_contain_text("Correct")
        card = Card(tab, "one-descent-step")
        band = catalog.find("one-descent-step").bands()[0]
        expect(card.submit("12345")).to_contain_text("Not yet")
        expect(card.submit(f"{(band.low + band.high) / 2:.3g}")).to_contain_text("Correct")
        goal = "def choose_rate(x, y):\n    return 0.5 / (x**2).mean()"
        expect(Card(tab, "find-a-rate").submit(goal)).to_contain_text("Goal reached")

        tab.goto(f"{address}ours/40-rivers.html")
        wake(figure := tab.locator(".ann-figure"))
        before = drawing(figure)
        figure.get_by_role("slider").press("ArrowRight")
        wait_for_change(figure, before)
        expect(tab.locator("mjx-container").first).to_be_attached()
        answer = "def two_steps(theta, g):\n    return theta - g / 2"
        expect(Card(tab, "two-steps").submit(answer)).to_contain_text("Correct")


def test_its_wheel_gives_a_student_the_edition(unsolved, tmp_path):
    package = install(unsolved, tmp_path / "installed")
    (wheel,) = unsolved.glob("*.whl")
    assert wheel.name in (unsolved / "notebooks/07-gradient-descent.ipynb").read_text("utf-8")
    assert annlab(tmp_path, package, "notebooks", "mine").returncode == 0
    for name in ["07-gradient-descent.ipynb", "ours/40-rivers.ipynb"]:
        cells = [
            nbformat.read(f / name, 4).cells for f in (tmp_path / "mine", unsolved / "notebooks")
        ]
        assert cells[0] == cells[1]
    assert "lacks the solution" in annlab(tmp_path, package, "assign", "7", "--out", "set").stderr


def test_an_edition_is_never_overwritten(edition, package):
    assert "is never replaced" in annlab(edition, package, "edition", ".").stderr
    assert TITLE in (edition / "_config.yml").read_text(encoding="utf-8")
