# Each target does its own set-up, in .venv.
#   make run                starts the bot, or the playground if there is no token
#   make run ARGS=setup     runs any other command
#   make test               runs the linters and the tests
#   make soak               plays simulated games of every event, every pair and the scenario; it is slow
#   make docs               rewrites the manual's generated pages and its pictures
#   make freeze             adds what is missing to the frozen saves in tests/saves
#   make test PYTHON=...    chooses the Python that a new .venv is made from

PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
BIN := .venv/bin
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run test soak docs freeze

run: .venv/has-playground
	@exec $(BIN)/ordinian $(ARGS)

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto $(or $(ARGS),--every-card)

soak: .venv/has-dev
	$(BIN)/python -m simulation.soak

docs: .venv/has-dev
	$(BIN)/python -m scripts.manual

freeze: .venv/has-dev
	$(BIN)/python -m tests.saves.freeze $(ARGS)

# One marker for each extra, so that an install is repeated only when what it depends on changes.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[$*]'
	@touch $@

# pip is the last thing that venv makes, so a set-up that failed halfway is tried again.
$(BIN)/pip:
	@for python in $(PYTHON); do \
		if $$python $(NEW_ENOUGH) 2>/dev/null; then exec $$python -m venv .venv; fi; \
	done; \
	echo "Ordinian needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python" >&2; exit 1
