"""The progress bar, drawn on a real pseudo-terminal."""

import contextlib
import os
import time

import pytest

import annlab as ann

termios = pytest.importorskip("termios")
END = "the end"


def on_a_terminal(run, encoding="utf-8"):
    screen, device = os.openpty()
    termios.tcsetwinsize(device, (24, 100))
    shown = b""
    with open(device, "w", encoding=encoding) as terminal, open(screen, "rb", 0) as reader:
        with contextlib.redirect_stderr(terminal):
            run()
        print(END, end="", file=terminal, flush=True)
        while not shown.endswith(END.encode()):
            shown += reader.read(4096)
    return shown.decode(encoding).removesuffix(END)


@pytest.fixture
def slow_run(moons, monkeypatch):
    monkeypatch.delenv("ANNLAB_PROGRESS", raising=False)

    def run(**settings):
        pauses = [0.6]
        return ann.train(
            ann.MLP([2, 2]), moons[0], epochs=5, validation=moons[1],
            watch=lambda net: time.sleep(pauses.pop() if pauses else 0), **settings,
        )  # fmt: skip

    return run


@pytest.mark.parametrize(("encoding", "epochs"), [("utf-8", 5), ("ascii", 3)])
def test_the_bar_redraws_one_line_and_ends_full(slow_run, encoding, epochs):
    runs = []
    shown = on_a_terminal(
        lambda: runs.append(slow_run(stop=lambda h: h.epochs == epochs)), encoding
    )
    frames, history = shown.strip().split("\r"), runs[0]
    assert shown.count("\n") == 1
    assert frames[0].startswith("epoch 1.0 of 5")
    assert frames[-1].startswith(f"epoch {epochs}.0 of {epochs}")
    assert (
        f"loss {history.loss[-1]:.4f}, validation {history.validation_loss[-1]:.4f}" in frames[-1]
    )
    assert max(map(len, frames)) <= 100


def test_the_bar_can_be_turned_off(slow_run, monkeypatch):
    assert on_a_terminal(lambda: slow_run(progress=False)) == ""
    monkeypatch.setenv("ANNLAB_PROGRESS", "0")
    assert on_a_terminal(slow_run) == ""


def test_a_quick_run_shows_no_bar(moons, monkeypatch):
    monkeypatch.delenv("ANNLAB_PROGRESS", raising=False)
    monkeypatch.setattr(time, "perf_counter", lambda: 0.0)
    assert on_a_terminal(lambda: ann.train(ann.MLP([2, 2]), moons[0])) == ""


def test_a_log_gets_a_few_plain_lines(moons, monkeypatch, capsys):
    monkeypatch.delenv("ANNLAB_PROGRESS", raising=False)
    clock = iter(range(10**6))
    monkeypatch.setattr(time, "perf_counter", lambda: float(next(clock)))
    history = ann.train(ann.MLP([2, 2]), moons[0], epochs=300)
    log = capsys.readouterr().err
    assert 3 <= len(log.splitlines()) <= 7 and "\r" not in log
    assert log.endswith(f"ended after epoch 300, loss {history.loss[-1]:.4f}\n")
