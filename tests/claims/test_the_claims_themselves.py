"""A check on literals and NumPy alone cannot fail, whatever becomes of the book or the package."""

import ast
import builtins
from pathlib import Path

import pytest

ARITHMETIC = {"np", "math", "approx", "seed", *dir(builtins)}


def names_in(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def idle_asserts(test):
    """Return the lines of the asserts that nothing from outside the test can reach.

    In doubt, a name counts as reached: `net.step(x)` may change `x`.
    """
    nodes = list(ast.walk(test))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    reached = (names_in(test) - own - ARITHMETIC) | ({a.arg for a in test.args.args} - {"seed"})
    flows = []
    for node in nodes:
        match node:
            case ast.Assign(targets=targets, value=source):
                flows += [(source, target) for target in targets]
            case ast.For(target=target, iter=source) | ast.AugAssign(target=target, value=source):
                flows.append((source, target))
            case ast.Expr() | ast.withitem() | ast.NamedExpr() | ast.AnnAssign():
                flows.append((node, node))
    for _ in flows:
        for source, target in flows:
            if names_in(source) & reached:
                reached |= names_in(target) - ARITHMETIC
    return [n.lineno for n in nodes if isinstance(n, ast.Assert) and not names_in(n.test) & reached]


def idle_lines(source):
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return [line for function in functions for line in idle_asserts(function)]


def test_every_assert_rests_on_the_book_or_the_package():
    idle = [
        f"{path.name}:{line}"
        for path in sorted(Path(__file__).parent.glob("test_*.py"))
        for line in idle_lines(path.read_text(encoding="utf-8"))
    ]
    assert not idle, "Work these out with the package, and check the page with prose.says."


@pytest.mark.parametrize(
    ("body", "idle"),
    [
        ("assert math.comb(10, 2) == 45", True),
        ("x = np.array([4, 8]); ann.relu(1); assert x.var() == approx(4)", True),
        ("rng = np.random.default_rng(seed); assert rng.normal(size=99).std() < 2", True),
        ("assert ann.relu(-1) == 0", False),
        ("x = chapter.x; y = 2 * x; assert y.sum() == 4", False),
        ("x = np.ones(2); ann.SGD(1).step(x, x); assert not x.any()", False),
    ],
)
def test_the_guard_tells_the_two_kinds_apart(body, idle):
    assert bool(idle_lines(f"def test(chapter, seed): {body}")) == idle
