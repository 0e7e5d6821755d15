import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from pytest import approx

import annlab as ann
from annlab.cli import main

NEW = (
    "sex,note,year,body_mass_g,flipper_length_mm,bill_depth_mm,Bill Length mm,island\n"
    "male,=1+1,2008,5600,225,15.5,49,Biscoe\n"
    "female,-5,2008,,185,18,37,Île Neuve\n"
)


@pytest.fixture(autouse=True)
def folder(species, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ann.datasets.penguins_csv(), "penguins.csv")
    Path("new.csv").write_text(NEW, encoding="utf-8")
    species.model.save("species.npz")


def run(line, succeeds=True):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def files():
    return {path: path.read_bytes() for path in Path().iterdir()}


def test_a_file_from_excel_gives_the_same_json_as_a_clean_one(species):
    text = Path("penguins.csv").read_text(encoding="utf-8").replace(",", ";").replace(".", ",")
    Path("excel.csv").write_text(text, encoding="utf-8-sig", newline="\r\n")
    printed = json.loads(run("train excel.csv --target SPECIES --json").stdout)
    assert printed == species.as_dict()
    assert (printed["task"], printed["rows"]) == ("classification", 344)
    assert printed["test_score"] > 2 * printed["baseline_score"]


def test_train_then_predict_a_quantity(brief):
    report = run("train penguins.csv --target body_mass_g --out m.npz --plot m.png").stdout
    assert "regression" in report and "baseline" in report and "3 categories" in report
    assert Path("m.png").read_bytes().startswith(b"\x89PNG")
    run("predict m.npz penguins.csv --out answers.csv")
    answers = rows(Path("answers.csv").read_text(encoding="utf-8"))
    assert len(answers) == 344
    assert 3000 < float(answers[0]["predicted_body_mass_g"]) < 4500


def test_predict_copes_with_new_order_new_categories_and_gaps():
    result = run("predict species.npz new.csv")
    first, second = rows(result.stdout)
    assert (first["predicted_species"], second["predicted_species"]) == ("Gentoo", "Adelie")
    shares = [float(cell) for name, cell in first.items() if name.startswith("probability_")]
    assert len(shares) == 3 and sum(shares) == approx(1, abs=1e-3)
    assert "'Île Neuve'" in result.stderr and "1 gap" in result.stderr


def test_a_change_of_units_is_pointed_out():
    Path("new.csv").write_text(NEW.replace(",225,", ",22.5,"), encoding="utf-8")
    assert "'22.5' on line 2. Check the units" in run("predict species.npz new.csv").stderr


def test_formulas_stay_text_and_numbers_stay_numbers(brief):
    assert [row["note"] for row in rows(run("predict species.npz new.csv").stdout)] == [
        "'=1+1",
        "-5",
    ]
    Path("odd.csv").write_text("@x,y\n" + "0,=1+1\n1,+$a^$\n" * 10, encoding="utf-8")
    run("train odd.csv --target y --out odd.npz --plot odd.svg")
    cells = [
        c for row in csv.reader(io.StringIO(run("predict odd.npz odd.csv").stdout)) for c in row
    ]
    assert "'@x" in cells and not any(cell.startswith(("=", "+", "@")) for cell in cells)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train penguins.csv --target speices", "Did you mean 'species'?"),
        ("train penguins.csv --target sex --out penguins.csv --force", "never replaced"),
        ("train penguins.csv --target sex --out new.csv --force", "not a table's model"),
        ("train penguins.csv --target sex --out species.npz", "add --force"),
        ("train penguins.csv --target sex --out nowhere/m.npz", "no folder"),
        ("train penguins.csv --target sex --plot plot.doc", ".png"),
        ("train penguins.csv --target sex --plot m.png --out m.png", "a name of its own"),
        ("predict species.npz new.csv --out ./new.csv --force", "never replaced"),
        ("predict species.npz new.csv --out species.npz --force", "never replaced"),
        ("predict species.npz new.csv --out penguins.csv", "add --force"),
        ("predict new.csv species.npz", "not a model"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(line, message):
    before = files()
    assert message in run(line, succeeds=False).stderr
    assert files() == before


def test_a_missing_column_is_named():
    Path("new.csv").write_text(NEW.replace("island", "islet"), encoding="utf-8")
    assert "no column called 'island'" in run("predict species.npz new.csv", succeeds=False).stderr


def test_force_replaces_an_earlier_output():
    run("predict species.npz new.csv --out penguins.csv --force")
    assert len(rows(Path("penguins.csv").read_text(encoding="utf-8"))) == 2


def test_a_full_disk_leaves_the_old_output_whole(monkeypatch):
    def fill_the_disk(model, source, output, decimal):
        output.write(b"half a li")
        raise OSError("No space left on device")

    monkeypatch.setattr("annlab.tabular.predictions.write_predictions", fill_the_disk)
    before = files()
    run("predict species.npz new.csv --out penguins.csv --force", succeeds=False)
    assert files() == before


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs Unix")
def test_a_pipe_is_written_to_and_a_link_is_followed():
    os.mkfifo("pipe")
    pipe = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    run("predict species.npz new.csv --out pipe --force")
    assert len(rows(os.read(pipe, 10_000).decode())) == 2 and Path("pipe").is_fifo()
    os.close(pipe)
    Path("link").symlink_to("penguins.csv")
    Path("penguins.csv").chmod(0o600)
    run("predict species.npz new.csv --out link --force")
    assert Path("link").is_symlink() and Path("link").stat().st_mode & 0o777 == 0o600
    assert len(rows(Path("penguins.csv").read_text(encoding="utf-8"))) == 2
