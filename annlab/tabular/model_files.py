"""The entry that makes a saved network a table's model, in each of its versions."""

import zipfile
from pathlib import Path
from typing import Any

from annlab._support.drafts import require_folder_of
from annlab._support.versions import require_version
from annlab.data.columns import Notation
from annlab.tabular.features import Category, Date, Number, Words
from annlab.tabular.scales import Scale

FORMAT, VERSION, ENTRY = "annlab-table-model", 2, "table.json"
HEADER = {"format": FORMAT, "version": VERSION}
KINDS = {kind.__name__: kind for kind in (Number, Category, Date, Words)}
PARTS = {"scale": Scale, "notation": Notation, "trend": Number}


def read_facts(header: dict[str, Any], path: object) -> dict[str, Any]:
    if header.pop("format") != FORMAT:
        raise ValueError("The format's name is wrong.")
    require_version(path, version := header.pop("version"), VERSION)
    if version == 1:
        header["labels"] = header["classes"]
        for facts in [header, *(f for f in header["features"] if f["kind"] == "Number")]:
            facts["scale"] = {"centre": facts.pop("centre"), "spread": facts.pop("spread")}
    header["features"] = [KINDS[f.pop("kind")](**with_parts(f)) for f in header["features"]]
    return with_parts(header)


def with_parts(facts: dict[str, Any]) -> dict[str, Any]:
    return facts | {key: PARTS[key](**with_parts(facts[key])) for key in PARTS if key in facts}


def require_room(path: Path) -> None:
    require_folder_of(path)
    if path.exists() and not (path.is_file() and zipfile.is_zipfile(path) and holds_model(path)):
        raise FileExistsError(f"{path} exists, and is not a table's model. Choose another name.")


def holds_model(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return ENTRY in archive.namelist()
