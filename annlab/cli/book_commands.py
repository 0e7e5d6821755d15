"""Commands that build and serve the book."""

import contextlib
import webbrowser
from pathlib import Path

import click

from annlab.cli.paths import FOLDER


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8377, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the book in your browser.")
def read(port: int, browser: bool) -> None:
    """Build the book if it is stale, serve it on this machine, and open it."""
    from annlab.site.build import build
    from annlab.site.serve import open_server

    site = build()
    try:
        server = open_server(site, port)
    except OSError as error:
        raise click.ClickException(
            f"Cannot serve on port {port} ({error.strerror}). If the book is running already, open "
            f"http://127.0.0.1:{port}/. If not, choose another with --port. Your browser keeps "
            "separate progress for each port."
        ) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        click.echo(f"The book is at {server.address} (Ctrl-C stops it).")
        if browser:
            webbrowser.open(server.address)
        server.serve_forever()


@click.command()
@click.option("--out", type=FOLDER, required=True, help="A new folder, or an earlier build's.")
@click.option("--pdf", is_flag=True, help="Also print the whole book, as annlab.pdf.")
@click.option("--slides", is_flag=True, help="Also make a deck for each chapter.")
@click.option("--solutions/--no-solutions", default=None, help="Keep or drop the solutions.")
def build(out: Path, pdf: bool, slides: bool, solutions: bool | None) -> None:
    """Write the book as a static site."""
    from annlab.site.publish import publish

    publish(out, pdf=pdf, slides=slides, solutions=solutions)
    click.echo(f"The front page is {out / 'index.html'}. Serve that folder from any static host.")


@click.command()
@click.argument("folder", type=FOLDER)
def edition(folder: Path) -> None:
    """Copy the book's sources into a folder, to make an edition of your own.

    Inside that folder, the other commands use your edition.
    """
    from annlab.site.editions import start_edition

    start_edition(folder)
    click.echo(f"The title is in {folder / '_config.yml'}.")
    click.echo(f"The list of pages is in {folder / 'book' / '_toc.yml'}.")
    click.echo("Go into that folder, and run `annlab read` to see your edition.")
