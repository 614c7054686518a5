PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-2026 lint bench chromium

run: .venv/installed
	$(BIN)/graphrec serve $(ARGS)

test: .venv/installed-dev chromium
	$(BIN)/pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder $(ARGS)

# The tests of several workers, and every query, against a 2026 release of Neo4j, which the first run downloads.
test-2026: .venv/installed-dev
	WORKERS_JARS=tests/workers/jars-2026.txt $(BIN)/pytest tests/workers/test_*.py tests/workers/every_query.py $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/pip install --disable-pip-version-check --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

# The browser tests take the Chromium on the path, or else Playwright's own.
chromium: | .venv/installed-dev
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release && apt-get update -qq \
			&& DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium; } \
		|| $(BIN)/playwright install chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "graphrec needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
