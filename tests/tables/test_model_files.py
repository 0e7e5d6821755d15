import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import annlab as ann
from annlab.tabular import load_table_model

PENGUINS = ann.datasets.penguins_csv()
VERSION_1 = Path(__file__).parent / "version_1"


def test_a_saved_model_predicts_the_same(species, mass, tmp_path):
    for report in (species, mass):
        report.model.save(tmp_path / "model")
        loaded = load_table_model(tmp_path / "model")
        np.testing.assert_array_equal(loaded.predict(PENGUINS), report.model.predict(PENGUINS))
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_version_1_files_still_open():
    """Each holds two linear networks with round weights, so the answers are worked on paper."""
    rows = {"size": [14, None], "colour": ["red", "pink"]}  # Inputs (2, 0, 0, 1), (-1, 1, 0, 0).
    # The weights (1, 2, 3, 4) and (3, 2, 1, 0) give 6 and 6, then 1 and -1.
    assert load_table_model(VERSION_1 / "quantity.npz").predict(rows) == approx([160, 100])
    # Here they give the logit of "yes", and that of "no" is 0.
    classifier = load_table_model(VERSION_1 / "classes.npz")
    assert classifier.probabilities(rows)[:, 1] == approx([1 / (1 + np.exp(-6)), 0.5])
    assert classifier.predict(rows)[0] == "yes"


def test_a_failed_save_keeps_the_old_model(species, mass, tmp_path, monkeypatch):
    path = tmp_path / "model.npz"
    species.model.save(path)

    def full_disk(*_):
        raise OSError("No space left")

    monkeypatch.setattr(zipfile.ZipFile, "writestr", full_disk)
    with pytest.raises(OSError, match="No space"):
        mass.model.save(path)
    assert load_table_model(path).target == "species"
    assert list(tmp_path.iterdir()) == [path]


def test_saving_never_replaces_another_kind_of_file(species, tmp_path):
    path = tmp_path / "data.csv"
    path.write_bytes(b"mine")
    with pytest.raises(FileExistsError):
        species.model.save(path)
    assert path.read_bytes() == b"mine"


def test_foreign_and_damaged_files_are_refused(species, tmp_path):
    ann.MLP([2, 2]).save(tmp_path / "network")
    species.model.save(tmp_path / "whole")
    data = bytearray((tmp_path / "whole").read_bytes())
    (tmp_path / "cut").write_bytes(data[:-50])
    data[len(data) // 2] ^= 255
    (tmp_path / "flipped").write_bytes(data)
    for path in [PENGUINS, *(tmp_path / name for name in ("network", "cut", "flipped"))]:
        with pytest.raises(ValueError, match="damaged, or is not a model of a table"):
            load_table_model(path)


def test_a_newer_version_asks_for_an_upgrade(tmp_path):
    with zipfile.ZipFile(tmp_path / "new", "w") as archive:
        archive.writestr("table.json", json.dumps({"format": "annlab-table-model", "version": 3}))
    with pytest.raises(ValueError, match="Upgrade annlab"):
        load_table_model(tmp_path / "new")


def test_version_2_files_still_open():
    """It is linear, with the weights 1, 2, 3 and so on."""
    rows = {"rent": ["2.100 €"], "day": ["02/01/1970"], "note": ["Free free"], "c": ["B"]}
    inputs = np.array([(2100 - 2000) / 100, 1, 0, np.log(3), 0, 1])
    expected = 2 * 5 * np.sinh(inputs @ np.arange(1, 7) / 10)
    assert load_table_model(VERSION_1.with_name("version_2") / "all.npz").predict(rows) == approx(
        [expected]
    )
