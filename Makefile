VERSION := $(shell cat .python-version)
BIN := .venv/bin
RELEASED ?= build/released
# The first of these that is the right version. `make PYTHON=...` names another.
PYTHON ?= $(shell for python in python$(VERSION) python3 "$$(uv python find $(VERSION) 2>/dev/null)"; do \
	"$$python" --version 2>/dev/null | grep -qF "Python $(VERSION)." && echo "$$python" && break; done)

debian-install = { [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release && apt-get update -qq \
	&& DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(1); }

.PHONY: run test lint bench chromium newsboat

run: .venv/installed
	$(BIN)/graphrec serve $(ARGS)

# Both cores are busy with tests, so NumPy's further threads would only spin.
test: .venv/installed-dev chromium newsboat
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2 --dist=loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev $(RELEASED)/.venv/installed-dev
	$(BIN)/pip install --disable-pip-version-check --quiet --editable '.[bench]'
	RELEASED=$(RELEASED) $(BIN)/python -m benchmarks $(ARGS)

# The load test's peer is the released graphrec.
$(RELEASED)/.venv/installed-dev:
	mkdir -p $(RELEASED) && git archive ef14698 | tar -x -C $(RELEASED)
	$(MAKE) -C $(RELEASED) PYTHON="$(PYTHON)" .venv/installed-dev

# The browser tests take Debian's headless Chromium, or another on the path, or else Playwright's own.
chromium: | .venv/installed-dev
	@command -v chromium-headless-shell >/dev/null \
		|| $(call debian-install,chromium-headless-shell) \
		|| command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| $(BIN)/playwright install chromium

# A real reading app syncs with the server. After Chromium, since only one apt-get can run at a time.
newsboat: | chromium
	@command -v newsboat >/dev/null || $(call debian-install,newsboat) \
		|| echo "One test will fail until you install newsboat with your package manager." >&2

# Named for its version, so that an environment of another Python is made anew.
$(BIN)/pip$(VERSION):
	@"$(PYTHON)" --version 2>/dev/null | grep -qF "Python $(VERSION)." || { echo \
		"graphrec needs Python $(VERSION). Get it from python.org or with 'uv python install $(VERSION)', then run make again." >&2; \
		exit 1; }
	"$(PYTHON)" -m venv --clear .venv

.venv/installed: pyproject.toml $(BIN)/pip$(VERSION)
	$(BIN)/pip install --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml $(BIN)/pip$(VERSION)
	$(BIN)/pip install --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
