"""`annlab train` and `annlab predict`, for a reader's own table."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

import click

from annlab._support.drafts import draft_of, require_folder_of
from annlab.cli.paths import EXISTING_FILE, FILE

PICTURES = (".png", ".svg", ".pdf")
force_option = click.option("--force", is_flag=True, help="Replace an output file that exists.")
decimal_option = click.option(
    "--decimal",
    type=click.Choice([".", ","]),
    help="Decides what 1.234 means, if that is in doubt.",
)


def check_output(path: Path, inputs: list[Path], force: bool) -> None:
    """Refuse now, before any waiting, what could not or should not be written afterwards."""
    require_folder_of(path)
    if path.exists() and any(map(path.samefile, inputs)):
        raise click.ClickException(f"{path} is an input, and is never replaced. Give a new name.")
    if path.is_file() and not force:
        raise click.ClickException(f"{path} exists. Give a new name, or add --force to replace it.")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--target",
    required=True,
    metavar="COLUMN",
    help="The column to predict: its name, or with no header its number.",
)
@click.option("--out", type=FILE, metavar="MODEL", help="Save the model, as in model.npz.")
@click.option("--plot", type=FILE, help="Draw the curves and mistakes, as in report.png.")
@click.option(
    "--task", type=click.Choice(["classification", "regression"]), help="[default: guess]"
)
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave a column out. Repeatable.")
@click.option("--text", multiple=True, metavar="COLUMN", help="Use a column as categories.")
@click.option("--numbers", multiple=True, metavar="COLUMN", help="Use a column as numbers.")
@click.option(
    "--split",
    type=click.Choice(["time", "random"]),
    help="Test on the latest rows, or on any. [default: guess]",
)
@click.option(
    "--header/--no-header", default=None, help="Whether line 1 holds names. [default: guess]"
)
@decimal_option
@click.option("--seed", type=click.IntRange(0), default=0, help="Decides the split and the start.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a report.")
@force_option
def train(
    file: Path,
    target: str,
    out: Path | None,
    plot: Path | None,
    as_json: bool,
    force: bool,
    **options: Any,
) -> None:
    """Learn to predict one column of a CSV or .xlsx file (up to 200 MB) from the others."""
    from annlab.tabular import train_table
    from annlab.tabular.model_files import require_room

    if out:
        check_output(out, [file], force)
        require_room(out)
    if plot:
        check_output(plot, [file], force)
        if plot.suffix.lower() not in PICTURES or (out and plot.resolve() == out.resolve()):
            raise click.ClickException(
                f"--plot needs a name of its own that ends in {' or '.join(PICTURES)}."
            )
    report = train_table(file, target, **options)
    click.echo(json.dumps(report.as_dict(), indent=1) if as_json else f"{report}\n")
    if out:
        report.model.save(out)
    if plot:
        from matplotlib.figure import Figure

        with draft_of(plot) as draft:
            report.plot(Figure()).savefig(draft, format=plot.suffix[1:].lower(), dpi=150)
    if not as_json:
        click.echo(f"Saved the model as {out}." if out else "To keep the model: --out model.npz")
        click.echo(f"Drew {plot}." if plot else "To see curves and mistakes: --plot report.png")


@click.command()
@click.argument("model_file", metavar="MODEL", type=EXISTING_FILE)
@click.argument("file", type=EXISTING_FILE)
@click.option("--out", type=FILE, help="Write to this file instead of standard output.")
@decimal_option
@force_option
def predict(
    model_file: Path, file: Path, out: Path | None, decimal: str | None, force: bool
) -> None:
    """Write the rows of a table again as CSV, with a saved model's predictions added."""
    from annlab.tabular import load_table_model
    from annlab.tabular.predictions import write_predictions

    if out:
        check_output(out, [model_file, file], force)
    model = load_table_model(model_file)
    with contextlib.ExitStack() as files:
        output = sys.stdout.buffer
        if out:
            output = files.enter_context(files.enter_context(draft_of(out)).open("wb"))
        notes = write_predictions(model, file, output, decimal)
    for note in notes:
        click.echo(note, err=True)
