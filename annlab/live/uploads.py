"""A reader's CSV file, as points for the playground."""

import numpy as np

from annlab.data.encoding import LabelEncoder
from annlab.data.numerals import as_text
from annlab.data.scaling import MinMaxScaler
from annlab.data.tables import read_table
from annlab.live.settings import MOST_CLASSES, MOST_POINTS, Settings

MOST_BYTES = 1_000_000


def points_from_csv(data: bytes) -> tuple[Settings, str]:
    """Return the settings that show the file's points, and a note on how it was read."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"That file is over 1 MB. Keep at most {MOST_POINTS:,} rows.")
    table = read_table(data)
    if len(table.columns) != 3 or not all(column.is_numeric for column in table.columns[:2]):
        raise ValueError(
            "The playground needs three columns: two of numbers, then the target. This file has "
            f"{', '.join(table.names[:8])}. For wider tables, use the command annlab train."
        )
    if len(table) > MOST_POINTS:
        raise ValueError(f"That file has {len(table):,} rows. Keep at most {MOST_POINTS:,}.")
    first, second, target = table.columns
    for column in table.columns:
        gaps = np.isnan(column.values) if column.is_numeric else column.values == ""
        if gaps.any():
            line = column.lines[int(gaps.argmax())]
            raise ValueError(
                f"Line {line} has a gap under {column.name}. Fill it, or drop the row."
            )
    x = np.column_stack([first.values, second.values])
    x = 2.6 * MinMaxScaler(x)(x) - 1.3
    encode = LabelEncoder(target.values)
    if len(encode.classes) <= MOST_CLASSES:
        task, y = "classification", encode(target.values)
        names = [as_text(name) if target.is_numeric else name for name in encode.classes]
        reading = f"the classes are {', '.join(names)}, in that order"
    elif target.is_numeric:
        names = []
        task, y = "regression", 2 * MinMaxScaler(target.values)(target.values) - 1
        reading = f"{target.name} is scaled to run from −1 to 1"
    else:
        raise ValueError(
            f"{target.name} has {len(encode.classes)} classes. Keep at most {MOST_CLASSES}."
        )
    points = "_".join(",".join(f"{v:g}" for v in row) for row in np.column_stack([x, y]).round(2))
    note = f"x₁ is {first.name} and x₂ is {second.name}, both scaled to fit; {reading}."
    settings = {"task": task, "data": "own", "points": points, "show": "both"}
    settings["classes"] = str(max(len(names), 2))
    settings["names"] = ",".join(name.replace(",", " ")[:20] for name in names)
    return settings, " ".join([note, *table.notes])
