PYTHON ?= python3
STACK ?= wiki
GUEST ?= .guest
CLONES ?= .clones
BIN := .venv/bin
INSTALLED := .venv/installed
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile

# Python compiles what it needs on first use, which is far less than pip would.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-starters test-service test-agents test-alerts kinds lint wheel bench corpus changes screenshot

demo: $(BIN)/slsm
	@PATH="$(CURDIR)/$(BIN):$$PATH" bash examples/demo.sh

test: lint
	$(BIN)/pytest -n 3 --dist worksteal

# Runs the real coding agents against a stand-in model. AGENTS="claude or codex" picks some.
test-agents: $(INSTALLED)
	npm install --prefix tests/clients --no-audit --no-fund --no-package-lock
	$(BIN)/pytest --capture=no --quiet -k "$(AGENTS)" tests/clients/check_clients.py

# Boots Debian with systemd in qemu, in about ten minutes. It needs root, qemu-system-x86, mmdebstrap and e2fsprogs,
# but no KVM. The guest is kept in the folder that GUEST names.
test-service: $(INSTALLED)
	bash tests/guest/build.sh $(GUEST)
	GUEST=$(GUEST) $(BIN)/pytest -v tests/guest/check_service.py

test-starters: $(INSTALLED)
	PATH="$(CURDIR)/$(BIN):$$PATH" python tests/starters/run_recipes.py $(ONLY)

# Stages outages in real programs, and needs root. FAULTS="mariadb-stopped haproxy-killed" picks some.
test-alerts: $(INSTALLED)
	$(BIN)/python benchmarks/stacks/run.py install $(STACK)
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python benchmarks/stacks/run.py live $(STACK) $(if $(FAULTS),--faults $(FAULTS))

kinds: $(INSTALLED)
	$(BIN)/python -m slsm_memory.lookup.kinds

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)
	bash .ci/wheel

bench: $(INSTALLED)
	$(PIP) --editable '.[bench]'
	for script in formats speed daemon limits regexes projects shell; do $(BIN)/python benchmarks/$$script.py || exit; done

# Scores and times slsm on logs from public repositories, and clones those that CLONES lacks.
corpus: $(INSTALLED)
	for script in $(wildcard benchmarks/corpus/score_*.py) benchmarks/corpus/time_logs.py; do $(BIN)/python $$script --clones "$(CLONES)" || exit; done

# Scores the suspects for real upgrades and regressions, and measures what looking for them costs.
changes: $(INSTALLED)
	$(BIN)/python benchmarks/changes/score_upgrades.py
	$(BIN)/python benchmarks/changes/score_regressions.py --clones "$(CLONES)"
	$(BIN)/python benchmarks/changes/cost.py

screenshot: $(INSTALLED)
	$(BIN)/python docs/screenshot.py

# slsm alone, without the tools that develop it.
$(BIN)/slsm: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]'
	touch $@
