PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
INSTALLED := .venv/.installed
READY := .venv/.ready

.PHONY: demo test test-bounds lint bench

demo: $(INSTALLED)
	$(BIN)/clew crossword fill examples/american-15.txt --improve 2

test: $(READY)
	$(BIN)/pytest -n auto

# Compiled code checks no bounds, so the tests that drive the kernels run once more with checks on.
test-bounds: $(READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -n auto tests/crossword/test_fill.py tests/sudoku/test_solve.py \
		tests/search/test_cover.py tests/queens tests/maze tests/fractal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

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
