"""Where a mark leaves its axes, so that the panel can show a sign there."""

import numpy as np

from annlab._support.arrays import Array

MARGIN = 0.01  # As a share of the axis.
SPACING = 0.04  # Signs that would be closer than this become one.


def is_outside(points: Array) -> Array:
    return np.abs(points - 0.5).max(axis=1) > 0.5 + MARGIN


def leaving(points: Array) -> Array:
    """Of a line's points, return the first one beyond each place where it crosses the frame."""
    is_known = ~np.isnan(points.sum(axis=1))
    outside, inside = is_outside(points) & is_known, ~is_outside(points) & is_known
    steps = np.flatnonzero((inside[:-1] & outside[1:]) | (outside[:-1] & inside[1:]))
    if not steps.size:
        return points[outside][outside.sum() // 2 :][:1]
    start, end = points[steps + outside[steps]], points[steps + inside[steps]]
    start = start.clip(0, 1)
    with np.errstate(all="ignore"):
        way = np.nanmin(
            np.where(end == end.clip(0, 1), np.inf, (end.clip(0, 1) - start) / (end - start)),
            axis=1,
        )
    crossing = start + way[:, None] * (end - start)
    return np.where(np.abs(crossing - 0.5) > 0.5 - 1e-6, end, crossing)


def is_straight(points: Array) -> bool:
    """Say whether a line is made of single strokes, such as a boundary, which has no ends."""
    is_known = ~np.isnan(points.sum(axis=1))
    return not np.any(is_known[:-2] & is_known[1:-1] & is_known[2:])


def signs(points: Array) -> list[list[float]]:
    """Return a place on the frame for each point outside, and its direction in quarter turns."""
    points = points[is_outside(points) & ~np.isnan(points).any(axis=1)]
    beyond = points - points.clip(0, 1)
    is_sideways = np.abs(beyond[:, 0]) > np.abs(beyond[:, 1])
    turns = np.where(is_sideways, 1 + 2 * (beyond[:, 0] < 0), 2 * (beyond[:, 1] < 0))
    places = points.clip(0, 1)
    _, first = np.unique(np.round(places / SPACING), axis=0, return_index=True)
    return np.column_stack([places.round(3), turns])[first].tolist()
