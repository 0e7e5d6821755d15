"""The builder, on a book of two small pages."""

import json

import pytest

from annlab._support.locations import BOOK
from annlab.site import execution, hosting
from annlab.site.build import build, run_pages
from annlab.site.folders import mirror
from annlab.site.listings import source_listing
from annlab.site.sources import BookError, read_page

FRONT_MATTER = (BOOK / "glossary.md").read_text(encoding="utf-8").partition("# ")[0]
CONTENTS = {"format": "jb-book", "root": "index", "parts": [{"chapters": [{"file": "other"}]}]}


def write_page(folder, name, code, prose=""):
    text = f"{FRONT_MATTER}# {name}\n\n```{{code-cell}} ipython3\n{code}\n```\n\n{prose}\n"
    (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return folder / f"{name}.md"


def test_only_what_changed_is_run_again(tmp_path, capsys, monkeypatch):
    (tmp_path / "_toc.yml").write_text(json.dumps(CONTENTS))
    write_page(tmp_path, "index", "import annlab\nx = -6 * 7", "It is {value}`x:.1f`, σ.")
    write_page(tmp_path, "other", "y = 1", "It is {value}`y`.")
    site = build(tmp_path / "work", tmp_path)
    assert "It is −42.0, σ." in (site / "index.html").read_text(encoding="utf-8")
    capsys.readouterr()

    build(tmp_path / "work", tmp_path)
    assert capsys.readouterr().out == "0 of 2 pages need to be run.\n"

    write_page(tmp_path, "other", "y = 2", "It is {value}`y`.")
    build(tmp_path / "work", tmp_path)
    assert "1 of 2 pages" in capsys.readouterr().out
    assert "It is 2." in (site / "other.html").read_text(encoding="utf-8")

    real, index = execution.fingerprint, read_page(tmp_path / "index.md")
    for edited, is_fresh in [("losses.py", False), ("cli.py", True)]:
        monkeypatch.setattr(
            execution, "fingerprint", lambda p, e=edited: real(p) + "!" * (p.name == e)
        )
        assert bool(execution.recall(index, tmp_path / "work" / "runs")) == is_fresh

    write_page(tmp_path, "other", "y = 2", "It is {value}`y`. [Gone](nowhere.md).")
    monkeypatch.undo()
    with pytest.raises(BookError, match="nowhere"):
        build(tmp_path / "work", tmp_path)


BROKEN_FIGURE = """from annlab.figures import *
figure(a=Slider("a", [1, 0]), caption="c", alt="a", prompt="p")(lambda a: Panel(Dots(1 / a, 0)))"""


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import annlab\nannlab.renamed()", "no attribute 'renamed'"),
        ("import numpy\nnumpy.exp(1000)", "overflow"),
        (BROKEN_FIGURE, "failed at a = 0"),
    ],
)
def test_a_fault_in_a_chapter_stops_the_build(code, message, tmp_path):
    with pytest.raises(BookError, match=message):
        run_pages([read_page(write_page(tmp_path, "page", code))], tmp_path)


def test_a_listing_is_the_real_source():
    assert "theta -= eta * g" in source_listing("annlab.SGD")
    assert "def backprop(" in source_listing("annlab.backprop")
    assert ">>>" not in source_listing("annlab.sigmoid")
    with pytest.raises(BookError, match="cannot find"):
        source_listing("annlab.renamed")


def test_writing_a_site_harms_no_other_file(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BookError, match="did not write"):
        mirror({"index.html": b"book"}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
    mirror({"old.html": b""}, tmp_path / "site")
    (tmp_path / "site" / "CNAME").write_text("mine")
    mirror({"new.html": b""}, tmp_path / "site")
    assert {path.name for path in (tmp_path / "site").glob("[!.]*")} == {"CNAME", "new.html"}


def test_colab_and_binder_appear_once_the_repository_is_set(tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "ROOT", tmp_path)
    (tmp_path / "_config.yml").write_text("repository: {url: ''}")
    assert "http" not in hosting.launch_links("page") + hosting.install_note()
    (tmp_path / "_config.yml").write_text("repository: {url: 'https://github.com/a/b.git'}")
    assert "/github/a/b/blob/gh-pages/notebooks/page.ipynb" in hosting.launch_links("page")
    assert "/gh/a/b/gh-pages?labpath=notebooks/page.ipynb" in hosting.launch_links("page")
    assert "%pip install https://github.com/a/b/raw/gh-pages/annlab-" in hosting.install_note()
