from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

NOW = datetime.now(UTC)
QUAKE, RETOLD, BAKERY = "Earthquake in Chile kills 12", "12 dead as earthquake strikes Chile", "Bakery wins bread prize"


@pytest.fixture
def stories(graph):
    graph.import_items(
        {"id": source, "title": title, "source": source, "published": NOW - timedelta(hours=hours)}
        for source, title, hours in [("Herald", QUAKE, 3), ("Post", RETOLD, 2), ("Mail", BAKERY, 1)]
    )


def test_a_story_is_opened_from_the_briefing_then_followed_split_and_muted(stories, page, reader, audit):
    page.goto("/")
    page.get_by_role("link", name="Briefing").click()
    expect(page.locator(".briefing > h2")).to_have_text(["Main events", "Also worth reading"])
    audit(page)
    page.get_by_text("And 1 more source").click()
    page.get_by_role("link", name="The whole story").click()
    expect(page.locator(".card h3")).to_have_text([QUAKE, RETOLD])
    page.get_by_role("button", name="Follow this story").click()
    expect(page.get_by_role("button", name="Stop following")).to_be_visible()
    audit(page)
    page.get_by_role("button", name=f"Not this story {RETOLD}").click()
    expect(page.locator(".card h3")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".card h3")).to_have_count(2)

    reader.inbox.mark_unread(["Herald", "Post"])  # Its own page marked it as read.
    page.goto("/")
    card = page.locator(".card", has_text="You follow the story")
    card.get_by_label("Tag, follow or mute").click()
    card.get_by_role("button", name="Mute this story").click()
    expect(page.locator(".card:visible h2")).to_have_text([BAKERY])
    assert [mute.kind for mute in reader.mutes.list()] == ["story"]


def test_what_was_on_the_screen_sinks_at_the_next_visit(stories, visit, reader):
    page = visit()
    with page.expect_response("**/seen"):
        page.goto("/")
    reader.visit(at=(later := datetime.now(UTC) + timedelta(hours=1)))
    for hit in reader.recommend(at=later):
        assert "You have passed over it before" in [reason.text for reason in hit.reasons]
