PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test test-slow lint format docs soak bench constraints

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Commish needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/commish demo

test: install
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal -m "not slow"

test-slow: install
	$(BIN)/pytest --quiet -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: install
	$(BIN)/ruff check --fix --quiet .
	$(BIN)/ruff format .

docs: install
	$(BIN)/python -m tests.docs.reference

soak: install
	$(BIN)/python -m tests.proof.soak --seeds 1000

bench: install
	$(BIN)/python -m benchmarks.speed

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv/fresh
	.venv/fresh/bin/pip install --quiet --disable-pip-version-check '.[dev]'
	.venv/fresh/bin/pip freeze --exclude commish > constraints.txt
	rm -rf .venv/fresh build
