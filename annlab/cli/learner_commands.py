"""Commands for learners: notebooks, exercises and the record recipe."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import click

from annlab._support.locations import CHOSEN_BOOK, current_book
from annlab.cli.paths import FILE, FOLDER


@click.command()
@click.argument("folder", type=FOLDER)
def notebooks(folder: Path) -> None:
    """Write the chapters as Jupyter notebooks. One that you have changed or run is left alone."""
    from annlab.site.book import read_book
    from annlab.site.notebooks import export_notebooks
    from annlab.site.proofreading import proofread

    book = read_book()
    proofread(book)
    written, kept = export_notebooks(book, folder)
    click.echo(f"Wrote {sum(path.suffix == '.ipynb' for path in written)} notebooks to {folder}.")
    if kept:
        click.echo(f"Kept your own {', '.join(path.name for path in kept)}.")
        click.echo("To get the book's version of one, rename yours and run this again.")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, metavar="[FOLDER] [JUPYTER OPTIONS]")
@click.pass_context
def lab(context: click.Context, options: tuple[str, ...]) -> None:
    """Write the notebooks, and open them in JupyterLab, which is given any options."""
    has_folder = bool(options) and not options[0].startswith("-")
    folder = FOLDER.convert(options[0] if has_folder else "annlab-notebooks", None, context)
    context.invoke(notebooks, folder=folder)
    book = {CHOSEN_BOOK: str(current_book())}
    command = [sys.executable, "-m", "jupyterlab", "--LabApp.default_url=/lab/tree/index.ipynb"]
    with subprocess.Popen(
        [*command, *options[has_folder:]], cwd=folder, env=os.environ | book
    ) as jupyter:
        while jupyter.returncode is None:
            # Ctrl-C reaches JupyterLab too, which asks whether to stop.
            with contextlib.suppress(KeyboardInterrupt):
                jupyter.wait()
    context.exit(jupyter.returncode)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def exercises(as_json: bool) -> None:
    """List the book's exercises."""
    from annlab.course import catalog
    from annlab.course.contents import numbered_exercises

    found = {number: catalog.load(path) for number, path in numbered_exercises().items()}
    if as_json:
        keys = ["id", "chapter", "kind", "points", "title"]
        rows = [{key: getattr(e, key) for key in keys} | {"number": n} for n, e in found.items()]
        click.echo(json.dumps(rows, indent=1))
        return
    width = max((len(exercise.id) for exercise in found.values()), default=2)
    click.echo(f"{'id':<{width}}  chapter  number  kind      points  title")
    for n, e in found.items():
        click.echo(
            f"{e.id:<{width}}  {e.chapter:>7}  {n:>6}  {e.kind:<8}  {e.points:>6}  {e.title}"
        )


@click.command("record")
@click.option("--out", type=FILE, help="Save the network.")
def train_record(out: Path | None) -> None:
    """Train the best MNIST recipe in the book. It takes many minutes."""
    from annlab.cli import record as recipe

    recipe.main(out)
