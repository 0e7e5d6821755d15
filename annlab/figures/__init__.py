"""Interactive figures: one function from control values to marks, shown in Jupyter or in a page."""

from annlab._support.palette import COLORS
from annlab.figures.axes import Axis
from annlab.figures.controls import Choice, LogSlider, Play, Slider, Toggle
from annlab.figures.figure import Figure, figure
from annlab.figures.marks import Arrows, Band, Bars, Dots, HeatMap, Image, Line, Segments, Text
from annlab.figures.panel import Panel
from annlab.figures.shapes import contours, grid, hline, mosaic, network_diagram, vline

__all__ = [
    "figure", "Figure", "Panel", "Axis", "COLORS",
    "Slider", "LogSlider", "Choice", "Toggle", "Play",
    "Line", "Dots", "Bars", "Band", "Segments", "Arrows", "Text", "HeatMap", "Image",
    "hline", "vline", "grid", "contours", "mosaic", "network_diagram",
]  # fmt: skip
