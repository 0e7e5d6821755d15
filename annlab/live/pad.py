"""The drawing pad: write a digit, and watch a network read it."""

import math
import tempfile
from pathlib import Path

import numpy as np

from annlab._support.arrays import Array
from annlab.activations import Activation, softmax
from annlab.figures import Axis, Bars, Image, Panel
from annlab.live.handwriting import digit_image
from annlab.live.live_figure import LiveFigure, Message
from annlab.network import Network

EXAMPLE = [[(0.3, 0.27), (0.48, 0.2), (0.64, 0.28), (0.6, 0.41), (0.45, 0.48), (0.62, 0.54),
            (0.68, 0.68), (0.52, 0.8), (0.3, 0.75)]]  # fmt: skip


class DrawingPad(LiveFigure):
    """Display it to draw digits for `network`, which has 784 inputs and 10 outputs."""

    kind = "pad"
    prompt = (
        "Press Clear, and draw a digit with a mouse or a finger. Try a tiny one in a corner, and "
        "then something that is no digit at all."
    )
    caption = (
        "Your drawing is scaled and centred as MNIST's digits were, and the network reads it. "
        "Each square of a hidden layer is one unit, shaded by its activation."
    )
    alt = "A drawn digit as the network sees it, its hidden activations, and ten probabilities."

    def __init__(self, network: Network) -> None:
        if network(np.zeros((1, 784))).shape != (1, 10):
            raise ValueError("The pad needs one network with ten outputs, one for each digit.")
        self.network = network

    def opening(self) -> Message:
        return {"strokes": EXAMPLE, "frame": self.respond({"strokes": EXAMPLE})}

    def saved(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.network.save(path := Path(folder) / "network.npz")
            return path.read_bytes()

    def respond(self, message: Message) -> Message:
        image = digit_image(message["strokes"])
        drawn = bool(image.any())
        outputs = [a[0] * drawn for a in self.network.layer_outputs(image.reshape(1, -1))]
        p = softmax(outputs[-1]) * drawn
        pairs = zip(self.network.layers, outputs, strict=True)
        hidden = [a for layer, a in pairs if isinstance(layer, Activation)]
        bars = Bars(range(10), p, color=np.where(p == p.max(), "green", "grey"))
        panels = [
            Panel(
                bars,
                x=Axis.of("digit", range(10)),
                y=Axis("probability", 0, 1),
                aspect=0.4,
                width=1.3,
            ),
            Panel(Image(image), title="input", width=0.33),
            *(layer_panel(a, number) for number, a in enumerate(hidden, 1)),
        ]
        verdict = f"It reads {p.argmax()}, with probability {p.max():.2f}."
        readout = verdict if drawn else "The pad is empty."
        return {"panels": [panel.encode() for panel in panels], "readout": readout, "notice": ""}


def layer_panel(a: Array, number: int) -> Panel:
    side = math.ceil(math.sqrt(a.size))
    square = np.pad(np.abs(a.ravel()), (0, side**2 - a.size)).reshape(side, side)
    shades = Image(square, 0, float(square.max()) or 1, color="blue")
    return Panel(shades, title=f"layer {number}", width=0.33)
