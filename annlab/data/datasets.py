"""Data to learn from: real sets that ship in the package, and toy sets made from a seed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np

from annlab._support.arrays import Array
from annlab._support.checks import look_up, require_between, require_count
from annlab.dataset import Dataset

__all__ = [
    "mnist", "small_mnist", "penguins_csv", "sunspots",
    "gate", "blobs", "circles", "moons", "spirals", "noisy_curve",
]  # fmt: skip

FILES = Path(__file__).parent / "files"
GATES = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}


def mnist(images: bool = False) -> tuple[Dataset, Dataset, Dataset]:
    """Return 50,000 training, 10,000 validation and 10,000 test digits, in the original order.

    x is (n, 784), or (n, 1, 28, 28) with `images`, from 0 for paper to 1 for ink. y is the digit.

    MNIST was collected and labelled by NIST, and prepared by Yann LeCun, Corinna Cortes and
    Christopher J. C. Burges. Its licence is CC BY-SA 3.0.

    >>> training, validation, test = ann.datasets.mnist()
    >>> training
    Dataset(x: (50000, 784), y: (50000,))
    """
    if not (FILES / "mnist.npz").exists():
        raise FileNotFoundError(
            "The whole of MNIST is not in this copy of annlab, as it is too large for a web page. "
            "Use ann.datasets.small_mnist() here, or run the chapter as a notebook."
        )
    known, test = read_digits("mnist.npz", ["train", "test"], images)
    return known[:50_000], known[50_000:], test


def small_mnist(images: bool = False) -> tuple[Dataset, Dataset]:
    """Return the first 3,000 training and 1,000 validation digits of `mnist`, for quick trials.

    >>> ann.datasets.small_mnist()
    (Dataset(x: (3000, 784), y: (3000,)), Dataset(x: (1000, 784), y: (1000,)))
    """
    training, validation = read_digits("small_mnist.npz", ["train", "validation"], images)
    return training, validation


def read_digits(name: str, parts: list[str], images: bool) -> list[Dataset]:
    if not isinstance(images, bool | np.bool | int):
        raise TypeError(
            f"images must be True or False, but it is {images!r}. This gives annlab's own copy of "
            "MNIST, and reads no folder. For data of your own, use ann.Dataset(x, y)."
        )
    shape = (-1, 1, 28, 28) if images else (-1, 784)
    with np.load(FILES / name) as file:
        return [
            Dataset(
                file[f"x_{part}"].reshape(shape) / np.float32(255), file[f"y_{part}"].astype(int)
            )
            for part in parts
        ]


def penguins_csv() -> Path:
    """Return the path of a table of 344 penguins, which has text columns and gaps.

    Kristen Gorman and the Palmer Station Long Term Ecological Research Program collected the data,
    and Allison Horst, Alison Hill and Kristen Gorman prepared it. Its licence is CC0.

    >>> ann.datasets.penguins_csv().read_text(encoding="utf-8").splitlines()[1]
    'Adelie,Torgersen,39.1,18.7,181,3750,male,2007'
    """
    return FILES / "penguins.csv"


def sunspots() -> tuple[Array, Array]:
    """Return the years 1700 to 2008, and the sunspot number for each.

    The record comes from the National Geophysical Data Center, and is in the public domain.

    >>> years, spots = ann.datasets.sunspots()
    >>> years[:3], spots[:3]
    (array([1700, 1701, 1702]), array([ 5., 11., 16.]))
    """
    years, spots = np.loadtxt(FILES / "sunspots.csv", delimiter=",", skiprows=1, unpack=True)
    return years.astype(int), spots


def gate(name: str) -> Dataset:
    """Return the four rows of the truth table of "and", "or", "nand" or "xor".

    >>> ann.datasets.gate("xor").y
    array([0, 1, 1, 0])
    """
    x = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], np.float32)
    return Dataset(x, look_up(name.lower(), GATES, "gate"))


def blobs(n: int = 200, classes: int = 2, noise: float = 0.3, seed: int = 0) -> Dataset:
    """Return round clouds of points, with their centres spaced evenly on the unit circle."""
    return scatter(
        lambda t, y: polar(1, np.pi / 4 + 2 * np.pi * y / classes), n, classes, noise, seed
    )


def circles(n: int = 200, noise: float = 0.1, seed: int = 0) -> Dataset:
    """Return a ring of radius 1 (class 0) round a ring of radius 0.4 (class 1)."""
    return scatter(lambda t, y: polar(1 - 0.6 * y, 2 * np.pi * t), n, 2, noise, seed)


def moons(n: int = 200, noise: float = 0.1, seed: int = 0) -> Dataset:
    """Return two interlocking half circles, centred on the origin.

    >>> ann.datasets.moons(100)
    Dataset(x: (100, 2), y: (100,))
    """

    def shape(t: Array, y: Array) -> Array:
        return (polar(1, np.pi * t) - np.array([0.5, 0.25])) * (1 - 2 * y[:, None])

    return scatter(shape, n, 2, noise, seed)


def spirals(
    n: int = 200, classes: int = 2, turns: float = 1.0, noise: float = 0.03, seed: int = 0
) -> Dataset:
    """Return one spiral arm for each class, winding out to radius 1."""

    def shape(t: Array, y: Array) -> Array:
        return polar(0.1 + 0.9 * t, 2 * np.pi * (turns * t + y / classes))

    return scatter(shape, n, classes, noise, seed)


def noisy_curve(
    n: int = 50, noise: float = 0.1, seed: int = 0, curve: Callable[[Array], Array] | None = None
) -> Dataset:
    """Return x (n, 1) between -1 and 1, and y (n,) = curve(x) + noise. The default is sin(πx)."""
    require_count(n, "n")
    require_between(noise, "noise", 0)
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    y = (curve(x) if curve else np.sin(np.pi * x)) + rng.normal(0, noise, n)
    return Dataset(x[:, None].astype(np.float32), y.astype(np.float32))


def scatter(
    shape: Callable[[Array, Array], Array], n: int, classes: int, noise: float, seed: int
) -> Dataset:
    """Place each point a random share t of the way along its class's shape, then add noise."""
    require_count(n, "n")
    require_count(classes, "classes")
    require_between(noise, "noise", 0)
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) % classes
    x = shape(rng.random(n), y) + rng.normal(0, noise, (n, 2))
    return Dataset(x.astype(np.float32), y)


def polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
