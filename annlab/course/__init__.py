"""Exercises and quizzes. The files under book/exercises are written with the names here."""

from annlab.course.catalog import earlier
from annlab.course.coding import FindBug, Goal, WriteClass, WriteFunction
from annlab.course.exercise import Part
from annlab.course.written import ByHand, Explain, WorkOut

__all__ = [
    "ByHand", "Explain", "FindBug", "Goal", "Part", "WorkOut", "WriteClass", "WriteFunction",
    "earlier",
]  # fmt: skip
