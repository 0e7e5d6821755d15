"""Asking Sphinx, before it reads any page, whether it could typeset a directive or a role."""

from typing import Any

from docutils.parsers.rst import directives, roles
from docutils.parsers.rst.languages import en
from docutils.utils import new_document
from myst_parser.parsers.directives import MarkupError, parse_directive_text  # type: ignore[attr-defined]
from sphinx.environment import BuildEnvironment

from annlab.site.myst import Piece

HANDLED_BY_MYST = ("eval-rst", "sub-ref")


class SphinxTypesetter:
    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.document = new_document("page")
        self.document.reporter.report_level = 4  # A failed look-up would say so on its own.

    def in_domains(self, what: str, name: str) -> Any:
        domain, _, name = name.rpartition(":")
        domains = [self.env.domains.get(d) for d in ([domain] if domain else ["std", "py"])]
        return next(filter(None, (getattr(d, f"{what}s").get(name) for d in domains if d)), None)

    def directive(self, piece: Piece) -> str:
        found = self.in_domains("directive", piece.kind)
        found = found or directives.directive(piece.kind, en, self.document)[0]  # type: ignore[arg-type]
        if piece.kind in (*HANDLED_BY_MYST, "include"):
            return ""
        if not found:
            return f"There is no directive called {{{piece.kind}}}."
        try:
            parsed = parse_directive_text(found, piece.argument, f"{piece.head}\n{piece.body}")
        except MarkupError as error:
            return f"{{{piece.kind}}}: {error}."
        return " ".join(f"{{{piece.kind}}}: {warning.msg}." for warning in parsed.warnings)

    def role(self, name: str) -> str:
        found = self.in_domains("role", name) or roles.role(name, en, 0, self.document.reporter)[0]  # type: ignore[arg-type]
        return "" if found or name in HANDLED_BY_MYST else f"There is no role called {{{name}}}."
