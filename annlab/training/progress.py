"""Progress: a bar in a terminal or a notebook, or lines in a log. ANNLAB_PROGRESS=0 stops it."""

import os
import sys
import time
from typing import Any

QUIET_SECONDS = 0.5  # A run that ends sooner than this shows nothing, and never loads a bar.
LAYOUT = "epoch {n:.1f} of {total} |{bar}| {elapsed}<{remaining}{postfix}"
MOST_LINES = 5  # A log gets a line for each fifth of a run, unless they would come close together.
SECONDS_BETWEEN_LINES = 5


class Progress:
    def __init__(self, epochs: int, wanted: bool) -> None:
        self.epochs = epochs
        self.bar: Any = None
        self.note = ""
        self.next_line = 0.0  # The epoch at which it is due.
        wanted = wanted and os.environ.get("ANNLAB_PROGRESS") != "0" and sys.stderr is not None
        self.next_drawing = time.perf_counter() + QUIET_SECONDS if wanted else float("inf")

    def __call__(self, epochs_done: float) -> None:
        if time.perf_counter() < self.next_drawing or epochs_done < self.next_line:
            return
        if not (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")):
            self.write_line(f"epoch {epochs_done:.1f} of {self.epochs}")
            self.next_line = epochs_done + self.epochs / MOST_LINES
            self.next_drawing = time.perf_counter() + SECONDS_BETWEEN_LINES
            return
        if self.bar is None:
            from tqdm.auto import tqdm

            self.bar = tqdm(total=self.epochs, initial=epochs_done, bar_format=LAYOUT)
        self.bar.set_postfix_str(self.note, refresh=False)
        self.bar.update(epochs_done - self.bar.n)
        self.next_drawing = time.perf_counter() + 0.1

    def write_line(self, place: str) -> None:
        print(", ".join(filter(None, [place, self.note])), file=sys.stderr, flush=True)

    def close(self, epochs_done: int) -> None:
        if self.next_line:
            self.write_line(f"ended after epoch {epochs_done}")
        if self.bar is not None:
            self.bar.n = self.bar.total = epochs_done  # An early stop is a finish, not a failure.
            self.bar.set_postfix_str(self.note)
            self.bar.close()
