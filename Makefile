PYTHON ?= python3
BIN := .venv/bin
# Options for `make run`, `make dev`, `make bench` and pytest, as in: make run ARGS=--lan
ARGS ?=
PYTEST := $(BIN)/pytest -q --maxprocesses=4 --dist=loadfile
# pytest's status when ARGS leave it no test to run.
NONE_SELECTED = [ $$? = 5 -a -n "$(ARGS)" ]

BIOME := npx --yes @biomejs/biome@2.6.11 check --error-on-warnings
DJHTML = $(BIN)/djhtml --tabwidth=2 $$(find templates -name '*.html')
CATALOGS := $(wildcard scorekeeper/locale/*/LC_MESSAGES/django.po)
TEXTS_IN_USE := scorekeeper/locale/django.pot
MAKEMESSAGES := $(BIN)/python manage.py makemessages --settings=tests.support.settings \
	--no-location --no-wrap --no-obsolete --ignore=tests --ignore=bench --ignore=build

.PHONY: run dev test test-all lint format faults bench messages lint-messages tools
.PHONY: postgresql engines caddy lowest

run: .venv/installed
	$(BIN)/scorekeeper serve $(ARGS)

dev: export DJANGO_SETTINGS_MODULE = scorekeeper.site.dev.settings
dev: .venv/installed-dev
	$(BIN)/python manage.py prepare
	$(BIN)/uvicorn scorekeeper.site.asgi:application --reload \
		--reload-dir scorekeeper --reload-dir templates \
		--reload-include '*.html' --reload-include '*.js' --reload-include '*.mo' $(ARGS)

# Or each worker of each run would compile the tests anew.
test test-all: export PYTHONDONTWRITEBYTECODE =
test: tools
	node --test tests/js/*.test.js
	$(PYTEST) --numprocesses=auto -m 'not slow' $(ARGS)

# What `make test` leaves out. Three workers, since these tests spend much time waiting.
test-all: tools postgresql
	$(PYTEST) --numprocesses=3 -m slow $(ARGS) || $(NONE_SELECTED)
	SCOREKEEPER_TEST_DATABASE=postgresql \
		$(PYTEST) --numprocesses=3 -m storage $(ARGS) || $(NONE_SELECTED)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.support.install npm
	$(BIOME)
	$(BIN)/djlint --lint templates
	$(DJHTML) --check
	@# No line over 120 columns. In the C locale, grep would count bytes.
	! LC_ALL=C.UTF-8 grep -rnE '^.{121}' templates static/css static/js
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.support.settings
	$(MAKE) --no-print-directory lint-messages

# Fails for a translation that is missing, fuzzy, unused or has wrong placeholders, or an old .mo.
lint-messages: .venv/installed-dev
	$(BIN)/python -m tests.support.install gettext
	$(MAKEMESSAGES) --keep-pot --exclude=it --exclude=ro
	@for po in $(CATALOGS); do \
		msgcmp $$po $(TEXTS_IN_USE) && \
		msgcmp --use-untranslated $(TEXTS_IN_USE) $$po && \
		! grep -n '^msgstr\[.\] ""$$' $$po && \
		msgfmt --check --output-file=/dev/null $$po && \
		msgfmt --output-file=- $$po | cmp - $${po%.po}.mo || \
		{ echo "$$po: run 'make messages', translate, and run it again."; exit 1; }; \
	done

format: .venv/installed-dev
	$(BIN)/ruff format
	$(BIN)/python -m tests.support.install npm
	$(DJHTML)
	$(BIOME) --write

FAULTS := tests/play/test_concurrent_writers.py
faults: tools postgresql
	SCOREKEEPER_FAULTS=full $(BIN)/pytest -q $(FAULTS) tests/site/browser/test_double_taps.py $(ARGS)
	SCOREKEEPER_FAULTS=full SCOREKEEPER_TEST_DATABASE=postgresql \
		$(BIN)/pytest -q -m storage $(FAULTS) $(ARGS)

bench: tools postgresql
	$(BIN)/python -m bench $(ARGS)

messages: .venv/installed-dev
	$(BIN)/python -m tests.support.install gettext
	$(MAKEMESSAGES) --all
	@# The date would make any two branches conflict.
	@for po in $(CATALOGS); do grep -v '^"POT-Creation-Date:' $$po > $$po.new && mv $$po.new $$po; done
	$(BIN)/python manage.py compilemessages --settings=tests.support.settings --ignore=.venv

tools: .venv/installed-dev
	$(BIN)/python -m tests.support.install

postgresql engines caddy: .venv/installed-dev
	$(BIN)/python -m tests.support.install $@

lowest: postgresql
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
