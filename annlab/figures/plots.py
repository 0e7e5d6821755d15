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
    charts = [ax for ax in figure.axes if ax.axison and len(ax.get_xticks())]
    rearrange_for_phone(figure, charts)
    return {MIME_TYPE: {"wide": wide, "narrow": picture(figure, dpi=220)}}


def rearrange_for_phone(figure: Any, charts: list[Any]) -> None:
    """Stack a row of charts, put each legend under its chart, and use fewer ticks."""
    width, height = figure.get_size_inches()
    height = min(height, 2.7) if charts else height * min(PHONE_INCHES / width, 1)
    places = [ax.get_subplotspec() for ax in figure.axes]
    if 1 < len(charts) == len(places) <= 4 and all(p and p.get_geometry()[0] == 1 for p in places):
        grid, height = figure.add_gridspec(len(charts), 1), 2.5 * len(charts)
        for row, ax in enumerate(charts):
            ax.set_subplotspec(grid[row])
            ax.tick_params(labelleft=True)
    for ax in charts:
        if hasattr(locator := ax.xaxis.get_major_locator(), "default_params"):
            locator.set_params(nbins=5)
        if legend := ax.get_legend():
            legend.set_loc("upper center")
            legend.set_bbox_to_anchor((0.42, -0.25))
            height += 0.22 * len(legend.get_texts())
    figure.set_size_inches(min(PHONE_INCHES, width), height)


def picture(figure: Any, dpi: int) -> dict[str, Any]:
    """Return a PNG with no background, so that the page's theme shows through, and its size."""
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=dpi, transparent=True, bbox_inches="tight")
    png = file.getvalue()
    width, height = (round(int.from_bytes(png[k : k + 4]) * 105 / dpi) for k in (16, 20))
    return {"png": base64.b64encode(png).decode(), "width": width, "height": height}
