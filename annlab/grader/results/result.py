"""What is known about one submission once it has been graded."""

from dataclasses import dataclass, field

from annlab.grader.assignments.roster import Student
from annlab.grader.results.scores import Score
from annlab.grader.submissions.downloads import Submission


@dataclass
class Result:
    submission: Submission
    scores: dict[str, Score]  # By exercise. They have no points if it needs review.
    version: Student | None = None
    review: str = ""
    remarks: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # The marker's, by exercise.
    author: Student | None = None  # Its student's entry on the roster, where that is certain.

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def name(self) -> str:
        """The roster's spelling where there is one, as a file's name may be `lastfirst`."""
        return (self.author or self.submission).name

    @property
    def unmarked(self) -> list[str]:
        return [id for id, score in self.scores.items() if score.points is None]

    @property
    def total(self) -> float | None:
        if self.review and self.unmarked:
            return None
        return sum(score.points or 0 for score in self.scores.values())

    @property
    def status(self) -> str:
        if self.total is None:
            state = f"needs review: {self.review}"
        elif self.unmarked:
            state = f"to mark by hand: {', '.join(self.unmarked)}"
        else:
            state = "marked by hand" if self.review else "graded"
        return "; ".join([state, *["late"] * self.submission.late, *self.remarks])
