PYTHON ?= python3
VENV ?= .venv
REQUIREMENTS ?= requirements.txt
BIN := $(VENV)/bin
READY := $(VENV)/ready
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup --nbval chapters

.PHONY: read html pdf lab check test test-newest lint refresh bench

read html pdf: $(READY)
	$(BIN)/logitbook $@ .

lab: $(READY)
	$(BIN)/jupyter lab chapters

check: lint
	$(PYTEST) tests/library tests/book

test: lint
	$(PYTEST) tests

# In a new environment, with pyproject.toml's ranges and no pins but those marked "held".
test-newest:
	rm -rf .venv-newest
	mkdir .venv-newest
	sed '/^# The library/,/^# The tests/d; /# held/!s/==.*//' requirements.txt > .venv-newest/requirements.txt
	$(MAKE) test VENV=.venv-newest REQUIREMENTS=.venv-newest/requirements.txt

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

refresh: $(READY)
	$(BIN)/logitbook refresh chapters/*.ipynb

bench: $(READY)
	$(BIN)/python benchmarks/fitting.py
	$(BIN)/python benchmarks/library.py
	$(BIN)/python benchmarks/tricks.py
	$(BIN)/python benchmarks/demos.py

$(READY): $(REQUIREMENTS) pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -r $(REQUIREMENTS)
	touch $@
