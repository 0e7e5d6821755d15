import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from annlab.layer import all_layers
from tests.core.own_parts import Gain

VERSION_1 = Path(__file__).parent / "version_1"
VERSION_2 = Path(__file__).parent / "version_2"


@pytest.fixture
def path(tmp_path):
    ann.MLP([2, 3, 2]).save(tmp_path / "net.npz")
    return tmp_path / "net.npz"


def rewrite(path, header=(), **changes):
    with np.load(path) as file:
        arrays = dict(file)
    arrays["header"] = json.dumps(json.loads(str(arrays["header"])) | dict(header))
    np.savez(path, **{name: a for name, a in (arrays | changes).items() if a is not None})


def assert_is_refused(path):
    with pytest.raises(ValueError, match="damaged, or is not a network") as caught:
        ann.load(path)
    assert path.name in str(caught.value)


@pytest.mark.parametrize(
    "extras",
    [
        {},
        {"dtype": float, "normalization": "layer"},
        {"normalization": "batch", "dropout": 0.3},
        {"copies": 2, "seed": [1, 2], "dropout": np.array([0.1, 0.3]), "normalization": "batch"},
        {"copies": 1},
    ],
)
def test_save_load_and_train_on(tmp_path, moons, extras):
    data = ann.Dataset(moons[0].x, np.array(["naïve", "猫"])[moons[0].y])
    net, optimizer = ann.MLP([2, 5, 2], **extras), ann.Adam(0.01)
    ann.train(net, data, optimizer=optimizer, epochs=2)
    net.save(str(tmp_path / "my network"))
    loaded = ann.load(str(tmp_path / "my network"))
    assert_array_equal(loaded(data.x), net(data.x), strict=True)
    assert_array_equal(loaded.classify(data.x), net.classify(data.x))
    for each in (net, loaded):
        ann.train(each, data, optimizer=optimizer, epochs=2, seed=7)
    assert_array_equal(loaded.state, net.state)


@pytest.mark.parametrize("name", ["images", "sequences", "stack"])
def test_version_1_files_open_and_predict_as_they_always_did(name, tmp_path):
    """Never write these files again: they stand for the ones that readers have saved."""
    net = ann.load(VERSION_1 / f"{name}.npz")
    net.save(tmp_path / "again.npz")
    with np.load(VERSION_1 / "expected.npz") as expected:
        x = expected[f"{name}_x"]
        for each in (net, ann.load(tmp_path / "again.npz")):
            assert_allclose(each(x), expected[f"{name}_outputs"], atol=1e-5)
            assert_array_equal(each.classify(x), expected[f"{name}_classes"])


def test_the_kept_files_hold_every_kind_of_layer():
    exported = [value for value in vars(ann).values() if isinstance(value, type)]
    kinds = {kind for kind in exported if issubclass(kind, ann.Layer)} - {ann.Layer, ann.Activation}
    nets = [ann.load(VERSION_1 / f"{name}.npz") for name in ("images", "sequences")]
    nets.append(ann.load(VERSION_2 / "nested.npz", Gain))
    assert {type(layer) for net in nets for layer in all_layers(net.layers)} - {Gain} == kinds


def test_version_2_files_open_and_train_on_as_they_always_did():
    net = ann.load(VERSION_2 / "nested.npz", Gain)
    with np.load(VERSION_2 / "expected.npz") as expected:
        assert_allclose(net(expected["x"]), expected["outputs"], atol=1e-5)
        assert_array_equal(net.classify(expected["x"]), expected["classes"])
        ann.train(net, expected["x"], expected["y"], optimizer=ann.SGD(0.1), batch_size=4, epochs=1)
        assert_allclose(net.state, expected["state_after_another_epoch"], atol=1e-5)


@pytest.mark.parametrize("failure", [OSError("The disk is full."), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        ann.MLP([4, 4]).save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_saving_again_replaces_the_file(path):
    ann.MLP([4, 4]).save(path)
    assert ann.load(path).theta.shape == (20,)
    assert list(path.parent.iterdir()) == [path]


def test_saving_to_a_missing_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        ann.MLP([2, 2]).save(tmp_path / "missing" / "net.npz")


def test_a_file_cut_short(path):
    whole = path.read_bytes()
    for length in range(0, len(whole), 97):
        path.write_bytes(whole[:length])
        assert_is_refused(path)


def test_a_changed_byte_is_refused_or_harmless(path):
    whole, state, refused = path.read_bytes(), ann.load(path).state, 0
    for place in range(0, len(whole), 13):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :])
        try:
            loaded = ann.load(path)
        except ValueError:
            refused += 1
        else:
            assert_array_equal(loaded.state, state)
    assert refused > len(whole) / 13 / 2


@pytest.mark.parametrize(
    ("old", "new"), [(b"'<f4'", b"'<f2'"), (b"NUMPY\x01\x00\x76", b"NUMPY\x01\x00\x66")]
)
def test_damage_that_stops_a_large_array_being_read_as_far_as_its_checksum(path, old, new):
    ann.MLP([100, 100]).save(path)
    before, found, after = path.read_bytes().partition(b"0.W.npy")
    path.write_bytes(before + found + after.replace(old, new, 1))
    assert_is_refused(path)


@pytest.mark.parametrize(
    "changes",
    [
        {"0.W": None},
        {"0.W": np.zeros((1, 3), np.float32)},
        {"header": {"format": "other"}},
        {"header": {"version": "one"}},
        {"header": {"dtype": "int8"}},
        {"header": {"layers": [{"kind": "Unknown", "settings": {}}]}},
    ],
)
def test_contents_that_do_not_add_up(path, changes):
    rewrite(path, **changes)
    assert_is_refused(path)


@pytest.mark.parametrize(
    "write",
    [lambda f: f.write(b"a,b\n1,2\n"), lambda f: np.save(f, [1]), lambda f: np.savez(f, x=[1])],
    ids=["csv", "npy", "npz"],
)
def test_foreign_files(path, write):
    with path.open("wb") as file:
        write(file)
    assert_is_refused(path)


class Tripwire:
    """Unpickling this makes a folder."""

    def __init__(self, folder):
        self.folder = folder

    def __reduce__(self):
        return os.mkdir, (str(self.folder),)


def test_pickles_are_never_run(path):
    tripwire = Tripwire(path.parent / "tripped")
    rewrite(path, **{"0.W": np.array([tripwire])})
    assert_is_refused(path)
    path.write_bytes(pickle.dumps(tripwire))
    assert_is_refused(path)
    assert not tripwire.folder.exists()


def test_a_newer_file_asks_for_an_upgrade(path):
    rewrite(path, {"version": 3, "layers": "in some new form"})
    with pytest.raises(ValueError, match=r"version 3.*Upgrade"):
        ann.load(path)
