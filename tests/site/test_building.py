"""`jupyter-book build`, on small books."""

import socket

import pytest

from annlab.grader.files import write
from annlab.site import execution, hosting
from annlab.site.book import read_book
from annlab.site.build import build
from annlab.site.folders import mirror
from annlab.site.listings import source_listing
from annlab.site.serve import open_server
from annlab.site.sources import BookError
from tests.site.small_books import cell, jupyter_book, write_book

PLAIN = ["book", "--config", "_config.yml"]


def page(title, code, prose=""):
    return f"# {title}\n\n{cell(code)}\n{prose}\n"


def test_only_what_changed_is_run_again(tmp_path, capfd, monkeypatch):
    pages = {
        "index": page("Front", "import annlab\nx = -6 * 7", "It is {value}`x:.1f`, σ."),
        "other": page("Other", "y = int(open('y.txt').read())", "It is {value}`y`."),
        "spare": "# Spare",
    }
    book = write_book(tmp_path, pages, {"y.txt": "1"})
    site = build(book)
    assert "It is −42.0, σ." in (site / "index.html").read_text(encoding="utf-8")
    capfd.readouterr()

    written = (site / "other.html").stat().st_mtime_ns
    build(book)
    assert capfd.readouterr().err == "0 of 3 pages need to be run.\n"
    assert (site / "other.html").stat().st_mtime_ns == written

    (book / "y.txt").write_text("2")
    (book / "_toc.yml").write_text((book / "_toc.yml").read_text().replace("- file: spare", ""))
    build(book)
    assert "1 of 2 pages" in capfd.readouterr().err
    assert "It is 2." in (site / "other.html").read_text(encoding="utf-8")
    assert [path for path in site.rglob("*") if "spare" in path.name] == []
    assert "Spare" not in (site / "index.html").read_text(encoding="utf-8")

    real, whole = execution.fingerprint, read_book(book)
    for edited, is_fresh in [("losses.py", False), ("book_commands.py", True)]:
        monkeypatch.setattr(
            execution, "fingerprint", lambda p, e=edited: real(p) + "!" * (p.name == e)
        )
        assert bool(execution.recall(whole, whole.pages[0], tmp_path / "_build/runs")) == is_fresh


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["book/other.md"], "without the rest of the book"),
        ([*PLAIN, "--builder", "singlehtml"], "singlehtml builder would leave out"),
        ([*PLAIN, "--builder", "dirhtml"], "dirhtml builder would leave out"),
        ([*PLAIN, "--builder", "pdflatex"], "annlab build --out public --pdf"),
        ([".", "--toc", "book/_toc.yml"], "_toc.yml"),
    ],
)
def test_a_build_that_could_not_be_whole_is_refused(tmp_path, arguments, message):
    write_book(tmp_path, {"index": "# Front", "other": "# Other"})
    result = jupyter_book(tmp_path, *arguments)
    assert result.returncode and message in result.stdout


def test_a_warning_fails_the_build_every_time_and_names_its_line(tmp_path):
    write_book(tmp_path, {"index": "# Front\n\nWords.\n\n### Too deep\n"})
    for arguments in (["book"], PLAIN):
        result = jupyter_book(tmp_path, *arguments)
        assert result.returncode and "book/index.md:5" in result.stdout


def test_the_book_is_not_built_with_settings_that_lack_the_extension(tmp_path):
    front = (read_book().folder / "index.md").read_text(encoding="utf-8")
    write_book(tmp_path, {"index": front})
    for config in ["title: Mine", "execute: {execute_notebooks: 'off'}"]:
        (tmp_path / "other.yml").write_text(config)
        result = jupyter_book(tmp_path, "book", "--config", "other.yml")
        assert result.returncode and "annlab.site.extension" in result.stdout


MISTAKEN = """---
kernelspec: {name: python3}
---

# Mistakes

A [link](nowhere.md), and a {term}`gradiant`.
![A cat](cat.png) {wobble}`x` and {ref}`no-label`.

````{tip}
```{wibble}
```
{value}`1 +` [heading](index.md#absent)
````

```{source} annlab.renamed
```

```{code-cell} ipython3
:tags: [hide-input]

x = 1
x = = 2
```

```{image} _toc.yml
:widht: 3
```

A {define}`loose end`, but `[not](a-link.md)` and $f[x](y)$.

```{exercises}
```
"""


