"""The grader's end of the conversation with a worker, which may stall, die or talk nonsense."""

import contextlib
import json
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

from annlab.course.exercise import Function
from annlab.course.outcomes import run
from annlab.course.teaching.plain_json import decode, encode
from annlab.grader.sandbox.bubblewrap import Limits, Process, kill
from annlab.grader.sandbox.worker import OUT_OF_MEMORY

LONGEST_REPLY = 16 * 2**20
TOO_SLOW = "Your code ran out of time. Look for a loop that never ends."
TOO_LARGE = "Your code ran out of memory."
CRASHED = "Your code stopped Python itself, or returned far too much."

# `run` redirects the whole process's output, so threads take turns with an exercise's functions.
EXERCISE_CODE = threading.Lock()


class StoppedError(Exception):
    """The worker is gone. The message says why, in words for the student."""


class Channel:
    def __init__(self, process: Process, limits: Limits) -> None:
        assert process.stdin and process.stdout
        self.process, self.requests, self.replies = process, process.stdin, process.stdout
        self.limits = limits
        self.overdue = False

    def ask(
        self, method: str, *arguments: Any, functions: Sequence[Function] = (), seconds: float = 0
    ) -> Any:
        """Return the worker's reply. Meanwhile it may call the `functions`, by their numbers."""
        timer = threading.Timer(self.limits.patience + 3 * seconds, self.give_up)
        timer.daemon = True
        timer.start()
        try:
            message = self.exchange([method, arguments, seconds])
            while "call" in message:
                number, given = message["call"]
                message = self.exchange(call(functions[number], *decode(given, networks=False)))
            return message["reply"]
        except Exception as error:
            raise StoppedError(self.cause()) from error
        finally:
            timer.cancel()

    def exchange(self, message: Any) -> Any:
        self.requests.write(json.dumps(message).encode() + b"\n")
        self.requests.flush()
        return json.loads(self.replies.readline(LONGEST_REPLY))

    def give_up(self) -> None:
        self.overdue = True
        kill(self.process)

    def cause(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        code = self.process.returncode
        timer_codes = [] if sys.platform == "win32" else [-signal.SIGPROF, 128 + signal.SIGPROF]
        if self.overdue or code in timer_codes:
            return TOO_SLOW
        return TOO_LARGE if code == OUT_OF_MEMORY else CRASHED


def call(function: Function, arguments: Any, keywords: Any) -> list[Any]:
    with EXERCISE_CODE:
        outcome = run(lambda: function(*arguments, **keywords), {})
    return [encode(outcome.value), outcome.error]
