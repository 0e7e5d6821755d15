"""Ready-made arrangements of marks that many figures need."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab.figures.axes import Axis
from annlab.figures.marks import Dots, Line, Mark, Segments, Text

GUIDE: dict[str, Any] = {"color": "grey", "width": 1.2, "dashed": True}


def hline(y: float, **style: Any) -> Line:
    """Return a guide line across the whole panel. `style` is as for `Line`."""
    return Line([-np.inf, np.inf], [y, y], **(GUIDE | style))


def vline(x: float, **style: Any) -> Line:
    """Return a guide line up the whole panel. `style` is as for `Line`."""
    return Line([x, x], [-np.inf, np.inf], **(GUIDE | style))


def grid(x: Axis, y: Axis, n: int = 40) -> Array:
    """Return the centres (n * n, 2) of cells that tile a panel. Reshape results to (n, n).

    >>> grid(Axis("a", 0, 4), Axis("b", 0, 2), n=2).tolist()
    [[1.0, 0.5], [3.0, 0.5], [1.0, 1.5], [3.0, 1.5]]
    """
    xs, ys = np.meshgrid(centres(x, n), centres(y, n))
    return np.column_stack([xs.ravel(), ys.ravel()])


def centres(axis: Axis, n: int) -> Array:
    space: Any = np.geomspace if axis.log else np.linspace
    return space(axis.low, axis.high, 2 * n + 1)[1::2]


def contours(values: ArrayLike, x: Axis, y: Axis, levels: ArrayLike, **style: Any) -> Line:
    """Return the contour lines of a table of values, which were taken at the points of `grid`."""
    from contourpy import contour_generator

    table = np.asarray(values, float)
    xs, ys = centres(x, table.shape[1]), centres(y, table.shape[0])
    tracer: Any = contour_generator(xs, ys, table, line_type="Separate")
    gap = np.full((1, 2), np.nan)
    pieces = [np.vstack([line, gap]) for level in np.ravel(levels) for line in tracer.lines(level)]
    points = np.vstack([*pieces, gap])
    thin: dict[str, Any] = {"color": "grey", "width": 1}
    return Line(points[:, 0], points[:, 1], **(thin | style))


def mosaic(images: ArrayLike, columns: int, gap: int = 1) -> Array:
    """Lay images (n, rows, columns) out as one picture. The space between them is NaN: blank."""
    tiles = np.asarray(images, float)
    padding = [(0, -len(tiles) % columns), (0, gap), (0, gap)]
    tiles = np.pad(tiles, padding, constant_values=np.nan)
    picture = np.vstack([np.hstack(list(row)) for row in np.split(tiles, len(tiles) // columns)])
    return picture[: len(picture) - gap, : picture.shape[1] - gap]


def network_diagram(
    weights: Sequence[ArrayLike],
    values: Sequence[Sequence[str]] = (),
    names: Sequence[str] = (),
    *,
    radius: float = 17,
    strongest: float = 2,
) -> list[Mark]:
    """Return a drawing of a small network, for a panel with no axes.

    `weights` has a matrix (inputs, units) for each layer. An edge is orange if positive and blue,
    dashed, if negative, and is thickest at a size of `strongest`. `values` has the text inside the
    units, and `names` a heading, for each column of units from the inputs on.
    """
    matrices = [np.asarray(W, float) for W in weights]
    sizes = [len(matrices[0]), *(W.shape[1] for W in matrices)]
    xs = np.linspace(0.1, 0.9, len(sizes))
    spacing = 0.88 / max(*sizes, 2)
    ys = [0.45 + spacing * ((size - 1) / 2 - np.arange(size)) for size in sizes]
    marks: list[Mark] = []
    for layer, W in enumerate(matrices):
        for color, (i, j) in [("orange", np.nonzero(W >= 0)), ("blue", np.nonzero(W < 0))]:
            width = 0.4 + 4 * np.minimum(np.abs(W[i, j]) / strongest, 1)
            ends = xs[layer], ys[layer][i], xs[layer + 1], ys[layer + 1][j]
            marks.append(Segments(*ends, color=color, width=width, dashed=color == "blue"))
    marks += [
        Dots(x, y, color="ink", size=radius, hollow=True) for x, y in zip(xs, ys, strict=True)
    ]
    marks += [Text(x, y, list(text), size=11) for x, y, text in zip(xs, ys, values, strict=False)]
    marks += [Text(x, 0.96, name, size=12) for x, name in zip(xs, names, strict=False)]
    return marks
