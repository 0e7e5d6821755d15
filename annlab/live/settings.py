"""The playground's settings, and the text that carries them in a web address."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

from annlab.activations import ACTIVATIONS
from annlab.initializers import INITIALIZERS

Settings = dict[str, str]
VERSION = "1"
LONGEST_STATE = 20_000
MOST_POINTS, MOST_CLASSES, MOST_LAYERS, MOST_UNITS = 1000, 4, 6, 8
FEATURES = {
    "x1": ("x₁", "x1"),
    "x2": ("x₂", "x2"),
    "x1x1": ("x₁²", "x1**2"),
    "x2x2": ("x₂²", "x2**2"),
    "x1x2": ("x₁x₂", "x1 * x2"),
    "sin1": ("sin 3x₁", "np.sin(3 * x1)"),
    "sin2": ("sin 3x₂", "np.sin(3 * x2)"),
}


@dataclass
class Setting:
    """It is one of `options`, or if there are none it matches `pattern`."""

    label: str
    group: str
    default: str
    options: list[str]
    pattern: str = ""

    def allows(self, value: str) -> bool:
        return (
            value in self.options
            if self.options
            else bool(re.fullmatch(self.pattern, value, re.ASCII))
        )


def one_of(label: str, group: str, default: str, options: str) -> Setting:
    return Setting(label, group, default, options.split())


def list_of(item: str, most: int, separator: str = ",") -> str:
    return f"(?:{item})(?:{separator}(?:{item})){{0,{most - 1}}}"


NUMBER = r"-?\d(?:\.\d{1,3})?"
POINTS = f"({list_of(f'{NUMBER},{NUMBER},{NUMBER}', MOST_POINTS, '_')})?"
FEATURE_LIST = list_of("|".join(FEATURES), len(FEATURES))
LAYERS = f"({list_of(f'[1-{MOST_UNITS}]', MOST_LAYERS)})?"
OPTIMIZERS = "SGD Momentum Nesterov AdaGrad RMSProp Adam"
RATES = "0.0001 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10"
SETTINGS = {
    "task": one_of("task", "data", "classification", "classification regression"),
    "data": one_of("data", "data", "circles", "circles xor blobs moons spirals plane bumps own"),
    "classes": one_of("classes", "data", "2", "2 3 4"),
    "noise": one_of("noise", "data", "0.1", "0 0.03 0.05 0.1 0.15 0.2 0.3 0.5"),
    "share": one_of("training share", "data", "0.5", "0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9"),
    "sample": one_of("sample", "data", "0", "0 1 2 3 4 5 6 7 8 9"),
    "points": Setting("own points", "data", "", [], POINTS),
    "features": Setting("features", "network", "x1,x2", [], FEATURE_LIST),
    "layers": Setting("hidden layers", "network", "4,2", [], LAYERS),
    "activation": Setting("activation", "network", "tanh", list(ACTIVATIONS)),
    "init": Setting("initialisation", "network", "glorot", list(INITIALIZERS)),
    "seed": one_of("seed", "network", "0", "0 1 2 3 4 5 6 7 8 9"),
    "loss": one_of("loss", "training", "usual", "usual hinge squared absolute"),
    "optimizer": one_of("optimiser", "training", "SGD", OPTIMIZERS),
    "rate": one_of("learning rate", "training", "0.03", RATES),
    "batch": one_of("batch size", "training", "10", "1 2 5 10 20 30 50 100 all"),
    "penalty": one_of("penalty", "training", "none", "none L1 L2"),
    "strength": one_of("strength", "training", "0.003", RATES),
    "dropout": one_of("dropout", "training", "0", "0 0.1 0.2 0.3 0.5"),
    "patience": one_of("early stopping", "training", "never", "never 5 20 100"),
    "speed": one_of("speed", "view", "fast", "slow fast"),
    "show": one_of("points shown", "view", "training", "training validation both"),
    "surface": one_of("surface", "view", "smooth", "smooth discrete"),
    "race": one_of("race two settings", "view", "no", "no yes"),
}  # fmt: skip
# In a race, the second network has its own copy of these, named b.rate and so on.
OWN = [name for name, setting in SETTINGS.items() if setting.group in ("network", "training")]
SETTINGS["hide"] = Setting("hidden", "", "", [], f"({list_of('|'.join(SETTINGS), len(SETTINGS))})?")
SETTINGS["names"] = Setting(
    "classes' names", "", "", [], f"({list_of('[^,]{1,20}', MOST_CLASSES)})?"
)
DEFAULTS = {name: setting.default for name, setting in SETTINGS.items()}


def read_state(text: str) -> tuple[Settings, str, list[str]]:
    """Return the settings that `text` gives, a note on what was not usable, and its names."""
    given = dict(parse_qsl(text.removeprefix("#"), keep_blank_values=True))
    if len(text) > LONGEST_STATE:
        note = f"That link has over {LONGEST_STATE:,} characters, so it was ignored."
        return dict(DEFAULTS), note, list(given)
    if given.pop("v", VERSION) != VERSION:
        note = "That link is from another edition of the book, so it was ignored."
        return dict(DEFAULTS), note, ["v", *given]
    settings, refused = dict(DEFAULTS), []
    for name, value in given.items():
        plain = name[2:] if name.startswith("b.") and name[2:] in OWN else name
        if plain in SETTINGS and SETTINGS[plain].allows(value):
            settings[name] = value
        else:
            refused.append(name)
    shown = ", ".join(repr(f"{name}={given[name]}"[:40]) for name in refused[:3])
    note = f"Ignored {shown} in the link, and used the usual setting."
    return settings, note if refused else "", refused


def of_runner(settings: Settings, second: bool) -> Settings:
    """Return all that decides one network's run, and nothing else."""
    shared = {name: settings[name] for name, setting in SETTINGS.items() if setting.group == "data"}
    return shared | {name: settings.get("b." * second + name, settings[name]) for name in OWN}
