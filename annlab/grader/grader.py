"""Deciding whose each submission is, and scoring those that have changed."""

import contextlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from annlab._support.locations import PACKAGE
from annlab.grader.assignments.assignment import EVERYONE, Assignment
from annlab.grader.files import digest, read_json, write_json
from annlab.grader.results.result import Result
from annlab.grader.results.scores import Score, score_work
from annlab.grader.sandbox.answers import Plan
from annlab.grader.sandbox.bubblewrap import Sandbox
from annlab.grader.sandbox.judge import Judge
from annlab.grader.submissions.downloads import ReviewError
from annlab.grader.submissions.identity import Matcher
from annlab.grader.submissions.work import Work, read_work


class Grader:
    """Scores submissions, and stores each score under a digest of all that it depends on."""

    def __init__(
        self, assignment: Assignment, matcher: Matcher, sandbox: Sandbox, store: Path
    ) -> None:
        self.assignment, self.matcher, self.sandbox, self.store = (
            assignment,
            matcher,
            sandbox,
            store,
        )
        self.plan, self.judge = Plan(assignment), Judge(assignment, sandbox.limits)
        settings = repr([sandbox.limits, bool(sandbox.prefix), assignment.seeds])
        code = [path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))]
        self.key = digest(
            settings, *assignment.exercise_files(assignment.exercises).values(), *code
        )
        self.reused: list[str] = []

    def identify(self, result: Result) -> Work | None:
        """Fill in who it is from, and return the work unless it needs review."""
        submission, matcher = result.submission, self.matcher
        result.authors, result.remarks = [], []
        try:
            named = matcher.namesakes(submission)
            result.is_named = bool(named)
            result.authors = named if len(named) == 1 or matcher.team_of(submission) else []
            if result.is_carried:
                return None
            result.review, result.copy_for, result.path = "", None, ""
            work = read_work(self.assignment, submission, matcher.roster, named)
            result.typed, result.path = work.typed, work.path
            result.copy_for = None if work.version == EVERYONE else work.version
            result.authors = matcher.authors(submission, work.claimed)
        except ReviewError as error:
            if not result.is_carried:
                self.withhold(result, str(error))
            return None
        if matcher.roster.students and not result.authors and not submission.is_anonymous:
            result.remarks.append("not on the roster")
        return work

    def grade(self, result: Result) -> None:
        if work := self.identify(result):
            try:
                result.scores = self.scores(result, work)
            except ReviewError as error:
                return self.withhold(result, str(error))
            sums = [result.scores[exercise.id] for exercise in self.assignment.sums]
            has_no_id = self.assignment.personal and not (work.typed or result.copy_for)
            if has_no_id and any(s.number is not None and not s.points for s in sums):
                result.remarks.append("no id was typed, so check its numbers")

    def withhold(self, result: Result, reason: str) -> None:
        result.review, result.scores = reason, {id: Score(None) for id in self.assignment.paths}

    def scores(self, result: Result, work: Work) -> dict[str, Score]:
        others = [part for pair in work.companions.items() for part in pair]
        path = self.store / f"{digest(self.key, result.student, repr(work), *others)[:32]}.json"
        with contextlib.suppress(FileNotFoundError, ValueError):
            scores = {id: Score(**score) for id, score in read_json(path)["scores"].items()}
            self.reused.append(result.student)
            return scores
        scores = score_work(self.plan, work, self.sandbox, self.judge)
        if not self.sandbox.closed:  # Otherwise the interruption may have passed for a crash.
            write_json(path, {"scores": {id: asdict(score) for id, score in scores.items()}})
        return scores

    def grade_all(self, results: list[Result], jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            try:
                graded = pool.map(self.grade, results)
                list(tqdm(graded, "Grading", len(results), unit=" notebooks", disable=None))
            finally:
                self.sandbox.close()
                self.judge.close()
                pool.shutdown(cancel_futures=True)
        # Where one student seems to have handed in twice, a file's name outweighs what is in it.
        claims = Counter((repr(a), r.is_named) for r in results if not r.review for a in r.authors)
        for result in results:
            for author in result.authors if not result.review else []:
                rivals = claims[repr(author), True] + claims[repr(author), False] * (
                    not result.is_named
                )
                if rivals > 1:
                    self.withhold(
                        result, f"more than one submission seems to be from {author.name}"
                    )
