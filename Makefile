PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint docs bench

# Your own copy of the course, in bezier-course/. ARGS goes to `lecturelib lab`.
lab: .venv/installed
	$(BIN)/lecturelib lab $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/installed
	$(BIN)/python -m lecturelib.clinic.sheet > docs/formulas.md

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"The course needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch $@ .venv/installed
