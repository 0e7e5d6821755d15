"""One network of the playground, trained an epoch at a time."""

from typing import Any

from annlab.live.script import count_classes, set_up
from annlab.live.settings import Settings
from annlab.network import Network
from annlab.training.run import DivergenceError, Run

MOST_EPOCHS = 5000


class Runner:
    def __init__(self, settings: Settings) -> None:
        made: dict[str, Any] = {}
        exec(set_up(settings), made)  # Each setting has been checked against its own short list.
        self.settings, self.classes = settings, count_classes(settings)
        self.network: Network = made["net"]
        self.parts, self.features = made["parts"], made["features"]
        self.run = Run(
            self.network, made["training"], validation=made["validation"], stop=made["stop"],
            **made["settings"],
        )  # fmt: skip
        self.history = self.run.history
        self.ending = ""

    def advance(self) -> None:
        if self.ending:
            return
        try:
            self.run.advance()
        except DivergenceError as error:
            self.ending = f"{error} Shown: the last good epoch."
        else:
            if self.run.has_stopped:
                self.ending = f"Stopped early, and went back to epoch {self.history.kept_epoch}."
            elif self.history.epochs == MOST_EPOCHS:
                self.ending = f"Stopped at the playground's limit of {MOST_EPOCHS:,} epochs."
        if self.ending:
            self.run.finish()
