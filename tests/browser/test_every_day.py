import re

import pytest
from loopback import Loopback
from playwright.sync_api import expect
from receivers import Webhook

STORM, GOLF, TEA = "Hurricane nears Florida", "Florida golf course opens", "Tea is dear"


@pytest.fixture
def stories(graph):
    """Newest first, and annotated before the server starts to defer its work."""
    rows = [("tea", TEA, "Mail"), ("golf", GOLF, "Mail"), ("storm", STORM, "Post")]
    graph.import_items(
        {"id": id, "title": title, "summary": "More follows.", "source": source, "published": f"2020-01-0{9 - day}"}
        for day, (id, title, source) in enumerate(rows)
    )


@pytest.fixture
def feeds(reader):
    with Loopback() as site:
        for name, titles in {"Gazette": [STORM, GOLF], "Courier": [TEA]}.items():
            items = "".join(f"<item><title>{title}</title></item>" for title in titles)
            feed = f"<rss version='2.0'><channel><title>{name}</title>{items}</channel></rss>"
            reader.subscribe(site.serve(f"/{name}", feed), "Coast")
        yield


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def said(page, text):
    expect(page.locator("#notice")).to_contain_text(text)


def headlines(page):
    return expect(page.locator(".card:visible h2"))


def test_cards_are_marked_and_muted_in_place(stories, page, reader, graph, audit):
    page.goto("/latest")
    tea, storm = (page.locator(".card", has_text=title) for title in (TEA, STORM))
    page.keyboard.press("j")
    page.keyboard.press("s")
    expect(tea.get_by_role("button", name="Save", pressed=True)).to_be_visible()
    for key in "jjo":
        page.keyboard.press(key)
    expect(storm.get_by_role("button", name="Read", pressed=True)).to_be_visible()
    assert graph.engine.database.run("MATCH ()-[:SKIPPED]->(item) RETURN collect(item.id)", {})[0][0] == ["golf"]

    storm.get_by_label("Tag, follow or mute").click()
    storm.get_by_role("textbox", name="Tag").fill("later")
    audit(page)
    page.keyboard.press("Enter")
    expect(storm.get_by_role("link", name="#later")).to_be_visible()
    storm.get_by_label("Tag, follow or mute").click()
    press(storm, "Mute Florida")
    headlines(page).to_have_text([TEA])
    press(page, "Undo")
    headlines(page).to_have_text([TEA, GOLF, STORM])

    follow(page, "Saved")
    headlines(page).to_have_text([TEA])
    page.get_by_label("Tags").get_by_role("link", name="#later").click()
    headlines(page).to_have_text([STORM])
    audit(page)
    follow(page, "History")
    headlines(page).to_have_text([STORM])


