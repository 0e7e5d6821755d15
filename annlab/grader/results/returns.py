"""Everyone's feedback in one zip, as Canvas and Moodle take it back."""

import json
import re
from pathlib import Path, PurePosixPath

from annlab._support.ipynb import as_literal
from annlab._support.packing import Files
from annlab.data.csv_files import decode
from annlab.grader.results.feedback import feedback_lines
from annlab.grader.results.gradebooks import participants
from annlab.grader.results.record import Record
from annlab.grader.results.result import Result
from annlab.grader.submissions.downloads import is_notebook


def for_canvas(record: Record, results: list[Result]) -> Files:
    """Canvas shows an upload under the student's own name for the file, so it is that file."""
    files = {}
    for result in results:
        submission, path = result.submission, PurePosixPath(result.path)
        prefix = path.name[: submission.prefixes.get(result.path, 0)]
        attachment = re.search(rf"_{submission.canvas}_(\d+)_$", prefix)
        if attachment and result.total is not None:
            # It takes the first two whole numbers in the name, and a team's name may hold one.
            owner = re.sub(r"^(?=\d*$)", "group", submission.name.replace("_", ""))
            name = f"{owner}_{submission.canvas}_{attachment[1]}_{submission.own_name(path)}"
            annotate = notebook_with if is_notebook(path) else script_with
            files[name] = annotate(submission.read(path), feedback_lines(record, result))
    return files


def notebook_with(content: bytes, lines: list[str]) -> bytes:
    notebook, text = (
        json.loads(content),
        "\n\n".join(["# Feedback", *map(as_literal, lines), "---"]),
    )
    cell = {"cell_type": "markdown", "metadata": {}, "source": text}
    has_ids = any("id" in other for other in notebook["cells"])
    notebook["cells"].insert(0, cell | {"id": "annlab-feedback"} if has_ids else cell)
    return json.dumps(notebook).encode()


def script_with(content: bytes, lines: list[str]) -> bytes:
    comments = "".join(f"# {' '.join(line.split())}\n" for line in lines)
    return f"{comments}\n{decode(content)[0]}".encode(errors="replace")


def for_moodle(results: list[Result], pages: dict[str, Path]) -> Files:
    """Moodle goes by the number after the first underscore, which must be a participant's."""
    return {
        f"Participant_{number}_assignsubmission_file/feedback.html": pages[r.student].read_bytes()
        for r in results
        if r.total is not None
        for number in participants(r)
    }
