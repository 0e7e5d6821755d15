import shutil
from pathlib import Path

import pytest

from tests.grader.classroom import IDS, command


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    """Two sums, two functions and a goal, worth 8 points."""
    folder = tmp_path_factory.mktemp("assigned") / "week-3"
    command("assign", *IDS, "--out", folder)
    return folder


@pytest.fixture(scope="session")
def essay(tmp_path_factory):
    """A function and a written answer, worth a point each."""
    folder = tmp_path_factory.mktemp("assigned") / "essay"
    command("assign", "descent-update", "flat-cost-curve", "--out", folder)
    return folder


@pytest.fixture(scope="session")
def exam(tmp_path_factory):
    """A class (3.5), a network (3), a plot (2), a quiz (4), a sum (1), and a bonus point."""
    place = tmp_path_factory.mktemp("assigned")
    mine = shutil.copytree(Path(__file__).with_name("own_kinds"), place / "mine")
    command("assign", mine, "quiz-4", "7.1", "--bonus", "descent-update", "--out", place / "exam")
    shutil.rmtree(mine)
    return place / "exam"
