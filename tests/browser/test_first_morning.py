import re

import pytest
from loopback import Loopback
from playwright.sync_api import expect

STORM, GOLF = "Hurricane nears Florida", "Florida golf course opens in Florida"
FEED = """<rss version="2.0"><channel><title>Coast Courier</title>
<item><title>{storm}</title><link>{site}storm</link>
  <description><![CDATA[<p>Towns are boarding up.</p><img src="{site}towns.svg">]]></description>
  <enclosure url="{site}storm.mp3" type="audio/mpeg" length="1"/></item>
<item><title>{golf}</title><link>{site}golf</link><description>The first round is free.</description></item>
</channel></rss>"""


@pytest.fixture
def feed():
    with Loopback() as site:
        site.serve("/towns.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"/>')
        yield site.serve("/feed.xml", FEED.format(storm=STORM, golf=GOLF, site=site.url()))


def add_feed(page, feed):
    page.get_by_label("Feed address").fill(feed)
    page.get_by_role("button", name="Add feed").click()
    expect(page.get_by_text("Subscribed: 2 stories.")).to_be_visible()


def test_add_a_feed_follow_an_interest_and_flip_the_toggles(page, feed, audit):
    add_feed(page, feed)
    page.get_by_role("combobox", name="Interest").fill("natural disast")
    page.get_by_role("option", name="Natural disasters").first.click()
    page.get_by_role("button", name="Follow").click()
    expect(page.get_by_role("button", name="Natural disasters", pressed=True)).to_be_visible()
    expect(page.locator("#activity")).to_be_hidden()
    audit(page)

    page.keyboard.press("/")
    page.keyboard.type("florida\n")
    headlines, storm = page.locator(".card h2"), page.locator(".card", has_text=STORM)
    expect(headlines).to_have_text([STORM, GOLF])
    expect(storm.locator(".reason")).to_contain_text("Natural disasters → ")
    storm.get_by_text("Why", exact=True).click()
    expect(storm.locator(".path").first).to_contain_text("Hurricane")

    audit(page)

    for box in page.locator("#ranking-controls [type=checkbox]").all():
        box.uncheck()
    expect(page).to_have_url(re.compile("use=&"))
    expect(headlines).to_have_text([GOLF, STORM])
    for name in ("Profile", "Expansion"):
        page.get_by_role("switch", name=name).check()
    expect(headlines).to_have_text([STORM, GOLF])
    page.get_by_role("link", name="Side by side").click()
    expect(page.get_by_label("Your order").locator(".move")).to_have_text(["up 1", "down 1"])
    audit(page)
    page.get_by_role("link", name="Best").click()

    page.get_by_role("button", name="Clear the context").click()
    expect(page.locator("#context")).to_contain_text("Empty")
    page.wait_for_load_state()
    for key in "jjko":
        page.keyboard.press(key)
    expect(storm.get_by_role("link", name="Read the original")).to_be_visible()
    expect(storm.locator("audio")).to_be_visible()
    expect(page.locator("#context")).to_contain_text("Hurricane")

    like = storm.get_by_role("button", name="Like", exact=True)
    like.click()
    expect(like).to_have_attribute("aria-pressed", "true")
    expect(like).to_be_focused()
    storm.get_by_text("10/10").click()
    storm.get_by_role("button", name="3", exact=True).click()
    expect(storm.get_by_text("3/10")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(storm.get_by_text("10/10")).to_be_visible()


def test_a_phone_without_scripts_can_do_the_same(visit, feed, graph):
    page = visit(java_script_enabled=False, viewport={"width": 360, "height": 740})
    add_feed(page, feed)
    page.get_by_role("button", name="Natural disasters").click()
    graph.engine.background.wait()
    page.goto("/search?q=florida&use=profile")
    expect(page.locator(".card h2")).to_have_text([GOLF, STORM])
    page.get_by_role("switch", name="Expansion").check()
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".card h2")).to_have_text([STORM, GOLF])
    page.get_by_role("button", name=STORM).click()
    expect(page.locator("#context")).to_contain_text("Hurricane")
    for path in ("/", "/search?q=florida", "/search?q=florida&view=compare", "/welcome", "/profile", "/inbox"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