def test_mistakes_are_reported_together_before_any_chapter_runs(tmp_path):
    pages = {
        "index": page("Front", f"open({str(tmp_path / 'ran')!r}, 'w')"),
        "wrong": MISTAKEN,
        "20-new": "No title.",
        "20-newer": "# Same number",
        "absent": "",
    }
    book = write_book(tmp_path, pages, {"exercises/20/1-bad.py": "x = 1\nx.y\n"})
    (book / "absent.md").unlink()
    result = jupyter_book(tmp_path, *PLAIN)
    expected = {
        "_toc.yml:6": ["20-new is chapter 20 too"],
        "_toc.yml:7": ["no absent.md"],
        "wrong.md:7": ["nowhere.md", "'gradiant' is not in the glossary"],
        "wrong.md:8": ["cat.png", "{wobble}", "no-label"],
        "wrong.md:11": ["{wibble}"],
        "wrong.md:13": ["1 +", "#absent"],
        "wrong.md:16": ["annlab.renamed"],
        "wrong.md:23": ["SyntaxError"],
        "wrong.md:26": ["widht"],
        "wrong.md:30": ["loose end"],
        "wrong.md:32": ["needs a chapter"],
        "20-new.md:1": ["must begin with"],
        "exercises/20/1-bad.py:2": ["AttributeError"],
    }
    lines = [line for line in result.stdout.splitlines() if line.startswith("book/")]
    for place, words in expected.items():
        here = [line for line in lines if line.startswith(f"book/{place}: ")]
        assert len(here) == len(words) and all(word in str(here) for word in words), result.stdout
    assert len(lines) == sum(map(len, expected.values())), result.stdout
    assert result.returncode and "Traceback" not in result.stdout
    assert not (tmp_path / "ran").exists()


BROKEN_FIGURE = """from annlab.figures import *
figure(a=Slider("a", [1, 0]), caption="c", alt="a", prompt="p")(lambda a: Panel(Dots(1 / a, 0)))"""


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import annlab\nannlab.renamed()", "no attribute 'renamed'"),
        ("import sys\nprint('trouble', file=sys.stderr)", "trouble"),
        (BROKEN_FIGURE, "failed at a = 0"),
    ],
)
def test_a_fault_in_a_chapter_stops_the_build(code, message, tmp_path):
    book = read_book(write_book(tmp_path, {"index": page("Front", "1", cell(code))}))
    with pytest.raises(BookError, match=f"(?s)book/index.md:7: .*{message}"):
        execution.run_pages(book, book.pages, tmp_path)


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


def test_colab_and_binder_appear_once_the_repository_is_set():
    book = read_book()
    chapter = book.by_name["02-the-neuron"]
    assert "http" not in hosting.launch_links(book, chapter) + hosting.install_cell(book)
    book.settings.repository = "https://github.com/a/b.git"
    links = hosting.launch_links(book, chapter)
    assert "/github/a/b/blob/gh-pages/notebooks/02-the-neuron.ipynb" in links
    assert "/gh/a/b/gh-pages?labpath=notebooks/02-the-neuron.ipynb" in links
    assert "https://github.com/a/b/raw/gh-pages/annlab-" in hosting.install_cell(book)


def test_a_warning_from_numpy_is_printed_and_the_book_is_built(tmp_path, capfd):
    code = "import numpy as np\nx = float(np.log(np.zeros(1))[0])"
    site = build(write_book(tmp_path, {"index": page("Front", code, "It is {value}`x`.")}))
    assert "book/index.md:3: RuntimeWarning: divide by zero" in capfd.readouterr().err
    assert "divide by zero" not in (site / "index.html").read_text(encoding="utf-8")


def test_on_windows_a_port_is_not_shared_and_a_file_in_use_is_named(tmp_path, monkeypatch):
    def deny(*arguments):
        raise PermissionError("Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        with open_server(tmp_path) as server:
            assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
    monkeypatch.setattr("pathlib.Path.replace", deny)
    with pytest.raises(PermissionError, match=r"grades\.csv.*Excel"):
        write(tmp_path / "grades.csv", "marks")
