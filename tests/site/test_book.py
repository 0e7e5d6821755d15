"""The shape of the whole book, and the folder that is published."""

import re
import subprocess
import sys
import unicodedata
import zipfile

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

import annlab as ann
from annlab._support.locations import ROOT
from annlab.course import Explain, catalog
from annlab.course.coding import CodeExercise
from annlab.site.book import read_book
from annlab.site.build import workshop_of
from annlab.site.execution import recall
from annlab.site.hosting import wheel_name
from annlab.site.markup import exercise_html
from annlab.site.notebooks import exercise_cells
from tests.site.small_books import dead_links

BOOK = read_book()
WHEEL = wheel_name(BOOK)
CHAPTERS = [page for page in BOOK.pages if page.chapter]


def test_the_book_is_whole():
    figures = [sum(block.defines_figure for block in page.blocks) for page in CHAPTERS]
    assert [page.chapter for page in CHAPTERS] == list(range(1, 20))
    assert min(figures) >= 3 and sum(figures) >= 60
    assert sum(not isinstance(exercise, Explain) for exercise in catalog.exercises()) >= 100
    assert sum(len(catalog.quiz(page.chapter)) for page in CHAPTERS) >= 75
    for page in CHAPTERS:
        assert {"quiz", "exercises", "source"} <= {block.kind for block in page.blocks}, page.name
        assert (ROOT / "tests" / "claims" / f"test_{page.chapter:02}.py").exists()


def test_no_link_is_dead_and_no_page_names_this_machine(published):
    assert dead_links(published) == []
    for path in published.glob("*.html"):
        text = path.read_text(encoding="utf-8")
        assert str(ROOT) not in text and "⟦" not in text


def test_the_api_reference_has_every_public_name(site):
    text = BeautifulSoup((site / "api.html").read_bytes(), "html.parser").get_text()
    assert [name for name in ann.__all__ if f"ann.{name}" not in text] == []


def test_the_pdf_has_true_page_numbers_and_typeset_maths(published):
    reader = PdfReader(published / "annlab.pdf")
    contents = reader.pages[0].extract_text()
    for page in CHAPTERS:
        number = int(re.search(rf"\b{page.chapter}\. \D+?(\d+)\b", contents)[1])
        text = unicodedata.normalize("NFKC", reader.pages[number - 1].extract_text())
        assert f"{page.chapter}. {page.title[:6]}" in text[:80]
        assert str(number) in text and "\\(" not in text


def test_the_served_wheel_runs_on_its_own(published, tmp_path):
    with zipfile.ZipFile(published / WHEEL) as wheel:
        wheel.extractall(tmp_path)
        metadata = wheel.read(f"annlab-{ann.__version__}.dist-info/METADATA").decode()
    assert not re.search(
        r"Requires-Dist: (torch|pytest|playwright)[^;\n]*$", metadata, re.MULTILINE
    )
    code = (
        "import annlab, annlab.figures.widget, annlab._support.locations as at;"
        "from annlab.cli import main;"
        "print(at.BOOK, len(annlab.datasets.mnist()[0])); main(['notebooks', 'out'])"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert f"{tmp_path / 'annlab' / 'book'} 50000" in result.stdout, result.stderr
    assert len(list((tmp_path / "out").iterdir())) == len(BOOK.pages)


@pytest.mark.parametrize("solutions", [True, False])
def test_a_course_copy_leaves_every_solution_out(solutions):
    for exercise in catalog.exercises():
        page = exercise_html(exercise, "1", solutions)
        assert (exercise.solution_text() in page) == solutions
        assert solutions or '"bands"' not in page
        if isinstance(exercise, CodeExercise):
            starter = exercise_cells(exercise, "1", solutions)[1].source
            assert all((code in starter) == solutions for code in exercise.earlier_parts().values())


def test_a_build_leaves_every_page_fresh(site):
    assert all(recall(BOOK, page, workshop_of(BOOK.folder) / "runs") for page in BOOK.pages)
