"""Marks: the things drawn in a panel. They hold plain arrays, which broadcast against each other.

A `color` is a name from the palette or, where a mark has many items, a name or a class number for
each. A mark with a `label` appears in the legend. Sizes and widths are in pixels.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.checks import look_up
from annlab._support.palette import COLORS
from annlab.figures.axes import Axis, as_steps
from annlab.figures.edges import is_outside, is_straight, leaving, signs

LEVELS = 100  # The number of shades in a heat map.
Encoded = dict[str, Any]


@dataclass(kw_only=True)
class Mark:
    color: ArrayLike = "blue"
    opacity: ArrayLike = 1
    label: str = ""

    def encode(self, x: Axis, y: Axis) -> Encoded:
        """Return the mark as web/marks.ts draws it."""
        raise NotImplementedError

    def items(self, kind: str, places: dict[str, tuple[Axis, Any]], **styles: Any) -> Encoded:
        styles |= {"color": color_names(self.color), "opacity": self.opacity}
        arrays = [np.asarray(values, float) for _, values in places.values()]
        try:
            shape = np.broadcast_shapes(*map(np.shape, [*arrays, *styles.values()]))
        except ValueError:
            shapes = dict(
                zip([*places, *styles], map(np.shape, [*arrays, *styles.values()]), strict=True)
            )
            raise ValueError(
                f"{type(self).__name__} needs arrays of one length: {shapes}"
            ) from None
        encoded: Encoded = {"kind": kind, "label": self.label}
        shares = {
            name: axis.shares(np.broadcast_to(values, shape))
            for (name, (axis, _)), values in zip(places.items(), arrays, strict=True)
        }
        encoded |= {name: as_steps(along) for name, along in shares.items()}
        for name, style in styles.items():
            values = np.broadcast_to(style, shape).ravel() if np.ndim(style) else np.asarray(style)
            if values.dtype.kind == "f":
                values = np.nan_to_num(values.astype(float), posinf=0, neginf=0).round(2)
            encoded[name] = values.tolist()
        outside = self.off_the_axes(shares)
        return encoded | ({"off": signs(outside)} if is_outside(outside).any() else {})

    def off_the_axes(self, at: dict[str, Array]) -> Array:
        """Return the points that need a sign if they are outside, given the shares of each axis."""
        ends = [(at["x"], at["y"]), (at.get("x2", at["x"]), at.get("y2", at["y"]))]
        return np.vstack([np.column_stack(end) for end in ends])


def color_names(color: ArrayLike) -> Array:
    colors = np.asarray(color)
    if colors.dtype.kind != "U":
        return np.array(list(COLORS))[colors.astype(int) % len(COLORS)]
    for name in np.unique(colors).tolist():
        look_up(name, COLORS, "colour")
    return colors


@dataclass
class Line(Mark):
    """A line through points. NaN breaks it, and a table of y values gives a line for each row."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    width: float = 2.5
    dashed: bool = False

    def encode(self, x: Axis, y: Axis) -> Encoded:
        if np.ndim(self.color) or np.ndim(self.opacity):
            raise ValueError("A Line has one colour and one opacity. Use a Line for each.")
        refuse_columns(self.x, self.y)
        xs, ys = np.broadcast_arrays(np.asarray(self.x, float), np.asarray(self.y, float))
        if xs.ndim == 2:
            xs, ys = (np.pad(a, [(0, 0), (0, 1)], constant_values=np.nan) for a in (xs, ys))
        places = {"x": (x, xs), "y": (y, ys)}
        return self.items("line", places, width=self.width, dashed=self.dashed)

    def off_the_axes(self, at: dict[str, Array]) -> Array:
        points = np.column_stack([at["x"], at["y"]])
        is_guide = str(self.color) == "grey" or is_straight(points)
        return points[:0] if is_guide else leaving(points)


def refuse_columns(x: ArrayLike, y: ArrayLike) -> None:
    shapes = np.shape(x), np.shape(y)
    if shapes[0] != shapes[1] and any(shape[1:] == (1,) for shape in shapes):
        raise ValueError(f"x and y have shapes {shapes}. Flatten the column with [:, 0].")


