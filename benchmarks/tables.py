"""Scores of `annlab train` against scikit-learn's MLP: `python -m benchmarks.tables`.

Both keep their default settings, and get the same rows and the same standardised inputs.
`--tuning` runs the tables on which annlab's defaults were chosen, and needs statsmodels.
"""

import importlib
import sys
import time
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler

import annlab as ann
from annlab.tabular import train_table
from annlab.tabular.given_tables import as_table
from benchmarks.report import print_table

SPLITS = 20
Problem = tuple[str, Any, str]


def as_columns(x: Any, y: Any) -> dict[str, Any]:
    return {f"x{j}": column for j, column in enumerate(x.T)} | {"y": y}


def unseen_tables() -> Iterator[Problem]:
    for name in ["iris", "wine", "breast_cancer", "digits", "diabetes"]:
        yield name, as_columns(*getattr(datasets, f"load_{name}")(return_X_y=True)), "y"


def tuning_tables() -> Iterator[Problem]:
    for target in ["species", "body_mass_g"]:
        yield f"penguins ({target})", ann.datasets.penguins_csv(), target
    for name, target in [("anes96", "vote"), ("modechoice", "choice"), ("grunfeld", "invest")]:
        frame = importlib.import_module(f"statsmodels.datasets.{name}").load_pandas().data
        yield f"{name} ({target})", frame, target
    yield "friedman1", as_columns(*datasets.make_friedman1(4000, noise=1, random_state=0)), "y"
    clusters = datasets.make_classification(3000, 20, n_informative=8, n_classes=4, random_state=0)
    yield "make_classification", as_columns(*clusters), "y"


def compare(source: Any, target: str, seed: int) -> list[float]:
    """Return the baseline's, annlab's and scikit-learn's test scores, then the last two's times."""
    table = as_table(source)
    start = time.process_time()
    report = train_table(table, target, seed=seed, progress=False)
    middle = time.process_time()
    x, y = report.model.inputs(table), table.column(target).values
    if report.task == "classification":
        rival = MLPClassifier(random_state=seed)
    else:  # Left in their own units, the targets would make this no contest.
        rival = TransformedTargetRegressor(
            MLPRegressor(random_state=seed), transformer=StandardScaler()
        )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        rival.fit(x[report.training_rows], y[report.training_rows])
    score = rival.score(x[report.test_rows], y[report.test_rows])
    seconds = [middle - start, time.process_time() - middle]
    return [report.baseline_score, report.test_score, score, *seconds]


def row(name: str, source: Any, target: str) -> list[str]:
    results = np.array([compare(source, target, seed) for seed in range(SPLITS)])
    baseline, ours, theirs, our_time, their_time = results.T
    lead = ours - theirs
    return [
        name,
        *(f"{scores.mean():.3f}" for scores in (baseline, ours, theirs)),
        f"{lead.mean():+.3f} ± {lead.std(ddof=1) / SPLITS**0.5:.3f}",
        f"{our_time.sum() / their_time.sum():.1f}",
    ]


if __name__ == "__main__":
    problems = tuning_tables() if "--tuning" in sys.argv else unseen_tables()
    print_table(
        f"Mean test accuracy or R² over {SPLITS} splits",
        ["table", "baseline", "annlab", "scikit-learn", "lead ± standard error", "time ratio"],
        (row(*problem) for problem in problems),
    )
