"""Matching submissions to the roster, by all that their names and numbers say."""

from collections import Counter, defaultdict

from annlab.grader.assignments.roster import Roster, Student, simplified
from annlab.grader.submissions.downloads import ReviewError, Submission


def is_participant(submission: Submission, student: Student) -> bool:
    """A Moodle folder has the participant's name or, with blind marking, the word for one."""
    name = simplified(submission.name)
    identifier, listed = map(simplified, [*student.details, "", ""][:2])
    spellings = student.spellings() | {listed} - {""}
    return any(s in name for s in spellings) or name + submission.moodle == identifier


def teams_in(submissions: list[Submission], roster: Roster) -> dict[str, list[Student]]:
    """Return each team's members, if Moodle named these folders after teams and not people."""
    cells: dict[tuple[int, str], list[Student]] = defaultdict(list)
    for student in roster.students:
        for column, cell in enumerate(student.details):
            cells[column, simplified(cell)].append(student)
    columns = {column for column, _ in cells if column > 1}
    names = [simplified(s.name) for s in submissions if simplified(s.name)]
    votes = Counter(k for k in columns for name in names if (k, name) in cells)
    people = sum(
        is_participant(s, roster.by_moodle[s.moodle])
        for s in submissions
        if s.moodle in roster.by_moodle
    )
    if not votes or max(votes.values()) <= people:
        return {}
    [(best, _)] = votes.most_common(1)
    return {name: members for (column, name), members in cells.items() if column == best}


class Matcher:
    def __init__(self, submissions: list[Submission], roster: Roster, has_worksheet: bool) -> None:
        self.roster, self.has_worksheet = roster, has_worksheet
        self.teams = teams_in(submissions, roster)

    def team_of(self, submission: Submission) -> list[Student]:
        return self.teams.get(simplified(submission.name), [])

    def namesakes(self, submission: Submission) -> list[Student]:
        """Return whoever may have handed this in, going by its name and its number."""
        roster = self.roster
        if team := self.team_of(submission):
            return team
        if self.teams and submission.moodle:
            raise ReviewError(f"the worksheet has no group called {submission.name}")
        if submission.canvas and roster.by_canvas:
            return (
                [roster.by_canvas[submission.canvas]]
                if submission.canvas in roster.by_canvas
                else []
            )
        student = roster.by_moodle.get(submission.moodle)
        if student and is_participant(submission, student):
            return [student]
        if student and self.has_worksheet:
            raise ReviewError(
                f"the worksheet's participant {submission.moodle} is {student.name}. "
                "Check that it is the worksheet of this assignment"
            )
        return [] if self.has_own_identity(submission) else roster.find_within(submission.name)

    def has_own_identity(self, submission: Submission) -> bool:
        """Say whether the site's word on it is final, whatever name it has or id it holds."""
        return bool(
            submission.is_anonymous
            or (submission.canvas and self.roster.by_canvas)
            or (submission.moodle and self.has_worksheet)
        )

    def authors(self, submission: Submission, claimed: list[Student]) -> list[Student]:
        """`claimed` is whoever the notebook says that it belongs to."""
        named = self.namesakes(submission)
        if self.team_of(submission) or (not named and self.has_own_identity(submission)):
            return named
        found = [s for s in named if s in claimed] or named or claimed
        if len(found) > 1:
            names = " or ".join(" ".join([s.name, *s.ids[:1]]) for s in found[:3])
            raise ReviewError(f"it could be from {names}. Put the student's id in its name")
        return found
