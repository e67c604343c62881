BIN := .venv/bin
HASKELL := $(wildcard haskell/*.hs) $(shell find python/polykata/languages -name '*.hs')

.PHONY: test setup lint schema

test: lint
	$(BIN)/pytest -q -n auto

setup:
	python3 -B -c 'import run_tests; run_tests.set_up_for_development()'
	$(BIN)/python -m compileall -q python/polykata

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy run_tests.py python/polykata python/*.py
	$(BIN)/mypy --explicit-package-bases fixtures/*/hooks.py
	$(BIN)/lint-imports
	hlint $(HASKELL)
	ghc -v0 -Wall -Werror -fno-code $(HASKELL)

schema: setup
	$(BIN)/python -c 'from polykata.authoring.scaffold import *; print(end=kata_schema())' > docs/kata.schema.json
