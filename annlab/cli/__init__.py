"""The `annlab` command. Each command imports what it needs, so that the others start quickly."""

import contextlib
import io
import sys
from collections.abc import Iterator

import click

from annlab import __version__
from annlab._support.locations import BOOK, current_book
from annlab.cli import book_commands, instructor_commands, learner_commands, table_commands


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Show a fault in the input as one message, with no traceback."""
    try:
        yield
    except BrokenPipeError:
        raise  # click ends quietly when a reader such as `head` has seen enough.
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None


@click.group()
@click.version_option(__version__)
@click.pass_context
def main(context: click.Context) -> None:
    """An interactive textbook on neural networks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    context.with_resource(plain_errors())
    uses_book = context.invoked_subcommand in (
        "read",
        "build",
        "notebooks",
        "lab",
        "exercises",
        "assign",
    )
    if uses_book and (book := current_book()).resolve() != BOOK.resolve():
        click.echo(f"Using the edition in {book.parent}.", err=True)


for command in [
    *(book_commands.read, book_commands.build, book_commands.edition),
    *(
        learner_commands.notebooks,
        learner_commands.lab,
        learner_commands.exercises,
        learner_commands.train_record,
    ),
    *(table_commands.train, table_commands.predict),
    *(instructor_commands.assign, instructor_commands.grade),
    *(instructor_commands.mark, instructor_commands.gradebook),
]:
    main.add_command(command)
