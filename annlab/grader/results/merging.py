"""Adding a run's submissions to those of earlier runs, so that nobody drops out."""

from collections import Counter
from dataclasses import replace

from annlab.grader.results.result import Result


def authors_of(result: Result) -> str:
    return repr(result.authors) if result.authors else ""


def withdrawn(earlier: list[Result], new: dict[str, Result]) -> set[str]:
    """Return those whose files were renamed, or taken away to settle a review."""
    source = next(iter(new.values())).source
    batch = [result for result in earlier if result.source == source]
    gone = [result for result in batch if result.student not in new]
    if len(gone) == len(batch) > 1:
        return set()  # The same folder or zip now holds another batch.
    known, copies = {r.student for r in earlier}, Counter(r.contents for r in gone)
    arrived = {result.contents for student, result in new.items() if student not in known}
    return {
        r.student for r in gone if r.review or (r.contents in arrived and copies[r.contents] == 1)
    }


def merged(earlier: list[Result], arrivals: list[Result], notes: list[str]) -> list[Result]:
    by_student = {result.student: result for result in earlier}
    for result in arrivals:
        old, submission = by_student.get(result.student), result.submission
        is_another = old and old.typed and result.typed not in ("", old.typed)
        if old and is_another and old.source != result.source and result.student == submission.name:
            submission.name += f" ({result.typed})"  # Two students gave their files one name.
    new = {result.student: result for result in arrivals}
    for student in withdrawn(earlier, new):
        del by_student[student]
    by_authors = {authors_of(r): r for student, r in by_student.items() if student not in new}
    for result in arrivals:
        old = by_student.get(result.student)
        if not old and result.authors and (old := by_authors.pop(authors_of(result), None)):
            # The marks so far, and the course site's numbers, belong to the earlier name.
            numbers = old.submission
            result.submission = replace(
                result.submission, name=numbers.name, canvas=numbers.canvas, moodle=numbers.moodle
            )
        by_student[result.student] = newer(old, result, notes) if old else result
    return sorted(by_student.values(), key=lambda result: result.student)


def newer(old: Result, new: Result, notes: list[str]) -> Result:
    if new.contents in old.replaces and new.source != old.source:
        notes.append(f"Kept the later work of {old.student}, from {old.source}.")
        return old
    new.replaces = old.replaces
    if new.contents == old.contents:
        new.submission.late |= old.submission.late
        new.submission.days_late = old.submission.days_late  # It is no later than it was.
    elif not old.is_carried:
        new.replaces = [*old.replaces, old.contents]
        if not old.review:
            notes.append(f"The work of {new.student} has changed, and replaces what came before.")
    return new
