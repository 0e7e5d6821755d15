"""What annlab imports."""

import ast
import graphlib
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

import annlab as ann

ROOT = Path(ann.__file__).parent.parent


def test_importing_and_training_load_numpy_and_nothing_else():
    script = """
import sys
import numpy.random
before = set(sys.modules)
import annlab as ann
ann.train(ann.MLP([2, 2]), ann.datasets.moons(), progress=False)
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert set(loaded.split()) - {"numpy"} == {"annlab"}


def test_no_import_goes_round_in_a_circle():
    graph = grimp.build_graph("annlab", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "annlab.network" in graphlib.TopologicalSorter(imports).static_order()


def imported_in(*folders):
    names = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    ours = {"annlab", "tests", "tools", "benchmarks", "loading"}  # The last is an exercise's.
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names - ours


@pytest.mark.parametrize(
    ("folders", "extras"),
    [
        (["annlab"], ["pdf", "estimators"]),
        (["tests", "tools", "benchmarks"], ["pdf", "estimators", "test", "bench"]),
    ],
)
def test_every_package_that_is_imported_is_declared(folders, extras):
    def plain(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    declared, sources = (
        set(map(plain, project["dependencies"] + optional)),
        packages_distributions(),
    )
    needed = {name: set(map(plain, sources.get(name, [name]))) for name in imported_in(*folders)}
    assert [name for name, packages in needed.items() if not packages & declared] == []
