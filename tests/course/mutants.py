"""Small changes to a function, of the kinds that people make by mistake."""

import ast
import copy

from annlab.course.coding import source_of

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq],
}  # fmt: skip
METHODS = {"mean": "sum", "sum": "mean", "max": "min", "min": "max", "all": "any", "std": "var"}


def changes(node, parameters):
    """Yield what might stand in a node's place: a sign, an axis, a constant, a term or a name."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            yield from (left, right)
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], value)
            yield from (ast.AugAssign(target, o(), value) for o in OPERATORS.get(type(op), []))
        case ast.Compare(left, [op], right):
            yield from (ast.Compare(left, [o()], right) for o in OPERATORS.get(type(op), []))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Constant(float(value)):
            yield from (ast.Constant(other) for other in (10 * value or 1.0, 0.0))
        case ast.Call(ast.Attribute(array, "copy")):
            yield array
        case ast.Call(function, arguments, keywords):
            for dropped in keywords:
                if dropped.arg != "strict":
                    yield ast.Call(function, arguments, [k for k in keywords if k is not dropped])
            yield from arguments[:1]
        case ast.Attribute(array, "T"):
            yield array
        case ast.Attribute(array, name) if name in METHODS:
            yield ast.Attribute(array, METHODS[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in parameters:
            yield from (ast.Name(other, ast.Load()) for other in parameters if other != name)


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(function):
    """Yield each changed line, with the function that has it."""
    tree = ast.parse(source_of(function, "mutant"))
    parameters = [argument.arg for argument in tree.body[0].args.args]
    lines = ast.unparse(tree).splitlines()
    for place, node in enumerate(ast.walk(tree)):
        for change in changes(node, parameters):
            changed = copy.deepcopy(tree)
            Swap(list(ast.walk(changed))[place], change).visit(changed)
            source, names = (
                ast.unparse(ast.fix_missing_locations(changed)),
                {**function.__globals__},
            )
            exec(source, names)
            for line in [new for new in source.splitlines() if new not in lines][:1]:
                yield line.strip(), names["mutant"]
