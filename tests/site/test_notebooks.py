import json
import re
import subprocess
import sys
from importlib.metadata import version
from itertools import pairwise

import nbformat
import pytest
from click.testing import CliRunner

from annlab.cli import main
from annlab.course import catalog
from annlab.site import notebooks
from annlab.site.book import read_book
from annlab.site.notebooks import NotebookWriter

MYST = re.compile(
    r"\{[\w:-]+\}`|^[> ]*(```|:::)\{|\.md[#)]|\\(red|blue|green|orange)\{|⟦", re.MULTILINE
)


def export(folder):
    result = CliRunner().invoke(main, ["notebooks", str(folder)])
    assert result.exit_code == 0, result.output
    return result.output


def test_notebooks_are_plain_and_their_links_lead_somewhere(tmp_path):
    export(tmp_path)
    assert len(list(tmp_path.iterdir())) == len(read_book().pages)
    texts = {}
    for path in tmp_path.iterdir():
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        parts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        parts += [
            o.data["text/markdown"] for cell in notebook.cells for o in cell.get("outputs", [])
        ]
        texts[path.name] = "\n".join(parts)
    for name, text in texts.items():
        found = MYST.search(text)
        assert not found, f"{name}: {text[found.start() - 30 : found.end() + 30]}"
        for target, anchor in re.findall(r"\]\(([\w-]+\.ipynb)#?([\w-]*)\)", text):
            assert target in texts
            assert not anchor or re.search(
                f'id="{anchor}"|## {anchor.replace("-", "[- ]")}\n', texts[target]
            )
    assert '* (run `Playground("v=1&data=xor' in texts["playground.ipynb"]
    assert '](playground.ipynb) (there, run `Playground("v=1' in texts["07-gradient-descent.ipynb"]
    chapters = sorted(name for name in texts if name[0].isdigit())
    assert all(f"]({name})" in texts["index.ipynb"] for name in texts.keys() - {"index.ipynb"})
    assert all(texts[name].count("(index.ipynb#Contents)") == 1 for name in chapters)
    for name, following in pairwise(chapters):
        assert re.search(rf"Next: \[.+\]\({following}\)", texts[name])
        assert "Shift+Enter" in texts[name]


@pytest.mark.parametrize("chapter", [4, 7])
def test_the_quiz_and_each_exercise_run_alone_in_a_fresh_kernel(chapter, capsys, monkeypatch):
    monkeypatch.setattr("annlab.course.notebook_checks.show_markdown", print)
    book = read_book()
    cells = NotebookWriter(book.pages[chapter], book).cells()
    start = next(i for i, cell in enumerate(cells) if cell.source == "## Quiz")
    quiz, *answers = [cell.source for cell in cells[start:] if cell.cell_type == "code"]
    exec(quiz, {})
    capsys.readouterr()
    for exercise, source in zip(catalog.exercises(chapter), answers, strict=True):
        starter = exercise.starter_code().rstrip()
        exec(source.replace(starter, f"{starter}\n{exercise.solution_code()}"), {})
        wanted = "model answer" if exercise.kind == "explain" else "Correct|Goal reached"
        assert re.search(wanted, capsys.readouterr().out)


def test_a_learners_notebook_is_never_overwritten(tmp_path):
    export(tmp_path)
    mine, lost = tmp_path / "07-gradient-descent.ipynb", tmp_path / "primer.ipynb"
    mine.write_text("my work")
    lost.unlink()
    assert "Kept your own 07-gradient-descent.ipynb." in export(tmp_path)
    assert mine.read_text() == "my work"
    assert lost.exists()


def test_a_notebook_that_is_cut_off_or_was_never_touched_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "HOW_TO_RUN", "An earlier edition.")
    export(tmp_path)
    monkeypatch.undo()
    opened, run, changed, cut = sorted(tmp_path.glob("0*.ipynb"))[:4]
    for path, change in [(opened, {}), (run, {"execution_count": 1}), (changed, {"source": "x"})]:
        notebook = json.loads(path.read_bytes())
        next(cell for cell in notebook["cells"] if cell["cell_type"] == "code").update(change)
        path.write_text(json.dumps(notebook), encoding="utf-8")
    cut.write_bytes(cut.read_bytes()[:60])
    assert f"Kept your own {run.name}, {changed.name}." in export(tmp_path)
    assert b"An earlier" not in opened.read_bytes()
    nbformat.read(cut, 4)


def test_a_full_disk_leaves_no_half_of_a_notebook(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert "No space left" in CliRunner().invoke(main, ["notebooks", str(tmp_path)]).output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("folder", [[], ["mine"]])
def test_options_reach_jupyter(folder, tmp_path):
    command = [sys.executable, "-m", "annlab", "lab", *folder, "--allow-root", "--version"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.split()[-1] == version("jupyterlab")
    assert [path.name for path in tmp_path.iterdir()] == (folder or ["annlab-notebooks"])
