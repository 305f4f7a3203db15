PYTHON ?= python3
BIN := .venv/bin
# Options for `make run`, `make dev`, `make bench` and pytest, as in: make run ARGS=--lan
ARGS ?=

.PHONY: run dev test lint format faults bench messages tools engines caddy lowest

run: .venv/installed
	$(BIN)/scorekeeper serve $(ARGS)

dev: export DJANGO_SETTINGS_MODULE = scorekeeper.site.dev.settings
dev: .venv/installed-dev
	$(BIN)/python manage.py prepare
	$(BIN)/uvicorn scorekeeper.site.asgi:application --reload \
		--reload-dir scorekeeper --reload-dir templates \
		--reload-include '*.html' --reload-include '*.js' --reload-include '*.mo' $(ARGS)

# Or each worker of each run would compile the tests anew.
test: export PYTHONDONTWRITEBYTECODE =
test: tools
	$(BIN)/pytest -q --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)
	SCOREKEEPER_TEST_DATABASE=postgresql $(BIN)/pytest -q -m storage \
		--numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS) || [ $$? = 5 -a -n "$(ARGS)" ]

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.support.install npm
	$(BIN)/python tools/lint_assets.py
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.support.settings
	$(BIN)/python tools/messages.py check

format: .venv/installed-dev
	$(BIN)/ruff format
	$(BIN)/python -m tests.support.install npm
	$(BIN)/python tools/lint_assets.py --fix || $(BIN)/python tools/lint_assets.py

faults: export SCOREKEEPER_TEST_SWEEPS = all
faults: tools
	SCOREKEEPER_FAULTS=full $(BIN)/pytest -q tests/faults tests/recording/test_double_taps.py $(ARGS)
	SCOREKEEPER_FAULTS=full SCOREKEEPER_TEST_DATABASE=postgresql \
		$(BIN)/pytest -q -m storage tests/faults $(ARGS)

bench: tools
	$(BIN)/python -m bench $(ARGS)

messages: .venv/installed-dev
	$(BIN)/python tools/messages.py extract
	$(BIN)/python tools/messages.py compile

tools: .venv/installed-dev
	$(BIN)/python -m tests.support.install

engines: .venv/installed-dev
	$(BIN)/python -m tests.support.install engines

caddy: .venv/installed-dev
	$(BIN)/python -m tests.support.install caddy

lowest: tools
	$(BIN)/python tools/lowest_versions.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Scorekeeper needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
