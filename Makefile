# `make book` and `make test` each set up all that they need, in .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --editable
WEB := $(shell find annlab/web -type f -not -name '*.pyc')
# Tests run side by side, so each keeps to one thread.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

.PHONY: book test lint bench

book: .venv/installed
	$(BIN)/annlab read

test: lint
	$(BIN)/python -m tools.browser
	$(BIN)/jupyter-book build book --config _config.yml -W -q
	rm -rf _build/notebooks
	$(BIN)/annlab notebooks _build/notebooks
	$(BIN)/python -m tools.move_controls _build/notebooks
	$(ONE_THREAD) $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile --nbval-lax \
		--nbval-current-env --durations 10 _build/notebooks annlab tests

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run check

bench: .venv/installed-test
	$(BIN)/python -m pip install jax
	$(BIN)/python -m tools.browser
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "annlab needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml package-lock.json hatch_build.py $(WEB) | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-test: pyproject.toml package-lock.json hatch_build.py $(WEB) | $(BIN)/python
	$(INSTALL) '.[test]'
	touch .venv/installed $@
