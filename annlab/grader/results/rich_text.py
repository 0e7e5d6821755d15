"""Students' text, code and outputs as HTML that can do nothing."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any
from urllib.parse import quote

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from annlab.grader.submissions.cells import Cell

PASTED = re.compile(r"""<img[^>]*? src=["'](data:[^"']*)["'][^>]*>""")
PICTURE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]*")
COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
LONGEST_OUTPUT = 20_000
LONGEST_MARKDOWN = 200_000  # More than this is shown as plain text, which is quick.
TAGS = nh3.ALLOWED_TAGS - {"a", "area", "map", "nav", "header", "footer"}


def as_tex(text: str, options: dict[str, Any]) -> str:
    opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
    return f"{opening}{escape(text)}{closing}"


# HTML is shown as it was typed, since "a <b and c> d" is an answer and not a tag.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.disable(["autolink", "reference"]).use(
    dollarmath_plugin, double_inline=True, renderer=as_tex
)
MARKDOWN.validateLink = lambda url: url.startswith("data:image/")  # type: ignore[method-assign]


def allowed(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "class":
        return "math" if "math" in value.split() else None
    return value if attribute != "src" or value.startswith("data:image/") else None


def cleaned(html: str) -> Markup:
    """No script, style, link or form survives, and no image that would have to be fetched."""
    spans = {"colspan", "rowspan"}
    attributes = {
        "img": {"src"},
        "span": {"class"},
        "div": {"class"},
        "td": spans,
        "th": spans,
    }
    attributes["ol"] = {"start"}
    return Markup(
        nh3.clean(
            html,
            tags=TAGS,
            attributes=attributes,
            attribute_filter=allowed,
            url_schemes={"data"},
            set_tag_attribute_values={"img": {"alt": "An image"}},
        )
    )


def typeset(markdown: str) -> Markup:
    # A photograph would take the parser seconds, so a number stands in for it meanwhile.
    pictures, numbers = PICTURE.findall(markdown), count()
    text = PICTURE.sub(lambda _: f"data:image/{next(numbers)}", PASTED.sub(r"![](\1)", markdown))
    if len(text) > LONGEST_MARKDOWN:
        return Markup("<pre>{}</pre>").format(text)
    html = str(cleaned(MARKDOWN.render(text)))
    for number, picture in enumerate(pictures):
        html = html.replace(f'src="data:image/{number}"', f'src="{picture}"', 1)
    return Markup(html)


def coloured(code: str) -> Markup:
    html = highlight(code.strip("\n"), PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup(f'<pre class="code">{html}</pre>')


def printed(text: str) -> Markup:
    rest = f"\n… and {len(text) - LONGEST_OUTPUT:,} more characters" * (len(text) > LONGEST_OUTPUT)
    return Markup('<pre class="output">{}</pre>').format(
        COLOUR_CODES.sub("", text[:LONGEST_OUTPUT]) + rest
    )


def output_html(output: dict[str, Any]) -> Markup:
    data = {kind: "".join(v) for kind, v in output.get("data", {}).items() if "json" not in kind}
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return Markup('<img alt="A plot" src="data:{};base64,{}">').format(kind, data[kind])
    if "image/svg+xml" in data:  # As an image, its scripts do not run.
        return Markup('<img alt="A plot" src="data:image/svg+xml,{}">').format(
            quote(data["image/svg+xml"])
        )
    if "text/html" in data:
        return cleaned(data["text/html"])
    if text := data.get("text/markdown") or data.get("text/latex"):
        return typeset(text)
    error = f"{output['ename']}: {output['evalue']}" if "ename" in output else ""
    return printed(error or data.get("text/plain") or "".join(output.get("text", "")))


def outputs_of(cell: Cell) -> Iterator[Markup]:
    try:
        yield from map(output_html, cell.outputs)
    except (TypeError, AttributeError, KeyError, UnicodeError):
        yield printed("The rest of this cell's output is damaged.")
