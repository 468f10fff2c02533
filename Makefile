PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test lint wheel bench screenshot

demo: $(INSTALLED)
	@PATH="$(CURDIR)/$(BIN):$$PATH" bash examples/demo.sh

test: lint
	$(BIN)/pytest -n auto --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)
	bash .ci/wheel

bench: $(INSTALLED)
	$(PIP) --editable '.[bench]'
	for script in speed daemon limits regexes; do $(BIN)/python benchmarks/$$script.py || exit; done

screenshot: $(INSTALLED)
	$(BIN)/python docs/screenshot.py

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]'
	$(BIN)/python -m compileall -q cli daemon memory reflect
	touch $@
