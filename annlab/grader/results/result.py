"""What is known about one submission once it has been graded."""

from dataclasses import dataclass, field

from annlab.grader.assignments.roster import Student
from annlab.grader.results.scores import Score
from annlab.grader.submissions.downloads import Submission

ABSENT = "nothing handed in"


@dataclass
class Result:
    submission: Submission
    scores: dict[str, Score] = field(default_factory=dict)  # With no points, if it needs review.
    review: str = ""
    remarks: list[str] = field(default_factory=list)
    authors: list[Student] = field(default_factory=list)  # Its students on the roster, if certain.
    is_named: bool = False  # Does its file's name say so, and not only the id inside it?
    copy_for: Student | None = None
    typed: str = ""
    # Where it came from: the folder or zip, each file's digest, and which file is the work.
    source: str = ""
    kept: dict[str, str] = field(default_factory=dict)
    path: str = ""
    replaces: list[str] = field(default_factory=list)  # The contents of earlier submissions.
    is_carried: bool = False  # Results in format 1 kept its scores, and not its files.
    days_by_worksheet: float | None = None
    # These come from marks.csv and the late policy.
    comments: dict[str, str] = field(default_factory=dict)
    adjustment: float = 0
    extension: float = 0
    late_share: float | None = 0  # What lateness costs. None if the days are not known.

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def name(self) -> str:
        """The roster's spelling where there is one, as a file's name may be `lastfirst`."""
        return (self.authors[0] if len(self.authors) == 1 else self.submission).name

    @property
    def contents(self) -> str:
        return " ".join(sorted(self.kept.values()))

    @property
    def unmarked(self) -> list[str]:
        ids = [id for id, score in self.scores.items() if score.points is None]
        return ids + ["days late"] * (self.late_share is None)

    @property
    def earned(self) -> float:
        return sum(score.points or 0 for score in self.scores.values())

    @property
    def penalty(self) -> float:
        return round(self.earned * (self.late_share or 0), 2)

    @property
    def total(self) -> float | None:
        if self.review and any(score.points is None for score in self.scores.values()):
            return None
        return max(self.earned - self.penalty + self.adjustment, 0)

    @property
    def lateness(self) -> str:
        days = self.submission.days_late
        if not (self.submission.late or days):
            return ""
        late = f"{days:g} day{'s' * (days != 1)} late" if days else "late"
        return late + ", with an extension" * bool(self.extension)

    @property
    def status(self) -> str:
        if self.total is None:
            state = ABSENT if self.review == ABSENT else f"needs review: {self.review}"
        elif self.unmarked:
            state = f"to mark by hand: {', '.join(self.unmarked)}"
        else:
            state = "marked by hand" if self.review else "graded"
        return "; ".join(filter(None, [state, self.lateness, *self.remarks]))
