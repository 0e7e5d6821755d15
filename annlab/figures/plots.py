"""matplotlib's plots for the published page: one for a wide screen, and one for a phone."""

import base64
import io
from typing import Any

MIME_TYPE = "application/vnd.annlab.plot+json"
PHONE_INCHES = 3.4


def publish_plots(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", both_sizes)


def both_sizes(figure: Any) -> dict[str, Any]:
    wide = picture(figure, dpi=160)
    size, places = figure.get_size_inches().copy(), [ax.get_subplotspec() for ax in figure.axes]
    height = max(size[1] * PHONE_INCHES / size[0], min(size[1], 2.6))
    charts = [ax for ax in figure.axes if ax.axison and len(ax.get_xticks())]
    if not charts:  # Pictures have no labels to keep legible, and simply shrink.
        return {MIME_TYPE: {"wide": wide, "narrow": wide}}
    if 1 < len(charts) == len(places) <= 4 and all(p and p.get_geometry()[0] == 1 for p in places):
        grid, height = figure.add_gridspec(len(charts), 1), 2.4 * len(charts)
        for row, ax in enumerate(charts):
            ax.set_subplotspec(grid[row])
            ax.tick_params(labelleft=True)
    figure.set_size_inches(min(PHONE_INCHES, size[0]), height)
    narrow = picture(figure, dpi=220)
    figure.set_size_inches(size)
    for ax, place in zip(figure.axes, places, strict=True):
        if place:
            ax.set_subplotspec(place)
    return {MIME_TYPE: {"wide": wide, "narrow": narrow}}


def picture(figure: Any, dpi: int) -> dict[str, Any]:
    """Return a PNG with no background, so that the page's theme shows through, and its size."""
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=dpi, transparent=True, bbox_inches="tight")
    png = file.getvalue()
    width, height = (round(int.from_bytes(png[k : k + 4]) * 105 / dpi) for k in (16, 20))
    return {"png": base64.b64encode(png).decode(), "width": width, "height": height}
