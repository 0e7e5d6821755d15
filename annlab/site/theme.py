"""How Sphinx and its theme are set up for the book: its own scripts, and nothing from outside."""

from html import escape
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from annlab._support.locations import ASSETS
from annlab.site.folders import write_if_changed

# Thebe runs cells on an outside server, and its snippet is declared twice, which throws an error.
UNWANTED = ("thebe",)
FOR_CARDS_AND_TABS = ("design-tabs", "sphinx-design")
SEARCH_PAGE = """<div class="bd-search-container"><h1>Search</h1>
<form class="bd-search d-flex align-items-center"><i class="fa-solid fa-magnifying-glass"></i>
<input type="search" class="form-control" name="q" aria-label="Search the book"></form>
<noscript><p>The search needs JavaScript.</p></noscript><div id="search-results"></div></div>"""
THEME_OPTIONS = {
    "navbar_persistent": [],
    "use_download_button": False,
    "use_fullscreen_button": False,
    "home_page_in_toc": True,
    "search_bar_text": "Search the book",
    "launch_buttons": {},
}


def configure(app: Sphinx, config: Config) -> None:
    """Set here what the book cannot work without, so that `_config.yml` cannot go wrong in it."""
    config.nb_custom_formats = {".md": ["nbformat.reads", {"as_version": 4}]}
    config.nb_execution_mode = "off"  # annlab runs the chapters itself, side by side.
    config.nb_ipywidgets_js = {}
    config.external_toc_exclude_missing = True
    config.myst_enable_extensions = {*config.myst_enable_extensions, "dollarmath", "colon_fence"}
    config.myst_heading_anchors = 6
    config.mathjax_path = "../assets/mathjax/tex-chtml.js"
    config.mathjax3_config = {"options": {"enableMenu": False}} | (config.mathjax3_config or {})
    config.math_numfig = False
    config.numfig_format = {"figure": "Figure %s"} | config.numfig_format
    config.html_copy_source = config.html_show_sourcelink = False
    config.html_context = {"default_mode": "auto"} | config.html_context
    logo = {"text": escape(str(config.html_title))} | config.html_theme_options.get("logo", {})
    config.html_theme_options = config.html_theme_options | THEME_OPTIONS | {"logo": logo}
    app.add_css_file("../assets/page.css", priority=900)
    app.add_js_file(None, body=failed_script(), priority=0)
    app.add_js_file("../assets/page.js", type="module")


def failed_script() -> str:
    path = ASSETS / "failed-script.js"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def trim_page(app: Sphinx, name: str, template: str, context: dict[str, Any], tree: Any) -> None:
    has_cards = "sd-" in context.get("body", "")
    unwanted = UNWANTED if has_cards else UNWANTED + FOR_CARDS_AND_TABS

    def is_wanted(asset: Any) -> bool:
        description = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(word in description for word in unwanted)

    for kind in ("script_files", "css_files"):
        context[kind] = list(filter(is_wanted, context[kind]))
    context["root_title"] = escape(context.get("root_title", ""))  # The theme does not.
    if not app.config.html_favicon:
        context["metatags"] = context.get("metatags", "") + '<link rel="icon" href="data:,">'


def search_page(app: Sphinx) -> list[tuple[str, dict[str, str], str]]:
    return [("search", {"title": "Search", "body": SEARCH_PAGE}, "page.html")]


def empty_unused_scripts(app: Sphinx) -> None:
    """The theme asks for these on every page. Its web font draws the same icons, in far less."""
    sphinxs_search = ["searchindex.js", "_static/searchtools.js", "_static/language_data.js"]
    for name in ["_static/scripts/fontawesome.js", *sphinxs_search]:
        write_if_changed(app.outdir / name, b"")
