import re

import pytest

from annlab._support.locations import BOOK, ROOT
from annlab.grader.assign import assign, choose

GUIDE = (BOOK / "instructors.md").read_text(encoding="utf-8")
WEEKS = re.findall(r"^\| (\d+) \| (.+?) \| .+? \| `(.+)` \|$", GUIDE, re.MULTILINE)


def chapters(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_the_plans_have_their_weeks_and_the_longer_covers_the_book():
    assert [int(week) for week, _, _ in WEEKS] == [*range(1, 13), *range(1, 5)]
    assert [n for _, read, _ in WEEKS[:12] for n in chapters(read)] == list(range(1, 20))


@pytest.mark.parametrize(("read", "problems"), [week[1:] for week in WEEKS])
def test_each_problem_set_can_be_assigned_and_draws_on_that_weeks_chapters(read, problems):
    paths = choose(problems.split()).values()
    assert {int(path.parent.name) for path in paths} <= set(chapters(read))


def test_the_manuals_exercise_can_be_assigned_and_names_its_mistake(tmp_path):
    manual = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    [source] = re.findall(r"```python\n(.*?)```", manual.partition("## An exercise")[2], re.DOTALL)
    (tmp_path / "mean-miss.py").write_text(source, encoding="utf-8")
    [exercise] = assign([str(tmp_path)], tmp_path / "exam").exercises
    assert exercise.check(lambda y_hat, y: abs(y - y_hat).sum() / len(y))
    assert "cancel" in exercise.check(lambda y_hat, y: (y_hat - y).mean()).diagnosis
