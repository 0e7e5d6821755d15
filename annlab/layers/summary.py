"""A table of a network's layers."""

from collections.abc import Iterator

from annlab._support.arrays import Shape
from annlab._support.nesting import held_by
from annlab.layer import Layer, Parameter
from annlab.layers.assembly import output_shape, parameters_of
from annlab.layers.chain import Chain, Residual


def rows_for(layers: list[Layer], example: Shape | None, indent: str = "") -> Iterator[list[str]]:
    """Yield each layer's name, output, shapes and count, followed by those of its inner layers."""
    for layer in layers:
        own = {name: p for name, p in held_by(layer, Parameter) if p.meant_to_learn}
        shapes = ", ".join(f"{k} {p.shape}{'' if p.learned else ' frozen'}" for k, p in own.items())
        inner = list(layer.inner_layers().values())
        count = f"{sum(p.size for p in own.values()):,}" if own or not inner else ""
        output = None if example is None else output_shape(layer, example)
        name = type(layer).__name__ if inner else repr(layer)
        yield [indent + name, "" if output is None else str(output), shapes, count]
        if isinstance(layer, Chain | Residual):
            yield from rows_for(layer.layers, example, f"{indent}  ")
        else:  # Only its author knows what each inner layer is given.
            yield from rows_for(inner, None, f"{indent}  ")
        if isinstance(layer, Residual) and layer.shortcut.layers:
            yield [f"{indent}  shortcut", "", "", ""]
            yield from rows_for(layer.shortcut.layers, example, f"{indent}    ")
        example = output


def summary_of(layers: list[Layer], stack: Shape, example: Shape | None) -> str:
    parameters = [p for p in parameters_of(layers) if p.meant_to_learn]
    total = f"total, in each of {stack[0]} copies" if stack else "total"
    table = [["layer", "output", "shapes", "parameters"], *rows_for(layers, example)]
    table.append([total, "", "", f"{sum(p.size for p in parameters):,}"])
    if frozen := sum(p.size for p in parameters if not p.learned):
        table.append(["of which frozen", "", "", f"{frozen:,}"])
    if example is None:
        table = [[name, *rest] for name, _, *rest in table]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    return "\n".join(
        "  ".join([*map(str.ljust, row[:-1], widths), row[-1].rjust(widths[-1])]).rstrip()
        for row in table
    )
