"""The palette, as Chromium shows it to a reader with each kind of colour blindness."""

import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib.image import imread

from annlab._support.locations import PACKAGE
from annlab.figures import COLORS

# A distance in Oklab, where black to white is 1 and about 0.02 can just be noticed.
LEAST_DISTANCE = 0.09
SIDE = 20
VISIONS = ["none", "protanopia", "deuteranopia", "tritanopia"]
RGB_TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
CONES_TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def oklab(rgb):
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return CONES_TO_OKLAB @ np.cbrt(RGB_TO_CONES @ linear)


def confused(tab, theme, vision, colours):
    """Paint a swatch of each CSS colour, and return the pairs that look too much alike."""
    swatches = "".join(f'<div style="height: {SIDE}px; background: {c}"></div>' for c in colours)
    body = f'<body style="margin: 0; background: var(--ann-paper)">{swatches}'
    tab.set_content(f'<html data-theme="{theme}">{body}')
    tab.add_style_tag(path=PACKAGE / "web/figures/figure.css")
    tab.context.new_cdp_session(tab).send("Emulation.setEmulatedVisionDeficiency", {"type": vision})
    pixels = imread(io.BytesIO(tab.screenshot()))[SIDE // 2 :: SIDE, 0, :3]
    seen = dict(zip(colours, map(oklab, pixels), strict=False))
    pairs = combinations(colours, 2)
    return [(a, b) for a, b in pairs if np.linalg.norm(seen[a] - seen[b]) < LEAST_DISTANCE]


def test_red_and_olive_are_confused_only_without_green_cones(tab):
    pair = ("#d03020", "#6b8000")
    assert confused(tab, "light", "none", pair) == []
    assert confused(tab, "light", "deuteranopia", pair) == [pair]


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_any_two_colours_can_be_told_apart(tab, theme, vision):
    assert confused(tab, theme, vision, [f"var(--ann-{name})" for name in [*COLORS, "paper"]]) == []


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_two_sides_of_a_faint_heat_map_can_be_told_apart(tab, theme, vision):
    sides = [f"color-mix(in srgb, var(--ann-{n}) 40%, transparent)" for n in ["blue", "orange"]]
    assert confused(tab, theme, vision, [*sides, "transparent"]) == []
