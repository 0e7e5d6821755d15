"""Finding answers that are unusually alike. They are shown to a person, and change no mark."""

import ast
import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from annlab.course.coding import CodeExercise, source_of
from annlab.course.exercise import Exercise
from annlab.course.written import ByHand, Explain, WorkOut
from annlab.grader.assignments.assignment import Assignment
from annlab.grader.assignments.handout import is_from_the_book
from annlab.grader.assignments.sections import answer_code
from annlab.grader.results.record import Likeness
from annlab.grader.results.result import Result
from annlab.grader.results.scores import IMAGE, WRONG_NUMBER

RUN = 6  # Answers are compared by their runs of this many words, or nodes of the syntax tree.
ENOUGH_WORDS, ENOUGH_NODES = 20, 40  # Fewer runs than this can be alike by chance.
MOSTLY = 0.8
Runs = frozenset[tuple[str, ...]]


def nodes(tree: ast.AST, keep_names: bool) -> Iterator[str]:
    match tree:
        case ast.Expr(value=ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.expr_context():
            return
        case ast.Name(id=name) | ast.arg(arg=name):
            yield name if keep_names else "name"
        case ast.Attribute(attr=name):
            yield name
        case ast.Constant(value=value):
            yield "text" if isinstance(value, str) else str(value)[:20]
        case _:
            yield type(tree).__name__
    for child in ast.iter_child_nodes(tree):
        yield from nodes(child, keep_names)


@lru_cache(maxsize=2048)
def runs_in(text: str, is_code: bool, keep_names: bool = False) -> Runs:
    try:
        code = re.sub(r"(?m)^\s*[%!`].*", "", text) if is_code else ""
        tokens = (
            [*nodes(ast.parse(code), keep_names)] if is_code else re.findall(r"\w+", text.lower())
        )
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return frozenset()
    return frozenset(tuple(tokens[i : i + RUN]) for i in range(len(tokens) - RUN + 1))


def groups_among(answers: dict[str, Runs], enough: int) -> list[list[str]]:
    """Return the groups that share much which is rare. What many write is a natural form."""
    holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for student, runs in answers.items():
        for run in runs:
            holders[run].append(student)
    rare = [group for group in holders.values() if len(group) <= min(max(5, len(answers) / 12), 20)]
    sizes = Counter(student for group in rare for student in group)
    shared = Counter(pair for group in rare for pair in combinations(group, 2))
    groups: dict[str, set[str]] = {}
    for (a, b), count in shared.items():
        if count >= max(enough, MOSTLY * min(sizes[a], sizes[b])):
            joined = groups.get(a, {a}) | groups.get(b, {b})
            groups |= dict.fromkeys(joined, joined)
    return sorted(map(sorted, set(map(frozenset, groups.values()))))


def alike(assignment: Assignment, exercise: Exercise, results: list[Result]) -> Iterator[Likeness]:
    is_code = isinstance(exercise, CodeExercise | ByHand)
    enough, id = ENOUGH_NODES if is_code else ENOUGH_WORDS, exercise.id
    texts = {r.student: IMAGE.sub("", r.scores[id].written or r.scores[id].code) for r in results}
    if isinstance(exercise, ByHand):
        texts = {
            s: "\n".join(re.findall(r"(?s)````python\n(.*?)````", t)) for s, t in texts.items()
        }
    given = (
        answer_code(assignment, exercise)
        if is_code
        else " ".join([exercise.statement, *exercise.hints])
    )
    solution = getattr(exercise, "model_answer", "")
    if isinstance(exercise, CodeExercise):
        solution = source_of(exercise.solution, exercise.name)
    natural = runs_in(given, is_code) | runs_in(solution, is_code)
    for group in groups_among({s: runs_in(t, is_code) - natural for s, t in texts.items()}, enough):
        yield Likeness(id, group, f"They are alike{', apart from names' * is_code}.")
    telling = runs_in(solution, is_code, True) - runs_in(given, is_code, True)
    if len(telling) >= enough and is_from_the_book(assignment, exercise):
        least = len(telling) * (1 if is_code else MOSTLY)
        if same := [
            s for s, t in texts.items() if len(telling & runs_in(t, is_code, True)) >= least
        ]:
            reason = "This is the book's solution, word for word."
            yield Likeness(
                id, same, reason, inspect.cleandoc(solution) if not is_code else solution
            )


def borrowed_numbers(sums: list[WorkOut], results: list[Result]) -> Iterator[Likeness]:
    """Find wrong numbers that are another student's right ones, with too many digits for chance."""
    found: dict[tuple[str, str], list[tuple[str, float]]] = defaultdict(list)
    for id in (exercise.id for exercise in sums):
        owners: dict[float | None, list[str]] = defaultdict(list)
        for result in results:
            if result.scores[id].points:
                owners[result.scores[id].number].append(result.student)
        for result in results:
            score = result.scores[id]
            others = owners.get(score.number, [])
            if (
                score.mistake == WRONG_NUMBER
                and score.number
                and len(others) <= max(3, len(results) / 50)
            ):
                for other in others:
                    found[result.student, other].append((id, score.number))
    for (student, other), matches in found.items():
        digits = sum(len(re.sub(r"\D", "", f"{number:.12g}").strip("0")) for _, number in matches)
        if digits >= 4:
            for id, _ in matches:
                yield Likeness(id, [student, other], "The first has the second's number.")


def likenesses(assignment: Assignment, results: list[Result]) -> list[Likeness]:
    results, by_id = [result for result in results if not result.review], defaultdict(list)
    for result in results:
        by_id[result.typed].append(result.student)
    found = [
        Likeness("", same, "They typed the same id.")
        for id, same in by_id.items()
        if id and same[1:]
    ]
    for exercise in assignment.exercises:
        if isinstance(exercise, CodeExercise | Explain):
            found += alike(assignment, exercise, results)
    return found + list(borrowed_numbers(assignment.sums, results))
