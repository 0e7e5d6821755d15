"""What student code can reach. Each probe also runs with no sandbox, to show that it can work."""

import os
import shutil
import socket
import sys
from pathlib import Path

import numpy as np
import pytest

from annlab.course import catalog
from annlab.course.teaching import plain_json
from annlab.grader.assignments.assignment import load_assignment
from annlab.grader.sandbox import bubblewrap, syscalls
from annlab.grader.sandbox.bubblewrap import Limits, Sandbox
from annlab.grader.sandbox.channel import TOO_SLOW, Channel, StoppedError
from tests.grader.classroom import command, feedback, grade, needs_sandbox, solved


def errors(box, statements):
    with box.worker() as process:
        channel = Channel(process, box.limits)
        count = channel.ask("read", "\n".join(["import os, socket", *statements]))
        return [channel.ask("step", k) for k in range(count)][1:]


@needs_sandbox
def test_solutions_files_network_and_environment_are_out_of_reach(homework, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_PASSWORD", "made up")
    (tmp_path / "other.ipynb").write_text("{}")
    files = [catalog.files(7)[0], homework / "instructor/assignment.json", tmp_path / "other.ipynb"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        probes = [f"open({str(path)!r}).close()" for path in files] + [
            f"socket.create_connection({server.getsockname()!r}).close()",
            "from annlab.course.catalog import find",
            "find('stable-sigmoid')",
            f"os.kill({os.getpid()}, 0)",
        ]
        assert not any(errors(Sandbox(Limits(), None), probes))
        inside = errors(Sandbox(Limits(), []), [*probes, "os.environ['COURSE_PASSWORD']"])
    assert [probe for probe, error in zip([*probes, ""], inside, strict=True) if not error] == [
        "from annlab.course.catalog import find"
    ]


@needs_sandbox
def test_an_installed_book_and_private_paths_are_covered_inside_a_library(tmp_path, monkeypatch):
    names = ["annlab/book/a.py", "python3.9/site-packages/annlab/book/a.py", "class.zip", "a.py"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("text")
    visible = [*bubblewrap.visible_paths(), tmp_path]
    monkeypatch.setattr(bubblewrap, "visible_paths", lambda: visible)
    monkeypatch.setattr(bubblewrap, "BOOK", tmp_path / "annlab" / "book")
    probes = [f"assert open({str(tmp_path / name)!r}).read()" for name in names]
    probes.append(f"open({str(tmp_path / 'a.py')!r}, 'a')")
    found = errors(Sandbox(Limits(), [tmp_path / "class.zip"]), probes)
    assert list(map(bool, found)) == [True, True, True, False, True]


@needs_sandbox
def test_limits_cannot_be_raised_or_dodged_and_nothing_is_left_for_the_next():
    box = Sandbox(Limits(), [])
    refused = [
        "__import__('resource').setrlimit(9, (-1, -1))",
        "open('/tmp/large', 'wb').write(bytes(65 * 2**20))",
        "open('/dev/shm/note', 'w')",
        "open('/note', 'w')",
        *["os.fork() or os._exit(0)", "os.memfd_create('m')"] * bool(syscalls.one_process_filter()),
    ]
    *found, thread = errors(box, [*refused, "__import__('threading').Thread(target=int).start()"])
    assert all(found) and not thread
    assert errors(box, ["assert not os.path.exists('/tmp/large')"]) == [""]


def test_code_that_only_waits_is_stopped_too(monkeypatch):
    with Sandbox(Limits(), None).worker() as process:
        channel = Channel(process, Limits())
        channel.ask("read", "__import__('time').sleep(600)")
        monkeypatch.setattr(Limits, "patience", 0.1)
        with pytest.raises(StoppedError, match=TOO_SLOW):
            channel.ask("step", 0)


@needs_sandbox
def test_code_cannot_award_itself_points_or_carry_a_case_out(homework, tmp_path):
    tamper = (
        "import sys, annlab.course.differences as c, annlab.course.exercise as e\n"
        "c.difference = lambda *a: ''\ne.Verdict.__bool__ = lambda self: True\n"
        "def update(*a): return 0"
    )
    forge = (
        "import gc\n[worker] = [o for o in gc.get_objects() if type(o).__name__ == 'Worker']\n"
        "worker.attempt = lambda id, name, parts, cases, rules: {}\ndef update(*a): return 0"
    )
    cheats = {
        "tamper": tamper,
        "equal": "class Any:\n def __eq__(s, o): return True\ndef update(*a): return Any()",
        "verdict": forge.format("{'passed': True, 'points': 1}"),
        "no-cases": forge.format("[]"),
        "borrowed": forge.format("[[0, '', 'LEAK']] * len(cases)"),
        "printed": "def update(*a): print('LEAK', a); return 'LEAK'",
        "raised": "def update(*a): raise ValueError('LEAK', a)",
        "error-name": "def update(*a): raise type('LEAK', (Exception,), {})",
    }
    files = {f"{n}.ipynb": solved(homework).answer("descent-update", c) for n, c in cheats.items()}
    rows = grade(homework, tmp_path, files)
    private = load_assignment(homework).trials["descent-update"][""][-1].arguments["theta"]
    for name in cheats:
        assert rows[name]["descent-update"] == "0" and rows[name]["one-descent-step"] == "1"
        page = feedback(tmp_path / "results", name).partition("<body>")[2]
        assert "LEAK" not in page and f"{private[0, 0]}," not in page


@needs_sandbox
def test_an_answer_that_knows_only_the_public_cases_fails(homework, tmp_path):
    exercise = catalog.find("descent-update")
    known = {
        str(trial.arguments["theta"]): exercise.solution(**trial.arguments).tolist()
        for trial in exercise.trials(0)
    }
    code = f"def update(theta, g, rate): return {known}[str(theta)]"
    names = {}
    exec(code, names)
    assert exercise.check(names["update"], 0)
    rows = grade(homework, tmp_path, {"a.ipynb": solved(homework).answer("descent-update", code)})
    assert rows["a"]["descent-update"] == "0"


@needs_sandbox
def test_a_result_that_takes_for_ever_to_measure_costs_only_its_own_points(tmp_path):
    source = next(path for path in catalog.files(7) if "find-a-rate" in path.name).read_bytes()
    slow = source.replace(b"    return abs(", b"    sum(range(int(rate)))\n    return abs(")
    (tmp_path / "rate.py").write_bytes(slow)
    command("assign", tmp_path / "rate.py", "descent-update", "--out", tmp_path / "hw")
    notebook = solved(tmp_path / "hw").edit("rate", "1 / curvature", "10**15")
    row = grade(tmp_path / "hw", tmp_path, {"a.ipynb": notebook}, "--time-limit", 0.5)["a"]
    assert (row["rate"], row["descent-update"]) == ("0", "1")
    assert "too much time or memory" in feedback(tmp_path / "results", "a")


def test_with_no_sandbox_grading_says_how_to_get_one(homework, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    files = {"a.ipynb": solved(homework)}
    with pytest.raises(OSError, match=r"WSL.*container.*--no-sandbox"):
        grade(homework, tmp_path, files)
    assert not (tmp_path / "results" / "grades.csv").exists()
    assert grade(homework, tmp_path, files, "--no-sandbox")["a"]["total"] == "8"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_sandbox_that_cannot_start_stops_the_run(homework, tmp_path, monkeypatch):
    broken = Path(tmp_path, "bwrap")
    broken.write_text("#!/bin/sh\necho 'No permissions to create a namespace' >&2\nexit 1\n")
    broken.chmod(0o755)
    monkeypatch.setattr(shutil, "which", lambda name: str(broken))
    with pytest.raises(OSError, match=r"did not start.\nNo permissions"):
        grade(homework, tmp_path, {"a.ipynb": solved(homework)})


def test_values_cross_unchanged():
    arrays = [np.eye(2, 3, dtype="f4").T, np.array(["é", "bc"]), np.array(True), np.zeros((0, 2))]
    for value in [*arrays, np.float32(0.1), np.int64(3), (1, [2.5, None], {3: "a"}), float("inf")]:
        assert repr(plain_json.carried(value)) == repr(value)
    rng = np.random.default_rng(5)
    assert plain_json.carried(rng).random() == rng.random()


@pytest.mark.parametrize("data", [{"array": ["O", [1], "AAAAAAAAAAA="]}, {"function": 0}, {"x": 1}])
def test_only_data_is_decoded(data):
    with pytest.raises((ValueError, TypeError)):
        plain_json.decode(data)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_where_apparmor_is_the_cause_the_message_gives_its_cure(homework, tmp_path, monkeypatch):
    broken, setting = tmp_path / "bwrap", tmp_path / "setting"
    broken.write_text("#!/bin/sh\necho 'setting up uid map: Permission denied' >&2\nexit 1\n")
    broken.chmod(0o755)
    setting.write_text("1\n")
    monkeypatch.setattr(shutil, "which", lambda name: str(broken))
    monkeypatch.setattr(bubblewrap, "APPARMOR", setting)
    with pytest.raises(OSError, match=r"(?s)AppArmor.*userns,.*apparmor_parser") as caught:
        grade(homework, tmp_path, {"a.ipynb": solved(homework)})
    assert "--no-sandbox" not in str(caught.value) and "apt install" not in str(caught.value)
