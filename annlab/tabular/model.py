"""A trained network together with all that it needs in order to read a raw table."""

import json
import os
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from annlab._support.arrays import Array
from annlab._support.drafts import draft_of
from annlab._support.versions import damage_means
from annlab.activations import softmax
from annlab.data.tables import Table
from annlab.network import Network, load
from annlab.tabular import model_files
from annlab.tabular.features import Feature
from annlab.tabular.given_tables import Source, in_parts
from annlab.tabular.scales import Scale, within
from annlab.tabular.surprises import Surprises

INPUTS_AT_A_TIME = 2_000_000


def encode(features: list[Feature], table: Table, surprises: Surprises) -> Array:
    x = np.empty((len(table), sum(feature.width for feature in features)), np.float32)
    start = 0
    for feature in features:
        x[:, start : start + feature.width] = feature.encode(table.column(feature.name), surprises)
        start += feature.width
    return x


@dataclass(repr=False)
class TableModel:
    """An ensemble that predicts the column `target` from the columns that `features` name.

    Its methods take a file's path, a DataFrame, or a dictionary of lists. Columns are found by
    name, in any order, and others are ignored. A classifier has `classes`, in the target's own
    type, and `labels`, which are the same as they were typed.

    >>> from annlab.tabular import train_table
    >>> doubles = {"x": np.linspace(0, 5, 60), "y": np.linspace(0, 10, 60)}
    >>> model = train_table(doubles, "y").model
    >>> model.predict({"x": [1, 4]}).round()
    array([2., 8.])
    """

    network: Network
    features: list[Feature]
    target: str
    classes: list[Any] | None = None
    labels: list[str] | None = None
    scale: Scale = field(default_factory=Scale)  # From a quantity to the network's output.
    factor: float = 1  # The mean of a long tail is above what the mean logarithm gives.
    least: float | None = None
    most: float | None = None
    numbered: list[str] | None = None  # All the columns, if they had no header.

    @property
    def task(self) -> str:
        return "classification" if self.classes else "regression"

    def predict(self, source: Source, *, decimal: str | None = None) -> Array:
        """Return a class or a quantity for each row, and warn of any `surprises`."""
        return self.answers(self.estimates_for(source, decimal))

    def probabilities(self, source: Source, *, decimal: str | None = None) -> Array:
        """Return the probability of each of `classes` for each row: (rows, classes)."""
        if not self.classes:
            raise ValueError(f"{self.target!r} is a quantity, with no classes. Use predict.")
        return self.estimates_for(source, decimal)

    def inputs(self, source: Source) -> Array:
        """Return the numbers that the network is given: (rows, inputs)."""
        return np.concatenate([x for _, x in self.read(source, Surprises())])

    def surprises(self, source: Source) -> list[str]:
        """Return a sentence for each column with gaps, new categories or far-flung numbers."""
        found = Surprises()
        for _ in self.read(source, found):
            pass
        return found.sentences()

    def read(
        self, source: Source, surprises: Surprises, decimal: str | None = None
    ) -> Iterator[tuple[Table, Array]]:
        """Yield the table a part at a time, each with its inputs."""
        cost = sum(feature.width + 10 for feature in self.features)  # A cell's text costs too.
        known = {c.casefold() for f in self.features for c in getattr(f, "categories", [])}
        known |= {label.casefold() for label in self.labels or []}
        rows = max(INPUTS_AT_A_TIME // cost, 500)
        for part in in_parts(source, rows, not self.numbered, decimal, known):
            table = self.with_known_names(part)
            yield table, encode(self.features, table, surprises)

    def with_known_names(self, table: Table) -> Table:
        """Columns with no header are known by their places, and the target may be left out."""
        if table.has_header or not self.numbered:
            return table
        for names in (self.numbered, [name for name in self.numbered if name != self.target]):
            if len(names) == len(table.columns):
                columns = zip(table.columns, names, strict=True)
                return replace(table, columns=[replace(c, name=name) for c, name in columns])
        raise ValueError(
            f"This table has {len(table.columns)} columns. Give the {len(self.numbered)} that the "
            "model was trained on, in the same order, with or without the target."
        )

    def estimates_for(self, source: Source, decimal: str | None) -> Array:
        found = Surprises()
        parts = [self.estimates(self.network(x)) for _, x in self.read(source, found, decimal)]
        if sentences := found.sentences():
            warnings.warn("\n".join(sentences), stacklevel=3)
        return np.concatenate(parts)

    def estimates(self, outputs: Array) -> Array:
        """Turn outputs (networks, rows, outputs) into probabilities or quantities for each row."""
        if self.classes:
            return softmax(outputs.astype(float)).mean(axis=0)
        quantities = self.scale.inverse(outputs[..., 0].mean(axis=0, dtype=float))
        return within(quantities * self.factor, self.least, self.most)

    def answers(self, estimates: Array) -> Array:
        return self.classes_at(estimates.argmax(axis=-1)) if self.classes else estimates

    def classes_at(self, places: Array) -> Array:
        classes = self.classes or []
        return np.array(classes, object if isinstance(classes[0], str) else None)[places]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one file. It replaces an earlier model, but no other kind of file."""
        path = Path(path)
        model_files.require_room(path)
        facts = {name: value for name, value in vars(self).items() if name != "network"}
        facts["features"] = [{"kind": type(f).__name__, **asdict(f)} for f in self.features]
        header = model_files.HEADER | facts | {"scale": asdict(self.scale)}
        with draft_of(path) as draft:
            self.network.save(draft)
            with zipfile.ZipFile(draft, "a") as archive:
                archive.writestr(model_files.ENTRY, json.dumps(header, indent=1))

    def __repr__(self) -> str:
        return f"TableModel({self.target!r} from {[*{f.name: 0 for f in self.features}]})"


def load_table_model(path: str | os.PathLike[str]) -> TableModel:
    """Read a model that `TableModel.save` or `annlab train` wrote. It never unpickles.

    >>> from annlab.tabular import load_table_model, train_table
    >>> train_table({"x": [0, 1] * 10, "y": ["no", "yes"] * 10}, "y").model.save("switch.npz")
    >>> load_table_model("switch.npz").predict({"x": [1, 0]}).tolist()
    ['yes', 'no']
    """
    message = (
        f"{path} is damaged, or is not a model of a table. "
        "Check the name, or make it again with: annlab train FILE --out MODEL."
    )
    with open(path, "rb") as file, damage_means(message), zipfile.ZipFile(file) as archive:
        facts = model_files.read_facts(json.loads(archive.read(model_files.ENTRY)), path)
        return TableModel(load(path), **facts)
