"""Time the training jobs in each library: `python -m benchmarks.training`."""

import importlib
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from statistics import geometric_mean

import numpy as np

from benchmarks.floor import product_seconds
from benchmarks.jobs import JOBS, Array, Job
from benchmarks.report import print_table

LIBRARIES = {"annlab": "annlab", "scikit-learn": "sklearn", "PyTorch": "torch", "JAX": "jax"}
REPEATS = 3
SETTLE_SECONDS = 0.1  # A library's idle threads spin for a moment, and would slow the next one.

Runs = dict[str, list[tuple[float, float]]]  # Each library's seconds and loss, for each repeat.


def cross_entropy(logits: Array, y: Array) -> float:
    return float(np.mean(np.logaddexp.reduce(logits, axis=1) - logits[np.arange(len(y)), y]))


def run(library: str, job: Job) -> tuple[float, float]:
    """Return the seconds to build and train, and then the loss on up to 5,000 training examples."""
    module = importlib.import_module(f"benchmarks.libraries.with_{LIBRARIES[library]}")
    x, y = job.data()
    time.sleep(SETTLE_SECONDS)
    started = time.perf_counter()
    predict = module.train(job, x, y)
    return time.perf_counter() - started, cross_entropy(predict(x[:5000]), y[:5000])


def race(job: Job, workers: dict[str, ProcessPoolExecutor], repeats: int) -> Runs:
    runs: Runs = {name: [] for name in (["annlab", "PyTorch"] if job.filters else LIBRARIES)}
    for _ in range(repeats):
        for name, results in runs.items():
            results.append(workers[name].submit(run, name, job).result())
    return runs


def compare(jobs: list[Job], repeats: int = REPEATS) -> None:
    """Print the times and losses. A speed-up is against the faster of scikit-learn and PyTorch."""
    times, losses, ratios = [], [], []
    with ExitStack() as stack:
        # A process for each library, so that none inherits another's threads or heap.
        workers = {
            name: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
            for name in LIBRARIES
        }
        for job in jobs:
            runs = race(job, workers, repeats)
            floor = min(product_seconds(job) for _ in range(repeats))
            best = {name: min(results)[0] for name, results in runs.items()}
            ratios.append(min(best["PyTorch"], best.get("scikit-learn", np.inf)) / best["annlab"])
            cells = [f"{best[name]:.3f}" if name in best else "" for name in LIBRARIES]
            if "JAX" in runs:
                cells[-1] += f" ({runs['JAX'][0][0]:.2f})"
            times.append([job.name, f"{floor:.3f}", *cells, f"{ratios[-1]:.2f}×"])
            losses.append(
                [job.name, *(f"{runs[n][0][1]:.3f}" if n in runs else "" for n in LIBRARIES)]
            )
    print_table("Seconds to train", ["job", "products alone", *LIBRARIES, "speed-up"], times)
    print(f"\nGeometric mean of the speed-ups: {geometric_mean(ratios):.2f}×")
    print_table("Loss reached", ["job", *LIBRARIES], losses)


if __name__ == "__main__":
    compare(JOBS, repeats=10)
