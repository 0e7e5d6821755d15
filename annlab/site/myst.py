"""The syntax of MyST Markdown: where its directives, roles and links are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

PARSER = MarkdownIt().enable("table").use(dollarmath_plugin).use(colon_fence_plugin)
OPENING = re.compile(r"\s*\{([\w:-]+)\}(.*)")
OPTIONS = re.compile(r"---\n(?P<yaml>.*?\n)---(\n|$)|(?P<lines>(:[\w-]+:[^\n]*(\n|$))+)", re.DOTALL)
# The bodies of these directives are not Markdown.
VERBATIM = {
    *("code", "code-block", "sourcecode", "code-cell", "literalinclude", "math", "raw"),
    *("csv-table", "eval-rst", "toctree", "bibliography", "source", "api"),
}
# Whichever of these begins first holds the others: a link in a code span is not a link.
SPAN = re.compile(
    r"""\\[^\w]
    | (?P<comment>^%[^\n]*\n?)
    | ^\((?P<label>[\w:.-]+)\)=[ ]*$
    | (?:\{(?P<role>[\w:+-]+)\})?(?P<ticks>`+)(?P<content>.+?)(?<!`)(?P=ticks)(?!`)
    | (?P<maths>\$\$.+?\$\$|\$[^$`]+\$)(?:(?<=\$\$)[ ]*\((?P<equation>[\w:.-]+)\)[ ]*$)?
    | (?P<image>!?)\[(?P<text>(?:[^][]|\[[^]]*\])*)\]
      \((?P<target><[^>]*>|(?:[^()\s]|\([^()\s]*\))*)(?:\s+"[^"]*")?\)
    | <img\s[^>]*?src="(?P<src>[^"]*)"[^>]*>
    | \[\^(?P<footnote>[\w-]+)\](?P<colon>:(?=[ ]))?
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
Span = re.Match[str]


@dataclass
class Piece:
    """Prose, a "verbatim" block of code, or a directive under its own name."""

    kind: str
    text: str  # All of it, as it was written.
    line: int
    argument: str = ""
    options: dict[str, str] = field(default_factory=dict)
    head: str = ""  # A directive's options, as they were written.
    body: str = ""
    fence: str = ""
    indent: str = ""  # What stands before its first line, in a list or a quotation.

    @property
    def body_line(self) -> int:
        return self.line + 1 + self.head.count("\n")


def pieces(text: str, line: int = 1) -> Iterator[Piece]:
    """Cut Markdown at its fences. Joined by new lines, the pieces' texts are the whole again."""
    lines, done = text.split("\n"), 0
    for token in PARSER.parse(text):
        if token.type not in ("fence", "colon_fence", "code_block") or not token.map:
            continue
        start, end = token.map
        if start > done:
            yield Piece("prose", "\n".join(lines[done:start]), line + done)
        piece, done = Piece("verbatim", "\n".join(lines[start:end]), line + start), end
        if opening := OPENING.match(token.info):
            piece.kind, piece.argument, piece.fence = opening[1], opening[2].strip(), token.markup
            piece.indent = lines[start].partition(token.markup)[0]
            piece.head = found[0] if (found := OPTIONS.match(token.content)) else ""
            piece.body = token.content.removeprefix(piece.head).rstrip("\n")
            pairs = re.findall(r"^:?([\w-]+):(.*)$", piece.head, re.MULTILINE)
            piece.options = {name: value.strip().strip('"') for name, value in pairs}
        yield piece
    if done < len(lines):
        yield Piece("prose", "\n".join(lines[done:]), line + done)


def walk(text: str, line: int = 1) -> Iterator[Piece]:
    """Yield every piece, with those inside directives. An argument counts as prose."""
    for piece in pieces(text, line):
        yield piece
        if piece.fence and piece.kind not in VERBATIM:
            yield Piece("prose", piece.argument, piece.line)
            yield from walk(piece.body, piece.body_line)


def spans(text: str, line: int = 1) -> Iterator[tuple[Span, int]]:
    """Yield each role, link and the like, with its line."""
    for piece in walk(text, line):
        for span in SPAN.finditer(piece.text) if piece.kind == "prose" else []:
            place = piece.line + piece.text.count("\n", 0, span.start())
            yield span, place
            if span["text"]:
                yield from spans(span["text"], place)


def shown_and_meant(content: str) -> tuple[str, str]:
    """Split a role's content, `shown <meant>` or just `meant`."""
    content = " ".join(content.split())
    match = re.fullmatch(r"(.+?) <(.+)>", content)
    return (match[1], match[2]) if match else (content, content)
