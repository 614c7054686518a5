"""Refreshing, going through a list story by story, and coming back to it."""

from threading import Event

import pytest
from loopback import Loopback
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True}


@pytest.fixture
def bulletins(graph):
    graph.import_items(
        {"id": str(n), "title": f"Bulletin {n}", "content": "More follows. " * 40, "published": f"2020-01-{n + 1:02}"}
        for n in range(8)
    )


def swipe(page, start, end):
    touches = page.context.new_cdp_session(page)
    for kind, points in [("Start", [start]), ("Move", [end]), ("End", [])]:
        event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 250} for x in points], "timestamp": 1e9}
        touches.send("Input.dispatchTouchEvent", event)


def test_stories_are_read_in_turn_and_back_finds_the_list_as_it_was(bulletins, visit, reader, audit):
    page = visit(**PHONE)
    page.goto("/")
    cards = page.locator(".card")
    titles = cards.locator("h2").all_inner_texts()
    page.keyboard.press("n")
    expect(page.locator(".open h2")).to_have_text([titles[0]])
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".open h2")).to_have_text([titles[1]])
    swipe(page, 280, 100)
    expect(page.locator(".open h2")).to_have_text([titles[2]])

    (link := cards.nth(4).locator("time")).scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    for title, turn in [
        (4, lambda: page.keyboard.press("j")),
        (5, lambda: swipe(page, 280, 100)),
        (6, lambda: audit(page)),
    ]:
        expect(page.locator("h1")).to_have_text(titles[title])
        page.wait_for_load_state()
        turn()
    page.go_back()
    expect(cards.locator("h2")).to_have_text(titles)
    expect(page.locator(".open h2")).to_have_text([titles[2]])
    expect(page.locator("[data-read]")).to_have_count(6)
    assert link.bounding_box() == pytest.approx(place, abs=50)  # within two lines of text
    assert len(reader.inbox.history().hits) == 3  # Leafing through pages taught nothing.

    expect(page).to_have_url("/")
    page.reload()
    expect(cards).to_have_count(2)
    page.keyboard.press("A")
    expect(page.locator("#notice")).to_contain_text("Marked 2 stories")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], page.url)
    assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_back_and_next_need_no_script(bulletins, visit):
    page = visit(java_script_enabled=False)
    page.goto("/")
    headlines = page.locator(".card h2")
    titles = headlines.all_inner_texts()
    headlines.nth(1).get_by_role("button").click()
    expect(page.locator("h1")).to_have_text(titles[1])
    page.go_back()
    expect(headlines).to_have_text(titles)
    headlines.nth(2).get_by_role("button").click()
    page.get_by_role("link", name="Next").click()
    page.get_by_role("button", name="Read", pressed=True).click()
    expect(page.get_by_role("button", name="Read", pressed=False)).to_be_visible()
    page.get_by_role("link", name="Back to the list").click()
    expect(headlines).to_have_text(titles)
    page.get_by_role("link", name="For you").click()
    expect(headlines).to_have_count(6)


def test_a_folder_is_refreshed_and_renamed_and_a_failing_feed_retried(visit, reader, audit):
    def feed(name, *titles):
        items = "".join(f"<item><title>{title}</title></item>" for title in titles)
        return f"<rss version='2.0'><channel><title>{name}</title>{items}</channel></rss>"

    with Loopback() as site:
        for name, folder in {"Gazette": "Coast / Ports", "Courier": "Coast"}.items():
            reader.subscribe(site.serve(f"/{name}", feed(name)), folder)
        site.serve("/Gazette", lambda _: answer.wait() and feed("Gazette", "Ferry is late"))
        site.serve("/Courier", status=500)
        page, answer = visit(), Event()
        page.goto("/inbox?folder=Coast")
        page.keyboard.press("r")
        expect(page.locator("#activity")).to_contain_text("of 2")
        answer.set()
        expect(page.locator("#notice")).to_contain_text("1 new story. 1 feed could not be read")
        expect(page.locator(".card h2")).to_have_text(["Ferry is late"])
        expect(page.locator(".folder .folder > a")).to_have_text("Ports 1 unread")

        page.get_by_role("link", name="Settings").click()
        audit(page)
        site.serve("/Courier", feed("Courier"))
        page.get_by_role("button", name="Retry").click()
        expect(page.locator("#notice")).to_contain_text("Nothing new.")
        expect(page.get_by_role("button", name="Retry")).to_have_count(0)
    page.get_by_label("Name").fill("Sea")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Sea")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".folder > a")).to_have_text(["Coast 1 unread", "Ports 1 unread"])
