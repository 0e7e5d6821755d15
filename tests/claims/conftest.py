"""The tests in test_NN.py hold what the prose of chapter NN says about its experiments."""

from types import SimpleNamespace

import matplotlib
import matplotlib.pyplot as plt
import pytest

from annlab._support.locations import BOOK
from annlab.site.book import read_book
from annlab.site.build import workshop_of
from annlab.site.execution import run_pages, runnable
from annlab.site.sources import read_page


@pytest.fixture(scope="module")
def page(request):
    (path,) = BOOK.glob(f"{request.path.stem.removeprefix('test_')}*.md")
    return read_page(path)


@pytest.fixture(scope="module")
def chapter(page, tmp_path_factory):
    """Every name that the chapter's cells define."""
    matplotlib.use("agg")
    names = {"__name__": "__main__"}
    with pytest.MonkeyPatch.context() as patch, matplotlib.rc_context():
        patch.chdir(tmp_path_factory.mktemp(page.name))
        for block in page.blocks:
            if block.runs_in_build:
                exec(compile(block.text, page.name, "exec"), names)
                plt.close("all")
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def printed(page):
    """The numbers that the built page quotes, by expression: printed["score"]. 98% is 98.0."""
    run = run_pages(read_book(), [page], workshop_of(BOOK) / "runs")[page.name]
    values = [value for block in runnable(page) for value in block.values]
    texts = [text for numbers in run.numbers for text in numbers]
    return {
        value.rsplit(":", 1)[0]: as_number(text) for value, text in zip(values, texts, strict=True)
    }


def as_number(text):
    try:
        return float(text.rstrip("%").replace(",", ""))
    except ValueError:
        return text


@pytest.fixture(params=range(5))
def seed(request):
    return request.param
