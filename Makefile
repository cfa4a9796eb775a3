PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin

export VIRTUAL_ENV := $(CURDIR)/$(VENV)
export PATH := $(BIN):$(PATH)
export PYO3_PYTHON := $(BIN)/python

.PHONY: test slow notebooks lint build

# The Rust and Python tests, in an environment of their own.
test: build
	cargo test --locked --lib
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -m "not notebook and not slow"

slow: build
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -m "slow and not notebook"

notebooks: build
	$(BIN)/pytest -m notebook

lint: build
	cargo fmt --check
	cargo clippy --locked --all-targets --features python -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports --no-cache
	for platform in linux darwin win32; do $(BIN)/mypy --strict --platform $$platform || exit; done
	$(BIN)/python -m mypy.stubtest queenside._native

build: $(VENV)/installed
	PIP_QUIET=1 $(BIN)/maturin develop --locked --release --quiet

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@
