"""The instructor's commands."""

from pathlib import Path

import click

from annlab.cli.paths import EXISTING_FILE, EXISTING_FOLDER, FOLDER


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


@click.command()
@click.argument("choices", metavar="ID...", nargs=-1, required=True)
@click.option("--out", type=FOLDER, required=True, help="A new folder.")
@click.option(
    "--roster", type=EXISTING_FILE, help="A CSV of students. Each gets their own numbers."
)
@click.option("--title", help="The assignment's title.  [default: the folder's name]")
def assign(choices: tuple[str, ...], out: Path, roster: Path | None, title: str | None) -> None:
    """Make an assignment, with its exports for Gradescope and nbgrader.

    Each ID is an exercise's id or number (7.2), a chapter's number, or a file or folder of your
    own exercises.
    """
    from annlab.grader.assign import assign as make_assignment

    assignment = make_assignment(choices, out, roster, title)
    exercises, points = len(assignment.exercises), assignment.points
    notebooks = count(len(assignment.students), "notebook") if assignment.students else "notebook"
    click.echo(f"{assignment.title}: {count(exercises, 'exercise')}, {count(points, 'point')}.")
    click.echo(f"Hand out the {notebooks} in {out / 'student'}.")
    click.echo(f"Keep {out / 'instructor'} safe and private. Grading needs it.")


@click.command()
@click.argument("folder", metavar="DIR", type=EXISTING_FOLDER)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=FOLDER, required=True, help="A new folder, or an earlier run's.")
@click.option("--moodle-worksheet", type=EXISTING_FILE, help="The grading worksheet to fill in.")
@click.option("--canvas-column", help='Its heading in the gradebook, as in "Week 3 (1234)".')
@click.option(
    "--time-limit",
    type=click.FloatRange(0.1, 3600),
    default=10,
    show_default=True,
    help="Seconds of processor time for each answer, and for each statement of a cell.",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(min=512),
    default=2048,
    show_default=True,
    help="Megabytes for each notebook.",
)
@click.option("--jobs", type=click.IntRange(min=1), help="Notebooks at once.  [default: up to 4]")
@click.option("--no-sandbox", is_flag=True, help="Let students' code reach your files and network.")
def grade(
    folder: Path,
    submissions: Path,
    out: Path,
    moodle_worksheet: Path | None,
    canvas_column: str | None,
    time_limit: float,
    memory_limit: int,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade a folder of notebooks, or a zip from Canvas or Moodle.

    DIR is the folder that `assign` wrote. Run the same command again to resume, to add late work,
    or to count the marks that you have put in marks.csv.
    """
    from annlab.grader.grade import grade as grade_class
    from annlab.grader.sandbox import bubblewrap

    report = grade_class(
        folder,
        submissions,
        out,
        limits=bubblewrap.Limits(time_limit, memory_limit),
        sandboxed=not no_sandbox,
        jobs=jobs,
        canvas_column=canvas_column,
        moodle_worksheet=moodle_worksheet,
    )
    scored = [result for result in report.results if result.total is not None]
    reused = f" ({report.reused} unchanged since the last run)" * bool(report.reused)
    lines = [f"Graded {len(scored)} of {count(len(report.results), 'submission')}{reused}."]
    lines += [f"{r.student} {r.status}." for r in report.results if r.total is None]
    lines += report.warnings
    if unmarked := sum(len(result.unmarked) for result in scored):
        lines.append(
            f"The totals leave out {count(unmarked, 'written answer')}. Put your marks in "
            f"{out / 'marks.csv'}, and run this again."
        )
    lines.append(f"The grades are in {out / 'grades.csv'}. Open {out / 'class.html'} to see more.")
    for line in lines:  # A file's name could hold codes that a terminal would obey.
        click.echo("".join(letter if letter.isprintable() else "?" for letter in line))
