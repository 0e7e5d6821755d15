"""A table with a model's answers added, as CSV that is safe to open in a spreadsheet."""

from typing import IO

from annlab._support.arrays import Array
from annlab.data.csv_files import write_csv
from annlab.tabular.given_tables import Source
from annlab.tabular.model import TableModel
from annlab.tabular.surprises import Surprises


def write_predictions(
    model: TableModel, source: Source, output: IO[bytes], decimal: str | None
) -> list[str]:
    """Write the rows a part at a time, and return what the user should be told."""
    surprises, notes = Surprises(), []
    for number, (table, x) in enumerate(model.read(source, surprises, decimal)):
        columns = {column.name: column.cells for column in table.columns}
        for name, cells in answers_as_text(model, model.estimates(model.network(x))).items():
            while name in columns:
                name += "_new"
            columns[name] = cells
        rows = [list(columns)] * (number == 0) + [*zip(*columns.values(), strict=True)]
        output.write(write_csv(rows, line_end="\n").encode("utf-8"))
        notes = table.notes
    return notes + surprises.sentences()


def answers_as_text(model: TableModel, estimates: Array) -> dict[str, list[str]]:
    if not model.labels:
        # The network is good for about seven digits of the spread, however large the centre is.
        digits = 7 + len(str(int(abs(model.scale.centre) / (model.scale.spread or 1))))
        return {f"predicted_{model.target}": [f"{answer:.{digits}g}" for answer in estimates]}
    added = {f"predicted_{model.target}": [model.labels[k] for k in estimates.argmax(axis=-1)]}
    for label, shares in zip(model.labels, estimates.T.tolist(), strict=True):
        added[f"probability_{label}"] = [f"{share:.4f}" for share in shares]
    return added
