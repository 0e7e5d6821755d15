"""The progress bar, for terminals and notebooks. ANNLAB_PROGRESS=0 turns it off everywhere."""

import os
import time
from typing import Any

QUIET_SECONDS = 0.5  # A run that ends sooner than this shows no bar, and never loads one.
LAYOUT = "epoch {n:.1f} of {total} |{bar}| {elapsed}<{remaining}{postfix}"


class Progress:
    def __init__(self, epochs: int, wanted: bool) -> None:
        self.epochs = epochs
        self.bar: Any = None
        self.note = ""
        wanted = wanted and os.environ.get("ANNLAB_PROGRESS") != "0"
        self.next_drawing = time.perf_counter() + QUIET_SECONDS if wanted else float("inf")

    def __call__(self, epochs_done: float) -> None:
        if time.perf_counter() < self.next_drawing:
            return
        if self.bar is None:
            from tqdm.auto import tqdm

            self.bar = tqdm(total=self.epochs, initial=epochs_done, bar_format=LAYOUT)
        self.bar.set_postfix_str(self.note, refresh=False)
        self.bar.update(epochs_done - self.bar.n)
        self.next_drawing = time.perf_counter() + 0.1

    def close(self, epochs_done: int) -> None:
        if self.bar is not None:
            self.bar.n = self.bar.total = epochs_done  # An early stop is a finish, not a failure.
            self.bar.set_postfix_str(self.note)
            self.bar.close()
