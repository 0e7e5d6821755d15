"""The instructor's commands."""

import signal
from pathlib import Path
from typing import Any

import click

from annlab.cli.paths import EXISTING_FILE, EXISTING_FOLDER, FILE, FOLDER


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'s' * (number != 1)}"


@click.command()
@click.argument("choices", metavar="ID...", nargs=-1, required=True)
@click.option("--out", type=FOLDER, required=True, help="A new folder.")
@click.option("--title", help="The assignment's title.  [default: the folder's name]")
@click.option("--install-from", metavar="URL", help="The wheel that its first cell installs.")
@click.option("--bonus", metavar="ID", multiple=True, help="An exercise whose points are extra.")
@click.option("--same-numbers", is_flag=True, help="Give everyone the same numbers.")
@click.option("--roster", type=EXISTING_FILE, help="Also write a copy for each of these students.")
def assign(
    choices: tuple[str, ...],
    out: Path,
    title: str | None,
    install_from: str | None,
    bonus: tuple[str, ...],
    same_numbers: bool,
    roster: Path | None,
) -> None:
    """Make an assignment, with its exports for Gradescope and nbgrader.

    Each ID is an exercise's id or number (7.2), a chapter's number, its quiz (quiz-7), or a file
    or folder of your own exercises.
    """
    from annlab.grader.assign import assign as make_assignment

    address = published_wheel() if install_from is None else install_from
    made = make_assignment(
        choices, out, roster, title, bonus=bonus, address=address, personal=not same_numbers
    )
    click.echo(
        f"{made.title}: {count(len(made.exercises), 'exercise')}, {count(made.points, 'point')}."
    )
    if made.students:
        copies = count(len(made.students), "notebook")
        click.echo(f"Hand out the one in {out / 'everyone'}, or the {copies} in {out / 'student'}.")
    else:
        click.echo(f"Hand out the notebook in {out / 'student'}.")
    if address:
        click.echo(f"Where annlab is missing, its first cell installs {address}")
    else:
        click.echo("Students need annlab. With --install-from, the notebook would install it.")
    click.echo(f"Keep {out / 'instructor'} safe and private. Grading needs it.")


def published_wheel() -> str:
    from annlab._support.locations import current_book
    from annlab.site.book import read_book, read_settings
    from annlab.site.hosting import wheel_address

    return wheel_address(read_book(current_book())) if read_settings(current_book()).github else ""


@click.command()
@click.argument("folder", metavar="DIR", type=EXISTING_FOLDER)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=FOLDER, required=True, help="A new folder, or an earlier run's.")
@click.option("--roster", type=EXISTING_FILE, help="The class list, or Canvas's gradebook.")
@click.option("--moodle-worksheet", type=EXISTING_FILE, help="The grading worksheet to fill in.")
@click.option("--canvas-column", help='Its heading in the gradebook, as in "Week 3 (1234)".')
@click.option("--canvas-points", type=click.FloatRange(min=0), help="What it is worth in Canvas.")
@click.option("--late-penalty", metavar="PERCENT", help="Once (20), or for each day (10/day).")
@click.option("--due", metavar="TIME", help="Count days late from the worksheet's times.")
@click.option("--days-late", type=click.FloatRange(0, 366), help="For what is new in this run.")
@click.option("--only-these", is_flag=True, help="Drop earlier submissions that are not here.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0.1, 3600),
    help="Seconds of processor time for each answer, and each statement.  [default: 10]",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(min=512),
    help="Megabytes for each notebook.  [default: 2048]",
)
@click.option("--jobs", type=click.IntRange(min=1), help="Notebooks at once.  [default: up to 4]")
@click.option("--no-sandbox", is_flag=True, help="Let students' code reach your files and network.")
def grade(folder: Path, submissions: Path, out: Path, no_sandbox: bool, **options: Any) -> None:
    """Grade a folder of notebooks, or a zip from Canvas or Moodle.

    DIR is the folder that `assign` wrote. Run it again to resume, to add late work, or to count
    what you have put in marks.csv. The results remember the roster, the policy and the limits.
    """
    from annlab.grader.grade import grade as grade_class

    report = grade_class(folder, submissions, out, sandboxed=not no_sandbox, **options)
    handed_in = report.results[: len(report.record.results)]
    scored = [result for result in handed_in if result.total is not None]
    reused = f" ({report.reused} unchanged since the last run)" * bool(report.reused)
    lines = [
        report.record.layout,
        f"Graded {len(scored)} of {count(len(handed_in), 'submission')}{reused}.",
    ]
    lines += [f"{r.student} {r.status}." for r in handed_in if r.total is None]
    lines += [f"{r.student}: {'; '.join(r.remarks)}." for r in report.record.results if r.remarks]
    if absent := [r.student for r in report.results[len(handed_in) :] if r.total is None]:
        more = f" and {len(absent) - 10} more" * (len(absent) > 10)
        lines.append(f"Nothing came from {'; '.join(absent[:10])}{more}.")
    lines += report.warnings
    if any(r.lateness for r in handed_in):
        policy = report.record.options.late_penalty
        cost = "with no --late-penalty" if policy == "0" else f"at a penalty of {policy}"
        lines.append(f"{sum(bool(r.lateness) for r in handed_in)} came late, {cost}.")
    if unmarked := sum(len(result.unmarked) for result in scored):
        lines.append(f"The totals wait for {count(unmarked, 'mark')} from you: annlab mark {out}")
    lines.append(f"The grades are in {out / 'grades.csv'}. Open {out / 'class.html'} to see more.")
    echo_lines(lines)


