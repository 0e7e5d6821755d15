"""Noticing an overflow in the browser, where WebAssembly gives `np.errstate` no flags to read.

The code is rewritten so that its arithmetic, and each NumPy function that it names, is watched.
"""

import ast
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

GROWING = ["exp", "exp2", "expm1", "power", "float_power", "cosh", "sinh", "square", "multiply"]
OPERATORS = {ast.Pow: "pow", ast.Mult: "mul"}


def checked(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    def call(*inputs: Any, **options: Any) -> Any:
        is_watched = np.geterr()["over"] == "raise" and all(map(is_finite, inputs))
        result = function(*inputs, **options)
        is_float = isinstance(result, np.ndarray | np.generic) and result.dtype.kind == "f"
        if is_watched and is_float and np.any(np.isinf(result) & options.get("where", True)):
            raise FloatingPointError(f"overflow encountered in {name}")
        return result

    return call


def is_finite(value: Any) -> bool:
    array = np.asarray(value)
    return array.dtype.kind in "biuf" and bool(np.isfinite(array).all())


def seen(value: Any) -> Any:
    grows = isinstance(value, np.ufunc) and value.__name__ in GROWING
    return checked(value, value.__name__) if grows else value


class Watching(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        if isinstance(node, ast.Attribute) and node.attr in ("reduce", "outer", "accumulate", "at"):
            return node  # These need the function itself.
        self.generic_visit(node)
        return calling("seen", node) if isinstance(node.ctx, ast.Load) else node

    visit_Attribute = visit_Name

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        return ast.copy_location(calling(name, node.left, node.right), node) if name else node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = list(map(self.visit, node.body))  # A pattern may hold no call.
        return node


def calling(name: str, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(f"_annlab_{name}", ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(call, arguments[0]))


def watched(program: ast.Module, names: dict[str, Any]) -> ast.Module:
    """Return the program to run with these names. Outside the browser, NumPy does the watching."""
    if sys.platform != "emscripten":
        return program
    names["_annlab_seen"] = seen
    names["_annlab_pow"] = checked(operator.pow, "power")
    names["_annlab_mul"] = checked(operator.mul, "multiply")
    return Watching().visit(program)
