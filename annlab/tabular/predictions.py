"""A table with a model's answers added, as CSV that is safe to open in a spreadsheet."""

from annlab.data.csv_files import write_csv
from annlab.data.tables import Table
from annlab.tabular.model import TableModel


def predictions_csv(model: TableModel, table: Table) -> str:
    answers = model.predict(table)
    if model.classes:
        added = {f"predicted_{model.target}": answers.tolist()}
        for name, shares in zip(model.classes, model.probabilities(table).T, strict=True):
            added[f"probability_{name}"] = [f"{share:.4f}" for share in shares]
    else:
        # The network is good for about seven digits of the spread, however large the centre is.
        digits = 7 + len(str(int(abs(model.centre) / (model.spread or 1))))
        added = {f"predicted_{model.target}": [f"{answer:.{digits}g}" for answer in answers]}
    columns = {column.name: column.cells for column in table.columns}
    for name, cells in added.items():
        while name in columns:
            name += "_new"
        columns[name] = cells
    return write_csv([columns.keys(), *zip(*columns.values(), strict=True)], line_end="\n")