def echo_lines(lines: list[str]) -> None:
    for line in lines:  # A file's name could hold codes that a terminal would obey.
        click.echo("".join(letter if letter.isprintable() else "?" for letter in line))


@click.command()
@click.argument("results", type=EXISTING_FOLDER)
@click.option(
    "--merge", type=EXISTING_FILE, multiple=True, help="Add an assistant's marks.csv, and stop."
)
@click.option("--hide-names", is_flag=True, help="Start with the names hidden.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="[default: any that is free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def mark(
    results: Path, merge: tuple[Path, ...], hide_names: bool, port: int, no_browser: bool
) -> None:
    """Mark in the browser, one question at a time. RESULTS is the folder that `grade` wrote."""
    import webbrowser

    from annlab.grader.marking.markbook import Markbook
    from annlab.grader.marking.server import marking_server
    from annlab.grader.results.reports import publish

    if merge:
        for path in merge:
            added, problems = Markbook(results).merge(path)
            echo_lines([f"Took {count(added, 'mark')} from {path}.", *problems])
        echo_lines(publish(results)[1])
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # It ends as tidily as Ctrl-C.
        with marking_server(results, port) as (address, serve):
            address += "#hide=1" * hide_names
            click.echo(f"Mark at {address}\nEach mark is saved at once. Press Ctrl-C to finish.")
            if not no_browser:
                webbrowser.open(address)
            serve()
    click.echo(f"The grades and the feedback in {results} are up to date.")


@click.command()
@click.argument("results", type=EXISTING_FOLDER, nargs=-1, required=True)
@click.option("--out", type=FILE, required=True, help="The CSV file to write.")
@click.option("--weights", metavar="1,1,2", help="One for each assignment.  [default: its points]")
@click.option(
    "--drop-lowest", type=click.IntRange(min=0), default=0, help="So many of each student's."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def gradebook(
    results: tuple[Path, ...], out: Path, weights: str | None, drop_lowest: int, force: bool
) -> None:
    """Add up the results of several assignments, with a row for each student."""
    from annlab.grader.files import write
    from annlab.grader.sheets import number_in
    from annlab.grader.term import term_table

    if out.exists() and not force:
        raise ValueError(f"{out} exists already. Choose another name, or pass --force.")
    numbers = [number_in(weight.strip()) or 0 for weight in weights.split(",")] if weights else []
    write(out, term_table(results, numbers, drop_lowest))
    click.echo(f"Wrote {out}. A percentage is left blank until all of its marks are in.")
