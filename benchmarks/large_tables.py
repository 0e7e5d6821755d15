"""Time and memory on large tables: `python -m benchmarks.large_tables` (Linux)."""

import io
import json
import tempfile
import time
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import annlab as ann
from annlab.data.tables import read_table
from benchmarks.process import python
from benchmarks.report import print_table

# The command, and then its peak memory in kilobytes.
COMMAND = """
import re, sys
from annlab.cli import main
main(sys.argv[1:], standalone_mode=False)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
RNG = np.random.default_rng(0)


def mnist() -> pd.DataFrame:
    parts = ann.datasets.mnist()[:2]
    pixels = np.concatenate([(255 * part.x).round().astype(np.uint8) for part in parts])
    return pd.DataFrame(np.column_stack([np.concatenate([part.y for part in parts]), pixels]))


def measurements(rows: int) -> pd.DataFrame:
    x = RNG.normal(size=(rows, 20))
    y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2] + RNG.normal(size=rows) / 2
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def categories(rows: int) -> pd.DataFrame:
    codes = RNG.integers(100, size=(rows, 20))
    table = pd.DataFrame(np.char.add("k", codes.astype(str))).add_prefix("c")
    return table.assign(y=np.where(codes[:, 0] < 50, "yes", "no"))


def reading() -> Iterator[list[str]]:
    table = measurements(100_000)
    gappy = table.round(3).mask(RNG.random(table.shape) < 0.01)
    files: list[tuple[str, pd.DataFrame, dict[str, Any]]] = [
        ("MNIST", mnist(), {}),
        ("17 digits", table, {}),
        ("3 decimals", table.round(3), {}),
        ("with gaps and labels", gappy.assign(y=np.where(table.y > 0, "yes", "no")), {}),
        ("decimal commas", table.round(2), {"sep": ";", "decimal": ","}),
        ("laid out with spaces", table.round(3), {"sep": " "}),
        ("a tenth as long", table[:10_000].round(3), {}),
    ]
    for name, frame, options in files:
        data = frame.to_csv(index=False, **options).encode()
        ours, theirs = (
            min(timeit.repeat(partial(read, data), number=1, repeat=5))
            for read in (read_table, partial(with_pandas, **options))
        )
        yield [
            name,
            f"{len(data) / 1e6:.0f}",
            f"{ours:.3f}",
            f"{theirs:.3f}",
            f"{ours / theirs:.1f}",
        ]


def with_pandas(data: bytes, **options: Any) -> Any:
    return pd.read_csv(io.BytesIO(data), **options)


def command(name: str, file: Path, *arguments: object) -> list[str]:
    start = time.perf_counter()
    *printed, peak = python("-c", COMMAND, *map(str, arguments)).splitlines()
    seconds = time.perf_counter() - start
    score = f"{json.loads(''.join(printed))['test_score']:.3f}" if printed else ""
    size = f"{file.stat().st_size / 1e6:.0f}"
    return [name, size, f"{seconds:.1f}", f"{int(peak) * 1024 / 1e6:.0f}", score]


def commands(folder: Path) -> Iterator[list[str]]:
    file, model, out = folder / "table.csv", folder / "model.npz", folder / "out.csv"
    train = ["train", file, "--json", "--out", model, "--force", "--target"]
    predict = ["predict", model, file, "--out", out, "--force"]
    mnist().to_csv(file, index=False, header=False)
    yield command("train MNIST, 60,000 rows", file, *train, 1)
    for make, sizes in [(measurements, [20_000, 200_000]), (categories, [2_000, 20_000])]:
        for rows in sizes:
            make(rows).round(3).to_csv(file, index=False)
            yield command(f"train {make.__name__}, {rows:,} rows", file, *train, "y")
        for rows in [20_000, 200_000]:
            make(rows).round(3).to_csv(file, index=False)
            yield command(f"predict {make.__name__}, {rows:,} rows", file, *predict)


if __name__ == "__main__":
    print_table("Reading", ["file", "MB", "annlab", "pandas", "ratio"], reading())
    with tempfile.TemporaryDirectory() as folder:
        titles = ["command", "file's MB", "seconds", "peak MB", "test score"]
        print_table("Commands", titles, commands(Path(folder)))
