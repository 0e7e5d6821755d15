"""A trained network together with all that it needs in order to read a raw table."""

import json
import os
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from annlab._support.arrays import Array
from annlab._support.drafts import draft_of, require_folder_of
from annlab._support.versions import damage_means, require_version
from annlab.activations import softmax
from annlab.data.tables import Table
from annlab.network import Network, load
from annlab.tabular.features import Category, Feature, Number
from annlab.tabular.given_tables import Source, as_table

FORMAT, VERSION, ENTRY = "annlab-table-model", 1, "table.json"
KINDS = {"Number": Number, "Category": Category}


def encode(features: list[Feature], table: Table) -> Array:
    parts = [feature.encode(table.column(feature.name)) for feature in features]
    # A wild value is reported by `surprises`. Here it only must not overflow.
    return np.hstack([part.clip(-1e6, 1e6) for part in parts], dtype=np.float32)


@dataclass(repr=False)
class TableModel:
    """An ensemble that predicts the column `target` from the columns that `features` name.

    Its methods take a CSV file's path, a DataFrame, or a dictionary of lists. Columns are found by
    name, in any order, and others are ignored. A classifier has `classes`, which are text.

    >>> from annlab.tabular import train_table
    >>> doubles = {"x": np.linspace(0, 5, 60), "y": np.linspace(0, 10, 60)}
    >>> model = train_table(doubles, "y").model
    >>> model.predict({"x": [1, 4]}).round()
    array([2., 8.])
    """

    network: Network
    features: list[Feature]
    target: str
    classes: list[str] | None
    centre: float = 0  # The network's output for a quantity is (quantity - centre) / spread.
    spread: float = 1

    @property
    def task(self) -> str:
        return "classification" if self.classes else "regression"

    def inputs(self, source: Source) -> Array:
        """Return the numbers that the network is given: (rows, inputs)."""
        return encode(self.features, as_table(source))

    def predict(self, source: Source) -> Array:
        """Return a class or a quantity for each row."""
        return self.answers(self.network(self.inputs(source)))

    def probabilities(self, source: Source) -> Array:
        """Return the probability of each of `classes` for each row: (rows, classes)."""
        if not self.classes:
            raise ValueError(f"{self.target!r} is a quantity, with no classes. Use predict.")
        return mean_probabilities(self.network(self.inputs(source)))

    def answers(self, outputs: Array) -> Array:
        """Turn the networks' outputs (networks, rows, outputs) into one answer for each row."""
        if self.classes:
            return np.array(self.classes, object)[mean_probabilities(outputs).argmax(axis=-1)]
        return outputs[..., 0].mean(axis=0, dtype=float) * self.spread + self.centre

    def surprises(self, source: Source) -> list[str]:
        """Return a sentence for each column with gaps, new categories or far-flung numbers."""
        table = as_table(source)
        return [note for f in self.features for note in f.surprises(table.column(f.name))]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one file. It replaces an earlier model, but no other kind of file."""
        path = Path(path)
        require_room(path)
        header = {
            "format": FORMAT,
            "version": VERSION,
            "features": [{"kind": type(f).__name__, **asdict(f)} for f in self.features],
            **{name: getattr(self, name) for name in ("target", "classes", "centre", "spread")},
        }
        with draft_of(path) as draft:
            self.network.save(draft)
            with zipfile.ZipFile(draft, "a") as archive:
                archive.writestr(ENTRY, json.dumps(header, indent=1))

    def __repr__(self) -> str:
        return f"TableModel({self.target!r} from {[feature.name for feature in self.features]})"


def mean_probabilities(logits: Array) -> Array:
    return softmax(logits.astype(float)).mean(axis=0)


def require_room(path: Path) -> None:
    require_folder_of(path)
    if path.exists() and not (zipfile.is_zipfile(path) and holds_model(path)):
        raise FileExistsError(f"{path} exists, and is not a table's model. Choose another name.")


def holds_model(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return ENTRY in archive.namelist()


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
        header = json.loads(archive.read(ENTRY))
        if header.pop("format") != FORMAT:
            raise ValueError("The format's name is wrong.")
        require_version(path, header.pop("version"), VERSION)
        features = [KINDS[f.pop("kind")](**f) for f in header.pop("features")]
        return TableModel(load(path), features, **header)
