# Each target first creates .venv; the first use of Lean finds or installs it and builds the library.
PYTHON ?= python3
BIN := .venv/bin
SUMMARY ?= build/nightly/summary.md

.PHONY: bench docs check-lean nightly test lint

check-lean: .venv/.runtime
	$(BIN)/leanbridge check statements $(OPTIONS)

# Everything afresh, and again by a second route: see docs/ci.md.
nightly: .venv/.runtime
	rm -f build/nightly/summary.md
	$(BIN)/leanbridge nightly statements --out build/nightly/site --junit build/nightly/junit.xml \
		--summary "$(SUMMARY)" $(OPTIONS)

test: lint
	$(BIN)/leanbridge setup
	$(BIN)/pytest

# Options: ROWS="library cold", GSM8K=folder, REPL=built-checkout, FULL=1. docs/speed.md explains them.
bench: $(if $(REPL),.venv/.repl,.venv/.runtime)
	$(BIN)/python tests/bench $(ROWS) $(if $(GSM8K),--gsm8k "$(GSM8K)") $(if $(REPL),--repl "$(REPL)") $(if $(FULL),--full)

docs: .venv/.runtime
	$(BIN)/python docs/reference/generate.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.runtime

.venv/.repl: .venv/.runtime
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	touch $@
