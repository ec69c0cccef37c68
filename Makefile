# Every target installs what it needs into .venv first. ARGS goes to the target's main command.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test test-fast notebooks lint site

lab: .venv/.has-course
	$(BIN)/linreg-course --dir notebooks $(ARGS)

test: .venv/.has-dev .venv/.has-site
	$(BIN)/pytest --nbval --nbval-current-env $(ARGS)

test-fast: .venv/.has-dev .venv/.has-site
	$(BIN)/pytest --ignore=tests/browser -m "not kernel" $(ARGS)

notebooks: .venv/.has-dev
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)
	$(BIN)/python tools/record_editions.py

lint: .venv/.has-dev .venv/.has-site
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

# PYODIDE=FOLDER, which make passes on in the environment, replaces the official distribution.
site: .venv/.has-site
	$(BIN)/python -m tools.build_site $(ARGS)

# Each stamp is written last, so a step that fails is tried again on the next run.
.venv/.created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
	"The course needs Python 3.11 or newer, and $(PYTHON) is %d.%d. " % sys.version_info[:2] + \
	"Name a newer one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.has-course: pyproject.toml .venv/.created
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/.has-%: pyproject.toml .venv/.created
	$(BIN)/python -m pip install --editable '.[$*]'
	@touch $@ .venv/.has-course
