"""The record recipe, on a few digits for one epoch."""

import pytest

import annlab as ann
from annlab.cli import record


@pytest.fixture
def test_digits(monkeypatch):
    training, validation = ann.datasets.small_mnist(images=True)
    parts = training[:1500], training[1500:2000], validation[:200]
    monkeypatch.setattr(ann.datasets, "mnist", lambda images: parts)
    monkeypatch.setattr(record, "EPOCHS", 1)
    return parts[-1]


def test_it_learns_and_reports_the_score_of_the_network_that_it_saves(
    test_digits, tmp_path, capsys
):
    record.main(tmp_path / "record.npz")
    network = ann.load(tmp_path / "record.npz")
    accuracy = ann.accuracy(test_digits.y, network.classify(test_digits.x))
    assert accuracy > 0.7
    assert f"Test accuracy: {accuracy:.2%}" in capsys.readouterr().out


def test_it_never_trains_on_the_test_digits(test_digits, monkeypatch):
    seen = set()

    def spy(network, digits, epochs):
        seen.update(image.tobytes() for image in digits.x)
        return ann.History()

    monkeypatch.setattr(record, "train_network", spy)
    record.main(None)
    assert len(seen) == 2000
    assert seen.isdisjoint(image.tobytes() for image in test_digits.x)


def test_a_bad_place_to_save_is_refused_before_training(tmp_path, monkeypatch):
    monkeypatch.delattr(record, "train_network")
    earlier = tmp_path / "record.npz"
    earlier.write_bytes(b"an earlier run")
    with pytest.raises(FileExistsError, match="another name"):
        record.main(earlier)
    assert earlier.read_bytes() == b"an earlier run"
    with pytest.raises(FileNotFoundError, match="no folder"):
        record.main(tmp_path / "missing" / "record.npz")


def test_ctrl_c_saves_what_there_is(test_digits, tmp_path, monkeypatch, capsys):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(ann.Distort, "__call__", interrupt)
    record.main(tmp_path / "record.npz")
    assert "Trained for 0 of 1 epochs" in capsys.readouterr().out
    assert ann.load(tmp_path / "record.npz").theta.size == record.build_network().theta.size
