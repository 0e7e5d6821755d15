"""Starting a worker inside bubblewrap, where it sees Python, its libraries and nothing else."""

import contextlib
import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.locations import ASSETS, BOOK, PACKAGE
from annlab.grader.sandbox.syscalls import one_process_filter

Process = subprocess.Popen[bytes]
SCRATCH_BYTES = 64 * 2**20
HOW_TO_GET_ONE = (
    "Grading runs students' code, so it needs the bubblewrap sandbox. On Linux, install it "
    "(`sudo apt install bubblewrap`). On Windows, grade inside WSL 2. On macOS, grade in a Linux "
    "container or virtual machine. Or pass --no-sandbox, which lets that code read and change your "
    "files, these grades among them."
)
NO_NAMESPACES = (
    "bubblewrap is installed, but this system does not let it make user namespaces. In Docker, "
    "run the container with --privileged. Otherwise ask its administrator, or grade elsewhere."
)
APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
FOR_APPARMOR = """\
bubblewrap is installed, but AppArmor stops it from making a user namespace, as it does by default \
on Ubuntu 24.04. These two commands allow that for bubblewrap alone:

  echo 'abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}' | \
sudo tee /etc/apparmor.d/bwrap-userns
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns"""


class NoSandboxError(OSError):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # Of processor time, for one statement or for one answer on all its cases.
    megabytes: int = 2048

    @property
    def patience(self) -> float:
        """The seconds by the clock after which code that only waits is stopped too."""
        return 3 * self.seconds + 30


def libraries() -> list[Path]:
    """Return the folders that Python imports from, besides those that it finds by itself."""
    own = [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []
    return [Path(np.__file__).parents[1], *own]


def visible_paths() -> list[Path]:
    python = Path(sys.executable)
    linked = python.parent / python.readlink() if python.is_symlink() else python
    prefixes = ["/", "/usr", sys.prefix, sys.base_prefix, str(linked.parent.parent)]
    paths = [Path(p, part) for p in prefixes for part in ["bin", "lib", "lib64", "pyvenv.cfg"]]
    paths += [Path("/etc/ld.so.cache"), Path("/etc/alternatives"), PACKAGE, *libraries()]
    paths += map(Path, site.getsitepackages())
    present = {Path(os.path.normpath(path)) for path in paths if path.exists()}
    return sorted(path for path in present if present.isdisjoint(path.parents))


def bubblewrap(private: Iterable[Path]) -> list[str]:
    """Return the start of a command. A `private` path is covered even if it lies in plain view."""
    program = shutil.which("bwrap")
    if not program:
        raise NoSandboxError(HOW_TO_GET_ONE)
    command = [program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--chdir", "/tmp"]
    options = subprocess.run([program, "--help"], capture_output=True).stdout
    if b"--size" in options:  # An older bubblewrap cannot bound /tmp, which then stays read-only.
        command += ["--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp"]
    if b"--disable-userns" in options:
        command += ["--unshare-user", "--disable-userns"]
    visible = visible_paths()
    other_copies = [
        copy for path in visible for copy in path.glob("python*/*-packages/annlab/book")
    ]
    hidden = {path.resolve() for path in [BOOK, ASSETS, *other_copies, *private] if path.exists()}
    for path in visible:
        command += ["--ro-bind", str(path), str(path)]
        for secret in sorted(hidden):
            if path.resolve() in secret.parents and hidden.isdisjoint(secret.parents):
                place = str(path / secret.relative_to(path.resolve()))
                empty_folder = ["--tmpfs", place, "--remount-ro", place]
                command += empty_folder if secret.is_dir() else ["--ro-bind", os.devnull, place]
    return command + [word for path in ["/proc", "/dev", "/"] for word in ["--remount-ro", path]]


class Sandbox:
    """Starts workers. With `private=None` there is no sandbox, and they run as `user`."""

    def __init__(
        self,
        limits: Limits,
        private: Iterable[Path] | None,
        user: int | None = None,
        module: str = "annlab.grader.sandbox.worker",
    ) -> None:
        self.limits, self.user, self.module = limits, user, module
        self.prefix = [] if private is None else bubblewrap(private)
        self.running: set[Process] = set()
        self.closed = False

    @contextlib.contextmanager
    def worker(self) -> Iterator[Process]:
        if self.closed:
            raise InterruptedError("Grading was stopped.")
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            self.start(scratch) as process,
        ):
            assert process.stdin and process.stdout and process.stderr
            self.running.add(process)
            try:
                if not process.stdout.readline():
                    raise self.failure(process.stderr.read().decode(errors="replace").strip())
                yield process
            finally:
                self.running.discard(process)
                kill(process)
                with contextlib.suppress(OSError):
                    process.stdin.close()

    def failure(self, reason: str) -> OSError:
        if self.prefix and APPARMOR.exists() and APPARMOR.read_bytes().strip() == b"1":
            cure = FOR_APPARMOR.format(program=Path(self.prefix[0]).resolve())
            return NoSandboxError(f"The sandbox did not start.\n{reason}\n{cure}")
        if self.prefix:
            return NoSandboxError(f"The sandbox did not start.\n{reason}\n{NO_NAMESPACES}")
        return OSError(f"Python did not start.\n{reason}")

    def start(self, scratch: str) -> Process:
        home = "/tmp" if self.prefix else scratch
        environment = {
            "PYTHONPATH": os.pathsep.join(map(str, [PACKAGE.parent, *libraries()])),
            "MPLBACKEND": "agg",
            "ANNLAB_PROGRESS": "0",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], home),
            **{f"{library}_NUM_THREADS": "1" for library in ["OPENBLAS", "OMP", "MKL"]},
            **{k: os.environ[k] for k in ["SYSTEMROOT", "LD_LIBRARY_PATH"] if k in os.environ},
        }
        command = [sys.executable, "-B", "-P", "-m", self.module]
        command += [str(self.limits.seconds), str(self.limits.megabytes)]
        options: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        if self.user is not None:
            shutil.chown(scratch, self.user)
            options |= {"user": self.user, "group": self.user, "extra_groups": []}
        with tempfile.TemporaryFile(buffering=0) as rules:
            if self.prefix and rules.write(one_process_filter()):
                rules.seek(0)
                command = ["--seccomp", str(rules.fileno()), *command]
                options["pass_fds"] = [rules.fileno()]
            # In a session of its own, Ctrl-C cannot reach it and pass for the student's crash.
            options |= {"env": environment, "cwd": scratch, "start_new_session": True}
            return subprocess.Popen(self.prefix + command, **options)

    def close(self) -> None:
        self.closed = True
        for process in list(self.running):
            kill(process)


def kill(process: Process) -> None:
    if sys.platform == "win32":
        process.kill()
    elif process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
