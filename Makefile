# Each target sets up what it needs, in .venv/ and node_modules/.

PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= 2
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

.PHONY: run site test test-slow lint format docs protocol

# Options for Streamlit go in ARGS: make run ARGS="--server.port 8600"
run: .venv/.run
	$(BIN)/streamlit run app.py $(ARGS)

# The static site, for GitHub Pages or any web folder. It also needs Node.js.
site: .venv/.run node_modules/.package-lock.json
	$(BIN)/python -m playground.hosts.site.build

# Options for pytest go in ARGS: make test ARGS="tests/nn -x"
test: .venv/.dev node_modules/.package-lock.json
	npm test --silent
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.dev node_modules/.package-lock.json
	$(PYTEST) -m slow $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	npm run --silent lint

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format
	npm run --silent format

docs: .venv/.run
	$(BIN)/python -m playground.export.reference

# After a change to playground/player/protocol/, or to a constant that the player shares.
protocol: .venv/.run
	$(BIN)/python -m playground.player.typescript

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
