"""Run every benchmark, each in a new process: `python -m benchmarks`."""

from benchmarks.process import python

CORE = ["training", "stack", "cold_start", "prediction", "shapes", "layers"]

if __name__ == "__main__":
    for name in [*CORE, "pages", "grading", "tables", "large_tables"]:
        print(python("-m", f"benchmarks.{name}"), end="", flush=True)
