"""The playground: choose some data, build a network, and watch it learn."""

import base64
import dataclasses
import time

import numpy as np

from annlab.figures import Panel
from annlab.live import views
from annlab.live.live_figure import LiveFigure, Message
from annlab.live.runner import Runner
from annlab.live.script import count_classes, own_points, whole_script
from annlab.live.settings import (
    FEATURES,
    MOST_LAYERS,
    MOST_POINTS,
    MOST_UNITS,
    OWN,
    SETTINGS,
    Settings,
    of_runner,
    read_state,
)

FRAME_SECONDS = 0.024  # Training fills what drawing leaves of this, for over 30 frames a second.


class Playground(LiveFigure):
    """Display it to use it. `state` is what follows the # in the address of a playground page."""

    kind = "playground"
    prompt = "Press Play. Then take units away until the network can no longer fit the data."
    caption = (
        "The shading is the network's output. In the diagram, each square is one unit's output "
        "over the same plane, and each edge a weight: orange if positive, blue if negative. The "
        "training loss is the mean during an epoch, and the validation loss is taken at its end."
    )
    alt = "Points over a network's decision surface, its loss curves, and a diagram of its units."

    def __init__(self, state: str = "") -> None:
        self.state = state
        self.runners: list[Runner] = []
        self.drawing_seconds = 0.0

    def opening(self) -> Message:
        return {
            "schema": {name: dataclasses.asdict(setting) for name, setting in SETTINGS.items()},
            "own": OWN,
            "features": {name: label for name, (label, _) in FEATURES.items()},
            "limits": {"layers": MOST_LAYERS, "units": MOST_UNITS, "points": MOST_POINTS},
            "edge": views.EDGE,
            "state": self.state.removeprefix("#"),
            "reply": self.respond({"action": "reset", "state": self.state}),
        }

    @np.errstate(all="ignore")  # A network on its way to diverging is still drawn.
    def respond(self, message: Message) -> Message:
        """Act on the settings in `state`: "show", "reset", "step", "play", "script" or "upload"."""
        started, action = time.perf_counter(), message["action"]
        settings, note, refused = read_state(message["state"])
        notes, changes = [note], Settings()
        if action == "upload":
            from annlab.live.uploads import points_from_csv

            try:
                changes, note = points_from_csv(base64.b64decode(message["file"]))
            except ValueError as error:
                note = str(error)
            settings, notes = settings | changes, [note]
        if settings["data"] == "own" and count_classes(settings) > int(settings["classes"]):
            changes["classes"] = str(count_classes(settings))
        if settings["task"] == "regression" and settings["loss"] == "hinge":
            notes.append("The hinge loss is for classes, so this uses the squared error.")
        self.set_up(settings, restart=action == "reset")
        if action in ("step", "play"):
            hurry = action == "play" and settings["speed"] == "fast"
            self.train(
                until=started + hurry * max(FRAME_SECONDS - self.drawing_seconds, FRAME_SECONDS / 2)
            )
        drawing = time.perf_counter()
        reply = {
            "changes": dict.fromkeys(refused) | changes,
            "note": " ".join(notes).strip(),
            "frame": self.frame(settings, second=bool(message.get("second"))),
            "finished": all(runner.ending for runner in self.runners),
        }
        self.drawing_seconds = time.perf_counter() - drawing
        if action == "script" and self.runners:
            runner = self.runners[-1 if message.get("second") else 0]
            reply["script"] = whole_script(
                runner.settings, runner.history.epochs, bool(runner.ending)
            )
        return reply

    def set_up(self, settings: Settings, restart: bool) -> None:
        wanted = [
            of_runner(settings, second)
            for second in [False, True][: 1 + (settings["race"] == "yes")]
        ]
        if settings["data"] == "own" and len(own_points(settings)) < 10:
            self.runners = []
        elif restart or wanted != [runner.settings for runner in self.runners]:
            self.runners = [Runner(own) for own in wanted]

    def train(self, until: float) -> None:
        while not all(runner.ending for runner in self.runners):
            for runner in self.runners:
                runner.advance()
            if time.perf_counter() >= until:
                break

    def frame(self, settings: Settings, second: bool) -> Message:
        if not self.runners:
            rows, classes = np.reshape(own_points(settings), (-1, 3)), count_classes(settings)
            dots = views.points(rows[:, :2], rows[:, 2], classes, settings)
            panels = [Panel(dots, x=views.X1, y=views.X2, aspect=1)]
            lines = ["Click on the square to add points, or open a CSV file. Training needs ten."]
        else:
            names = ["A", "B"] if len(self.runners) > 1 else [""]
            named = list(zip(self.runners, names, strict=True))
            panels = [views.surface(runner, settings, name) for runner, name in named]
            panels += [views.losses(self.runners), views.diagram(*named[-1 if second else 0])]
            lines = [f"{name}{': ' * len(name)}{views.status(runner)}" for runner, name in named]
        return {"panels": [p.encode() for p in panels], "readout": "\n".join(lines), "notice": ""}
