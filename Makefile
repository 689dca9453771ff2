PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
INSTALLED := .venv/.installed
READY := .venv/.ready
JS_TOOLS := node_modules/.package-lock.json
LOWEST := .venv/lowest
TEST_TOOLS := pytest.*|hypothesis|.*playwright.*|marionette-driver|httpx|mypy|highspy|python-sat|ipuz|pypuz|odfpy|openpyxl|lxml

.PHONY: demo test test-quick test-js test-bounds test-lowest lint bench

demo: $(INSTALLED)
	$(BIN)/clew crossword make "fire escape" "earth science" "air freshener" watermelon

test: test-js
	$(BIN)/pytest -n auto

test-quick: test-js
	$(BIN)/pytest -n auto -m "not slow and not corpus"

# Playwright brings a Node of its own, and these tests need no other package.
test-js: $(READY)
	PATH="$$($(BIN)/python -c 'import playwright; print(*playwright.__path__)')/driver:$$PATH" node --run test

# Compiled code checks no bounds, so the tests that drive the kernels run once more with checks on.
test-bounds: $(READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -n auto tests/crossword/test_fill.py \
		tests/crossword/test_making.py tests/crossword/test_steering.py \
		tests/crossword/test_bars_and_rebuses.py tests/crossword/test_arrowwords.py \
		tests/sudoku/test_solve.py tests/sudoku/test_variants.py tests/search/test_cover.py \
		tests/queens tests/maze/test_maze.py tests/maze/test_shapes.py tests/fractal

# The tests once more, against a wheel, with the lowest version that is allowed of each dependency.
test-lowest:
	rm -rf $(LOWEST)
	$(PYTHON) -m venv $(LOWEST)
	$(LOWEST)/bin/python scripts/lowest_versions.py > $(LOWEST)/pins.txt
	$(LOWEST)/bin/pip wheel --quiet --no-deps --wheel-dir $(LOWEST) .
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/pins.txt \
		"$$(ls $(LOWEST)/clew-*.whl)[cluster]" $$(grep -E '^($(TEST_TOOLS))==' requirements-dev.txt)
	$(LOWEST)/bin/pytest -n auto $(ONLY)

lint: $(READY) $(JS_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent types

bench: $(READY)
	$(PIP) --no-deps --requirement benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ONLY)

$(INSTALLED): pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(PIP) --constraint requirements-dev.txt --editable .
	touch $@

$(READY): $(INSTALLED)
	$(PIP) --requirement requirements-dev.txt
	touch $@

$(JS_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
