# Every target installs what it needs into .venv first. ARGS goes to the target's main command.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test test-fast notebooks lint site hub-benchmark

lab: .venv/.has-course
	$(BIN)/linreg-course --dir notebooks $(ARGS)

test: .venv/.has-dev
	$(BIN)/pytest --nbval --nbval-current-env $(ARGS)

test-fast: .venv/.has-dev
	$(BIN)/pytest --ignore=tests/browser -m "not kernel" $(ARGS)

notebooks: .venv/.has-dev
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

site: .venv/.has-site
	rm -rf build/site build/doctrees
	$(BIN)/sphinx-build --fail-on-warning -c docs/site -d build/doctrees $(ARGS) . build/site
	cp build/site/README.html build/site/index.html

hub-benchmark: .venv/.has-bench $(BIN)/configurable-http-proxy
	$(BIN)/python benchmarks/hub.py $(ARGS)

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

$(BIN)/configurable-http-proxy: | .venv/.created
	npm install --global --prefix .venv configurable-http-proxy
