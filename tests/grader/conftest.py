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