@dataclass
class Dots(Mark):
    """Dots of radius `size`. Class numbers given as `color` get a shape each, as well."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    size: ArrayLike = 4
    hollow: bool = False

    def encode(self, x: Axis, y: Axis) -> Encoded:
        refuse_columns(self.x, self.y)
        colors = np.asarray(self.color)
        symbol = 0 if colors.dtype.kind == "U" else colors.astype(int)
        places = {"x": (x, self.x), "y": (y, self.y)}
        return self.items("dots", places, size=self.size, hollow=self.hollow, symbol=symbol)


@dataclass
class Bars(Mark):
    """Bars centred on x, from zero up to y. If `horizontal`, centred on y, from zero along to x."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    thickness: float = 0.8
    horizontal: bool = False

    def encode(self, x: Axis, y: Axis) -> Encoded:
        xs, ys, half = np.asarray(self.x, float), np.asarray(self.y, float), self.thickness / 2
        left, right, bottom, top = (
            (0, xs, ys - half, ys + half) if self.horizontal else (xs - half, xs + half, 0, ys)
        )
        return self.items(
            "bars", {"x": (x, left), "y": (y, bottom), "x2": (x, right), "y2": (y, top)}
        )

    def off_the_axes(self, at: dict[str, Array]) -> Array:
        if self.horizontal:
            return np.column_stack([at["x2"], (at["y"] + at["y2"]) / 2])
        return np.column_stack([(at["x"] + at["x2"]) / 2, at["y2"]])


@dataclass
class Band(Mark):
    """The shaded region between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    _: KW_ONLY
    opacity: ArrayLike = 0.2

    def encode(self, x: Axis, y: Axis) -> Encoded:
        return self.items("band", {"x": (x, self.x), "y": (y, self.low), "y2": (y, self.high)})


@dataclass
class Segments(Mark):
    """Straight strokes from (x, y) to (x2, y2), each with its own colour and width if you like."""

    x: ArrayLike
    y: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    _: KW_ONLY
    width: ArrayLike = 2
    dashed: bool = False

    def encode(self, x: Axis, y: Axis) -> Encoded:
        places = {"x": (x, self.x), "y": (y, self.y), "x2": (x, self.x2), "y2": (y, self.y2)}
        return self.items("segments", places, width=self.width, dashed=self.dashed)


@dataclass
class Arrows(Segments):
    """`Segments` with a head at (x2, y2)."""

    def encode(self, x: Axis, y: Axis) -> Encoded:
        return super().encode(x, y) | {"kind": "arrows"}


@dataclass
class Text(Mark):
    """Words or numbers at points, nudged `dx` pixels to the right and `dy` pixels up."""

    x: ArrayLike
    y: ArrayLike
    text: ArrayLike
    _: KW_ONLY
    color: ArrayLike = "ink"
    size: float = 13
    anchor: Literal["start", "middle", "end"] = "middle"
    dx: float = 0
    dy: float = 0

    def encode(self, x: Axis, y: Axis) -> Encoded:
        return self.items(
            "text",
            {"x": (x, self.x), "y": (y, self.y)},
            text=np.asarray(self.text).astype(str),
            size=self.size,
            anchor=self.anchor,
            dx=self.dx,
            dy=self.dy,
        )


@dataclass
class HeatMap(Mark):
    """A table of values shaded from `low` to `high`, with its first row at the bottom.

    One colour fades in from nothing. A pair, the default, meets at nothing in the middle. With
    `color="classes"` the values are class numbers. It fills the panel, or else the `extent`
    (left, right, bottom, top), and always lies under the other marks.
    """

    values: ArrayLike
    low: float = 0
    high: float = 1
    _: KW_ONLY
    color: ArrayLike = ("blue", "orange")
    opacity: ArrayLike = 0.55
    extent: tuple[float, float, float, float] | None = None
    smooth: bool = True

    def top_row_first(self) -> Array:
        return np.asarray(self.values, float)[::-1]

    def encode(self, x: Axis, y: Axis) -> Encoded:
        if np.ndim(self.values) != 2 or not self.low < self.high:
            raise ValueError(
                f"{type(self).__name__} needs a table (rows, columns) and low < high, but has "
                f"shape {np.shape(self.values)}, from {self.low} to {self.high}."
            )
        values, of_classes = self.top_row_first(), str(self.color) == "classes"
        if of_classes:
            colors, levels = list(COLORS), np.nan_to_num(values) % len(COLORS)
        else:
            colors = color_names(self.color).ravel().tolist()
            share = np.clip((values - self.low) / (self.high - self.low), 0, 1)
            levels = np.round(LEVELS * np.nan_to_num(share, nan=(len(colors) - 1) / 2))
        left, right, bottom, top = self.extent or (x.low, x.high, y.low, y.high)
        return {
            "kind": "heat",
            "label": self.label,
            "levels": np.diff(levels.astype(int).ravel(), prepend=0).tolist(),
            "columns": values.shape[1],
            "colors": colors,
            "limits": [f"{limit:.3g}".replace("-", "−") for limit in (self.low, self.high)],
            "opacity": np.asarray(self.opacity, float).item(),
            "smooth": self.smooth and not of_classes,
            "x": x.place([left, right]),
            "y": y.place([bottom, top]),
        }


@dataclass
class Image(HeatMap):
    """A `HeatMap` for pictures: the first row at the top, square pixels, and drawn in ink."""

    _: KW_ONLY
    color: ArrayLike = "ink"
    opacity: ArrayLike = 1
    smooth: bool = False

    def top_row_first(self) -> Array:
        return np.asarray(self.values, float)
