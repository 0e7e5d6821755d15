"""The Sphinx extension that makes `jupyter-book build` give the whole live book.

Before Sphinx reads anything, it proofreads the sources and runs the chapters. It then hands Sphinx
each page as an executed notebook, in place of the file.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from docutils import nodes
from filelock import FileLock
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from annlab import __version__
from annlab._support.locations import ASSETS, CHOSEN_BOOK
from annlab.site import theme
from annlab.site.book import Settings, read_book
from annlab.site.build import SOLUTIONS, workshop_of
from annlab.site.bundles import offline_worker
from annlab.site.execution import fingerprint, run_pages
from annlab.site.folders import read_site, update, write_if_changed
from annlab.site.pages import PageWriter
from annlab.site.proofreading import proofread
from annlab.site.search import passages
from annlab.site.site_files import site_files
from annlab.site.sources import BookError
from annlab.site.typesetter import SphinxTypesetter

COMMAND = "jupyter-book build book --config _config.yml"
JUPYTER_BOOKS_OWN = "https://github.com/executablebooks/jupyter-book"  # Its default repository.


class Build:
    def begin(self, app: Sphinx, config: Config) -> None:
        """Wait for any other build in the same folder, before Sphinx reads what that one left."""
        app.doctreedir.mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(app.doctreedir / "lock")
        self.lock.acquire()
        # This is what `-W --keep-going` sets: every warning is shown, and then the build fails.
        app.warningiserror, app.keep_going = False, True
        for page in getattr(config, "external_site_map", {}).values():
            for subtree in page.subtrees:
                subtree.numbered = False  # A chapter's number is in its name.

    def prepare(self, app: Sphinx) -> None:
        try:
            require_whole_book(app)
            vars(app.builder)["search"] = False  # The book has a search of its own.
            self.write_sources(app)
        except BookError as error:
            raise SystemExit(str(error)) from None  # Sphinx would bury an exception in tracebacks.

    def write_sources(self, app: Sphinx) -> None:
        folder = Path(app.srcdir)
        os.environ[CHOSEN_BOOK] = str(folder)
        self.book = book = read_book(
            folder, settings_of(app.config), folder / app.config.external_toc_path
        )
        proofread(book, SphinxTypesetter(app.env))
        runs = run_pages(book, book.pages, workshop_of(folder) / "runs")
        self.writers = {page.name: PageWriter(page, book, runs[page.name]) for page in book.pages}
        self.sources = {name: writer.text() for name, writer in self.writers.items()}
        # Every page shows the contents, and may refer to any label.
        shared = [
            [book.toc.read_text("utf-8"), [page.title for page in book.pages], list(book.labels)],
            [writer.still_figures for writer in self.writers.values()],
            [fingerprint(path) for path in sorted(Path(__file__).parent.glob("*.py"))],
        ]
        self.digests = {
            name: hashlib.sha256(json.dumps([source, shared]).encode()).hexdigest()
            for name, source in self.sources.items()
        }
        if app.builder.name == "html":
            frames = {name: data for w in self.writers.values() for name, data in w.files.items()}
            update(site_files(book, Path(app.doctreedir)) | frames, Path(app.outdir))

    def stale_pages(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
        """Sphinx goes by the files' dates, but a page also changes with its run and its listings.

        The record is removed until this build succeeds, so that a warning is never forgotten.
        """
        self.record = app.doctreedir / "annlab-pages.json"
        last = json.loads(self.record.read_bytes()) if self.record.exists() else {}
        if last != self.digests or any(changes):
            self.record.write_text(json.dumps(dict.fromkeys(last | self.digests)), "utf-8")
        for name in last.keys() - self.digests.keys():
            (app.outdir / f"{name}.html").unlink(missing_ok=True)
        return [name for name, digest in self.digests.items() if last.get(name) != digest]

    def swap_source(self, app: Sphinx, name: str, source: list[str]) -> None:
        source[0] = self.sources[name]

    def number_title(self, app: Sphinx, tree: nodes.document) -> None:
        if chapter := self.book.by_name[app.env.docname].chapter:
            title = next(tree.findall(nodes.title))
            title.insert(0, nodes.inline(text=f"{chapter}. ", classes=["section-number"]))

    def number_figures(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Count standard figures and live ones together, from 1 in each chapter."""
        for name, writer in self.writers.items():
            numbers = env.toc_fignumbers.get(name, {}).get("figure", {})
            chapter = (writer.page.chapter,) if writer.page.chapter else ()
            for id, number in zip(list(numbers), writer.still_figures, strict=False):
                numbers[id] = (*chapter, number)
        return []

    def note_passages(
        self, app: Sphinx, name: str, template: str, context: dict[str, Any], tree: Any
    ) -> None:
        if name in self.sources:
            found = json.dumps(list(passages(name, context["body"])), ensure_ascii=False)
            write_if_changed(app.doctreedir / "passages" / f"{name}.json", found.encode())

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error is None and not app._warncount and app.builder.name == "html":
            theme.empty_unused_scripts(app)
            found = [(app.doctreedir / "passages" / f"{n}.json").read_bytes() for n in self.sources]
            write_if_changed(app.outdir / "assets" / "search.json", b"[%s]" % b",".join(found))
            for name, content in offline_worker(read_site(Path(app.outdir))).items():
                write_if_changed(app.outdir / name, content)
            write_if_changed(self.record, json.dumps(self.digests).encode())
        self.lock.release()


def require_whole_book(app: Sphinx) -> None:
    if "sphinx_external_toc" not in app.extensions:
        raise BookError(f"A page cannot be built without the rest of the book. Run: {COMMAND}")
    if app.builder.name not in ("html", "linkcheck"):
        raise BookError(
            f"The {app.builder.name} builder would leave out the figures and exercises. "
            f"Run: {COMMAND}\nFor a PDF, run: annlab build --out public --pdf"
        )
    if not (ASSETS / "site").is_dir():
        raise BookError(
            "The browser's scripts are not built. Run `make book`, or reinstall annlab."
        )


def settings_of(config: Config) -> Settings:
    repository = config.html_theme_options.get("repository_url") or ""
    return Settings(
        str(config.html_title),
        "" if repository == JUPYTER_BOOKS_OWN else repository,
        os.environ[SOLUTIONS] == "yes" if SOLUTIONS in os.environ else config.annlab_solutions,
        config.myst_substitutions,
    )


def setup(app: Sphinx) -> dict[str, Any]:
    build = Build()
    app.add_config_value("annlab_solutions", True, "env", bool)
    app.connect("config-inited", theme.configure, priority=100)
    app.connect("config-inited", build.begin, priority=950)
    app.connect("builder-inited", build.prepare, priority=900)
    app.connect("env-get-outdated", build.stale_pages)
    app.connect("source-read", build.swap_source)
    app.connect("doctree-read", build.number_title, priority=400)  # Before the contents are made.
    app.connect("env-get-updated", build.number_figures, priority=900)
    app.connect("html-page-context", theme.trim_page, priority=900)
    app.connect("html-page-context", build.note_passages)
    app.connect("html-collect-pages", theme.search_page)
    app.connect("build-finished", build.finish, priority=900)
    return {"version": __version__, "parallel_read_safe": False}
