"""The files that come with an exercise: data, helper modules and images."""

import base64
import mimetypes
import re
from collections.abc import Iterable
from pathlib import PurePath

from annlab.course.exercise import Exercise

IMAGE = re.compile(r"(!\[[^\]]*\]\()(?![a-z]+:)([^)\s]+)")
MOST_BYTES = 20 * 2**20  # They travel inside the notebook.


def read_files(exercise: Exercise, names: Iterable[str]) -> dict[str, bytes]:
    if isinstance(names, str):
        raise ValueError(f"In {exercise.path}, the files must be a list: [{names!r}].")
    files = {}
    for name in names:
        path = exercise.path.parent / name
        if PurePath(name).anchor or ".." in PurePath(name).parts or not path.is_file():
            raise ValueError(
                f"{exercise.path} names {name}, which is not a file in its folder. Put it there."
            )
        files[PurePath(name).as_posix()] = path.read_bytes()
    return files


def gathered(exercises: Iterable[Exercise], everything: bool = False) -> dict[str, bytes]:
    """Return the students' files by name, or with `everything` the check's and the images too."""
    files: dict[str, bytes] = {}
    for exercise in exercises:
        found = read_files(exercise, exercise.files)
        if everything:
            images = [
                name for _, name in IMAGE.findall(" ".join([exercise.statement, *exercise.hints]))
            ]
            found |= read_files(exercise, exercise.private_files) | read_files(exercise, images)
        for name, content in found.items():
            if files.setdefault(name, content) != content:
                raise ValueError(f"Two exercises bring different files called {name}. Rename one.")
    if not everything and sum(map(len, files.values())) > MOST_BYTES:
        raise ValueError(
            f"The students' files come to over {MOST_BYTES // 2**20} MB, which is too much for a "
            "notebook to carry. Use fewer rows, or a compressed .npz."
        )
    return files


def as_text(files: dict[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(content).decode() for name, content in files.items()}


def with_images(exercise: Exercise, markdown: str) -> str:
    """Put each image into the text itself, which Colab shows too."""

    def inline(match: re.Match[str]) -> str:
        [content] = as_text(read_files(exercise, [match[2]])).values()
        return f"{match[1]}data:{mimetypes.guess_type(match[2])[0]};base64,{content}"

    return IMAGE.sub(inline, markdown)
