import shutil
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from graphrec.server import create_app

PATIENCE = 60_000  # milliseconds; a busy machine is slow, and a passing test never waits this long
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The first takes half the processor time.
WINDOWS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True},
}


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, CHROMIUMS)), None))


@pytest.fixture
def served(graph):
    """The app's address and its shared state, with work deferred as under `serve`."""
    app = create_app(graph)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    graph.engine.background.defer()
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}", app.extensions["graphrec"]
    server.shutdown()
    graph.engine.background.close()


@pytest.fixture
def visit(browser, served):
    """Makes the first account in a new window. A console error, or a request to anywhere else, fails the test."""
    (address, site), faults = served, []

    def begin(**options):
        page = browser.new_page(base_url=address, **options)
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(f"{address}/") or faults.append(request.url))
        page.goto(f"/setup/{site.setup_token}")
        page.get_by_label("Name").fill("reader")
        page.get_by_label("Password").fill("a long password")
        page.get_by_label("The same again").fill("a long password")
        page.get_by_role("button", name="Create account").click()
        page.wait_for_url("**/welcome")
        return page

    yield begin
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=WINDOWS)
def page(request, visit):
    """The first administrator's window: a light desktop, or a dark phone."""
    return visit(reduced_motion="reduce", **WINDOWS[request.param])


@pytest.fixture(scope="package")
def audit():
    """Checks that a page fits its window, and that axe-core finds nothing serious on it."""
    axe = Axe()

    def check(page):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
        found = [one for one in axe.run(page).response["violations"] if one["impact"] in ("serious", "critical")]
        assert [(one["id"], node["html"], node["failureSummary"]) for one in found for node in one["nodes"]] == [], (
            page.url
        )

    return check
