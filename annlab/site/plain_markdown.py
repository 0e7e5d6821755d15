"""Standard MyST's directives and roles, in the Markdown that any notebook can show."""

import csv
import re
import textwrap
from collections.abc import Callable

from annlab.site.myst import VERBATIM, Piece, shown_and_meant

ADMONITIONS = [
    "attention",
    "caution",
    "danger",
    "error",
    "hint",
    "important",
    "note",
    "seealso",
    "tip",
    "warning",
]
QUOTED = ["admonition", "margin", "sidebar", "topic", "card", "epigraph", "pull-quote"]
ONLY_FOR_THE_SITE = ["toctree", "tableofcontents", "contents", "index", "bibliography"]
UNTITLED = ["grid", "only", "div", "container", "tab-set"]  # Their argument is a setting.


def quoted(text: str) -> str:
    return textwrap.indent(text, "> ", lambda line: True)


def fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.strip(chr(10))}\n{fence}"


def table(rows: list[list[str]]) -> str:
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows if row]
    cells[1:1] = [["---"] * len(row) for row in cells[:1]]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def excerpt(text: str, options: dict[str, str]) -> str:
    """Return the part of a file that an {include} or a {literalinclude} asks for."""
    lines = text.split("\n")[
        int(options.get("start-line", 0)) : int(options.get("end-line", 10**9))
    ]
    if spans := re.findall(r"(\d+)(-?)(\d*)", options.get("lines", "")):
        ends = [(int(a) - 1, int(b or (len(lines) if dash else a))) for a, dash, b in spans]
        lines = [line for start, end in ends for line in lines[start:end]]
    text = "\n".join(lines)
    if after := options.get("start-after"):
        text = text.partition(after)[2]
    return text.partition(before)[0] if (before := options.get("end-before")) else text


def plain_directive(
    piece: Piece, markdown: Callable[[str], str], read: Callable[[str], str]
) -> str:
    """`markdown` converts what is inside it, and `read` returns a file's text."""
    kind, options, body = piece.kind, piece.options, piece.body.strip("\n")
    title = piece.argument if kind not in VERBATIM else options.get("caption", "")
    match kind:
        case "image" | "figure":
            title, body = "", f"![{options.get('alt', '')}](<{piece.argument}>)\n\n{body}"
        case "include":
            title, body = "", excerpt(read(piece.argument), options)
        case "literalinclude":
            language = options.get("language") or piece.argument.rpartition(".")[2]
            body = fenced(excerpt(read(piece.argument), options), language)
        case "math":
            label = options.get("label") or options.get("name")
            return markdown(f"$$\n{piece.argument}{body}\n$$" + f" ({label})" * bool(label))
        case "raw":
            return body if "html" in piece.argument else ""
        case "list-table":
            rows = re.split(r"^\s*[*-] (?=- )", body, flags=re.MULTILINE)[1:]
            body = table([re.split(r"^\s*- ", row, flags=re.MULTILINE)[1:] for row in rows])
        case "csv-table":
            header = re.findall(r"^:?header: *(.*)", piece.head, re.MULTILINE)
            lines = (read(options["file"]) if "file" in options else body).split("\n")
            title, body = (
                piece.argument,
                table(list(csv.reader(header + lines, skipinitialspace=True))),
            )
        case _ if kind in ONLY_FOR_THE_SITE:
            return ""
        case _ if kind in VERBATIM:
            body = fenced(body, piece.argument)
        case _ if kind in ADMONITIONS:
            title, body = kind.replace("seealso", "see also").capitalize(), f"{title}\n{body}"
        case _ if kind in UNTITLED:
            title = ""
    title, body = markdown(title), markdown(body.strip("\n"))
    anchor = f'<span id="{options["name"].lower()}"></span>' if "name" in options else ""
    if kind in ("dropdown", "toggle") or "dropdown" in options.get("class", ""):
        return f"<details><summary>{anchor}{title or 'Show'}</summary>\n\n{body}\n\n</details>\n"
    text = "\n\n".join(filter(None, [anchor + f"**{title}**" * bool(title), body]))
    return (quoted(text) if kind in [*ADMONITIONS, *QUOTED] else text) + "\n"


def plain_role(name: str, content: str) -> str:
    if tag := {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup"}.get(name):
        return f"<{tag}>{content}</{tag}>"
    if name.startswith(("cite", "footcite")):
        return f"\\[{content}\\]"
    forms = {
        "math": "${}$",
        "kbd": "<kbd>{}</kbd>",
        "strong": "**{}**",
        "emphasis": "*{}*",
        **dict.fromkeys(["code", "literal", "file", "command", "samp"], "`{}`"),
    }
    return forms[name].format(content) if name in forms else shown_and_meant(content)[0]