def test_the_inbox_is_worked_through_and_a_feed_is_changed(feeds, page, reader, audit):
    follow(page, "Inbox")
    if page.viewport_size["width"] < 900:
        page.get_by_text("Folders and feeds").click()
    audit(page)
    gazette = page.locator(".tree a", has_text="Gazette")
    gazette.click()
    headlines(page).to_have_count(2)
    press(page.locator(".card", has_text=GOLF), "Read")
    expect(gazette).to_contain_text("1 unread")
    page.get_by_text("Mark as read").click()
    press(page, "All of them")
    expect(page.get_by_role("heading", name="All read")).to_be_visible()
    press(page, "Undo")
    headlines(page).to_have_text([STORM])

    follow(page, "Settings")
    page.get_by_label("Name").fill("The paper")
    page.get_by_label("Folder").fill("Town")
    page.get_by_label("Priority").select_option("1")
    page.get_by_label("Paused").check()
    press(page, "Save changes")
    said(page, "saved")
    audit(page)
    changed = reader.feeds.list()[1]
    assert (changed.title, changed.section, changed.priority, changed.paused) == ("The paper", "Town", 1, True)
    press(page, "Unsubscribe")
    expect(page.get_by_role("heading", name="1 subscription")).to_be_visible()
    audit(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_acts_once_and_keeps_its_undo(stories, graph, visit, scripts):
    page = visit(java_script_enabled=scripts)
    page.goto("/inbox")
    graph.import_items([{"id": "late", "title": "Late news", "published": "2019-01-01"}])
    page.get_by_text("Mark as read").click()
    page.get_by_role("button", name="All of them").dblclick()
    said(page, "Marked 3 stories")
    headlines(page).to_have_text(["Late news"])
    press(page, "Undo")
    headlines(page).to_have_count(4)
    if scripts:  # The second click comes once the button has turned into its opposite.
        save = page.locator(".card", has_text=TEA).get_by_role("button", name="Save")
        save.click()
        expect(save).to_have_attribute("aria-pressed", "true")
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        press(page, "Undo")
        said(page, "Undone")
        expect(save).to_have_attribute("aria-pressed", "false")


def test_the_facets_of_many_matches_are_counted_when_a_menu_opens(graph, page):
    graph.import_items(
        {"id": str(n), "title": f"Bulletin {n}", "source": "Post" if n < 2 else "Mail"} for n in range(25)
    )
    page.goto("/search?q=bulletin&use=")
    filters = page.get_by_label("Filters")
    expect(filters).not_to_contain_text("Mail")
    filters.get_by_text("Source").click()
    expect(filters.get_by_role("link", name="Mail")).to_contain_text("23")
    filters.get_by_role("link", name="Post").click()
    headlines(page).to_have_count(2)


def test_a_search_is_completed_narrowed_saved_and_corrected(stories, page, reader, audit):
    reader.follow("natural disasters")
    page.keyboard.press("/")
    page.keyboard.type("florid")
    page.get_by_role("option", name="Florida").first.click()
    headlines(page).to_have_count(2)
    filters = page.get_by_label("Filters")
    filters.get_by_text("Source").click()
    filters.get_by_role("link", name="Post").click()
    headlines(page).to_have_text([STORM])
    filters.get_by_text("Save", exact=True).click()
    audit(page)
    press(page, "Save this search")
    said(page, "Saved the search")
    page.goto("/search")
    follow(page, "Florida")
    headlines(page).to_have_text([STORM])

    page.get_by_text("Why", exact=True).click()
    page.get_by_role("button", name=re.compile("Less of this.*Hurricane")).first.click()
    said(page, "less of Hurricane")
    press(page, "Undo")
    said(page, "Undone")
    page.get_by_role("button", name=re.compile("Wrong concept.*Hurricane")).first.click()
    expect(page.locator(".topics")).not_to_contain_text("Hurricane")
    page.locator(".corrections summary").click()
    page.get_by_label("Also about").fill("crick")
    page.get_by_role("option", name="Cricket").first.click()
    audit(page)
    page.locator(".corrections").get_by_role("button", name="Add").click()
    expect(page.locator(".topics")).to_contain_text("Cricket")
    page.locator(".corrections summary").click()
    press(page, "Not about Cricket")
    expect(page.locator(".topics")).not_to_contain_text("Cricket")
    follow(page, "Why is this low?")
    expect(page.get_by_text("It is number")).to_be_visible()
    audit(page)


def test_a_spelling_is_corrected_and_an_expression_is_previewed(stories, visit, audit):
    page = visit(viewport={"width": 360, "height": 740})
    page.goto("/search?q=flordia")
    expect(page.locator(".callout")).to_contain_text("Showing stories for Florida")
    follow(page, "Newest")
    headlines(page).to_have_text([GOLF, STORM])
    audit(page)
    follow(page, "Search for flordia instead")
    expect(page.get_by_text("No story matches")).to_be_visible()

    page.goto("/profile/mutes")
    field = page.get_by_role("combobox", name="Mute")
    field.fill("source:mail (tea")
    expect(page.locator(".matches")).to_contain_text("character 13 opens a bracket")
    field.fill("source:mail -tea")
    expect(page.get_by_label("These go")).to_contain_text(GOLF)
    expect(page.locator(".matches")).to_contain_text(f"This would hide 1 story in all: {GOLF}")
    press(page, "Mute")
    expect(page.get_by_role("link", name="hides 1 story")).to_be_visible()


def test_the_profile_is_read_and_changed(stories, page, reader, audit):
    reader.rate("golf", 10)
    reader.rate("tea", 1)
    page.goto("/profile")
    page.get_by_role("combobox", name="Interest").fill("natural disasters")
    page.keyboard.press("Tab")
    press(page, "Preview")
    expect(page.get_by_label("Your page would be")).to_contain_text(STORM)
    audit(page)
    press(page, "Follow")
    said(page, "You follow Natural disasters")
    page.goto("/profile")
    page.get_by_label("Weight of Natural disasters").fill("0.4")
    said(page, "less of Natural disasters")
    audit(page)

    follow(page, "Words")
    expect(page.locator(".telling").first).to_contain_text("golf")
    audit(page)
    follow(page, "Rules")
    page.get_by_role("textbox", name="Rule").fill("likes(X) :- mentions(X, golf).")
    page.get_by_label("Effect").select_option("To the top")
    expect(page.locator(".matches")).to_contain_text("Put stories that mention golf at the top")
    press(page, "Add rule")
    page.get_by_role("switch", name="golf").click()
    said(page, "The rule is off")
    audit(page)
    page.get_by_role("link", name="golf").click()
    expect(page.get_by_role("link", name=GOLF)).to_be_visible()
    page.go_back()

    follow(page, "Mutes")
    page.get_by_role("combobox", name="Mute").fill('"tea"')
    page.keyboard.press("Enter")
    follow(page, "hides 1 story")
    expect(page.get_by_role("link", name=TEA)).to_be_visible()
    audit(page)
    follow(page, "Ranking")
    page.get_by_label("Diversity").fill("0.8")
    said(page, "variety")
    assert reader.variety().diversity == 0.8
    audit(page)


def test_a_search_becomes_a_daily_alert(stories, visit, reader, audit):
    page = visit(viewport={"width": 360, "height": 740}, timezone_id="Asia/Tokyo")
    page.goto("/search?q=florida")
    follow(page, "Alert me")
    with Webhook() as webhook:
        page.get_by_label("Address").fill(webhook.address)
        page.get_by_label("Name").fill("Phone")
        press(page, "Add")
        page.get_by_label("When").select_option("7")
    expect(page.get_by_text("This matches 2 stories")).to_be_visible()
    press(page, "Add alert")
    expect(page.get_by_text("To Phone · daily at 07:00, Asia/Tokyo")).to_be_visible()
    assert [alert.text for alert in reader.alerts.list()] == ["florida"]
    audit(page)


def test_a_user_is_added_and_invited_to_a_group(stories, page, audit):
    follow(page, "Account")
    audit(page)
    follow(page, "Status")
    expect(page.locator(".figures div", has_text="Items")).to_contain_text("3")
    audit(page)
    follow(page, "Users")
    page.get_by_label("Name").fill("guest")
    page.get_by_label("Password").fill("another password")
    press(page, "Add user")
    said(page, "guest can now log in")
    page.goto("/groups")
    page.get_by_label("New group").fill("Flat")
    press(page, "Start group")
    page.get_by_text("Invite", exact=True).click()
    page.get_by_label("User’s name").fill("guest")
    audit(page)
    press(page, "Send invitation")
    follow(page, "Account")
    press(page, "Log out")
    page.get_by_label("Name").fill("guest")
    page.get_by_label("Password").fill("another password")
    audit(page)
    press(page, "Log in")
    headlines(page).to_have_count(3)
    page.goto("/groups")
    press(page, "Join Flat")
    follow(page, "Flat")
    expect(page.get_by_text("For guest, reader")).to_be_visible()
    headlines(page).to_have_count(3)


def test_one_of_three_hundred_feeds_is_found(feeds, visit, graph):
    more = """MATCH (user:User {name: 'reader'}) SET user._revision = randomUUID() WITH user UNWIND range(1, 298) AS n
        CREATE (user)-[:SUBSCRIBES {section: 'Folder ' + n % 12}]->(:Feed {url: 'urn:' + n, title: 'Feed ' + n})"""
    graph.engine.database.run(more, {})
    page = visit()
    follow(page, "Inbox")
    expect(page.locator(".tree li")).to_have_count(300)
    page.get_by_label("Find a feed").fill("cour")
    expect(page.locator(".tree li:visible")).to_have_text(["Courier 1 unread"])
    page.locator(".tree li:visible").click()
    headlines(page).to_have_text([TEA])
