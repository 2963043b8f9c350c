PYTHON ?= python3
BIN := .venv/bin
# JupyterLab's extension is copied at installation, even an editable one.
INSTALLED := pyproject.toml $(wildcard lecturelib/labextension/scripts/*)

.PHONY: lab site book test test-other-browsers test-tools test-browser test-classes test-mutants test-problems test-decks test-site test-drivers test-oldest lint docs bench

# Your own copy of the course, in bezier-course/. ARGS goes to `lecturelib lab`.
lab: .venv/installed
	$(BIN)/lecturelib lab $(ARGS)

# The course as a site that runs in the reader's browser. ARGS goes to `lecturelib export`.
PORT ?= 8000
site: .venv/installed
	$(BIN)/lecturelib export site --live $(ARGS)
	$(BIN)/lecturelib serve site --port $(PORT)

# The course as a PDF. A site that is built after it links to it.
book: .venv/installed-print
	$(BIN)/lecturelib book site/book.pdf $(ARGS)

# A worker that has finished takes tests from the other, because a few tests take minutes.
WORKERS := -n 2 --dist worksteal
PYTEST := $(BIN)/pytest $(WORKERS)

# The library, the lessons and the docs.
SLOW := site or decks or classes or mutants or bank
QUICK := not ($(SLOW) or browser or tools or systems)
test: .venv/installed-dev
	$(PYTEST) -m '$(QUICK)' $(ARGS)

# The command: copy, grade, export, book, exam and quiz.
test-tools: .venv/installed-dev
	$(PYTEST) -m 'tools and not ($(SLOW) or browser)' $(ARGS)

# Figures and the deck in JupyterLab, with real keys and clicks.
test-browser: .venv/installed-dev
	$(PYTEST) -m 'browser and not ($(SLOW))' $(ARGS)

# A generated class, and every sample answer, marked as `grade` does it.
test-classes: .venv/installed-dev
	$(PYTEST) -m classes $(ARGS)

# Small changes to every solution, which the checks must call wrong.
test-mutants: .venv/installed-dev
	$(PYTEST) -m mutants $(ARGS)

# Every kind of problem with 200 seeds, against an independent calculation.
test-problems: .venv/installed-dev
	$(PYTEST) -m bank $(ARGS)

# Every lesson, run and presented in JupyterLab.
test-decks: .venv/installed-dev
	$(PYTEST) -m decks $(ARGS)

# Live sites, built and used in Chromium. Each file of tests builds its own.
test-site: .venv/installed-dev
	$(PYTEST) -m site --dist loadfile $(ARGS)

# The site's main journey. On Debian, this needs firefox-esr, webkit2gtk-driver and xvfb.
test-other-browsers: .venv/installed-browsers
	xvfb-run -a -s '-screen 0 1600x1200x24' $(BIN)/python tests/other_browsers.py

# OpenGL on simulated systems, on older drivers, and on the two other drivers that need no GPU.
ON_A_DRIVER := $(PYTEST) -m 'gl and $(QUICK)'
test-drivers: export LIBGL_ALWAYS_SOFTWARE := 1
test-drivers: .venv/installed-dev
	$(PYTEST) -m systems
	GALLIUM_DRIVER=softpipe $(ON_A_DRIVER) --driver softpipe \
		--lacks 'tessellation shaders' --lacks 'compute shaders'
	GALLIUM_DRIVER=zink $(ON_A_DRIVER) --driver zink

# `make test`, and one whole journey through each tool, at the lowest versions in pyproject.toml.
test-oldest: .venv/oldest/installed
	.venv/oldest/bin/pytest $(WORKERS) -m '($(QUICK)) or journey' $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/installed
	$(BIN)/python -m lecturetools.formula_sheet > docs/formulas.md

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"The course needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: $(INSTALLED) | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-%: $(INSTALLED) | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch $@ .venv/installed

.venv/oldest/installed: $(INSTALLED) | $(BIN)/pip
	$(PYTHON) -m venv --clear .venv/oldest
	sed -n 's/^    "\([^>]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > .venv/oldest/versions.txt
	.venv/oldest/bin/pip install --constraint .venv/oldest/versions.txt --editable '.[dev]'
	touch $@
