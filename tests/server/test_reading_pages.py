import html
import io
import json
import re
from datetime import UTC, datetime, timedelta

from flask import render_template_string

from graphrec.model import Hit, Item, Reason

IN_PLACE = {"X-In-Place": "1"}


def test_each_mark_lists_its_story_and_can_be_undone(client, stories):
    for path, fields, listed in [("/item/save", {}, "/saved"), ("/item/tag", {"tag": "a & b"}, "/saved?tag=a+%26+b")]:
        client.send(path, id="tea", on="1", **fields)
        undo = client.notice()["undo"]
        assert client.headlines(listed) == [stories["tea"]]
        client.send(undo)
        assert client.headlines(listed) == []
    client.send("/item/read", id="tea", on="1")
    assert stories["tea"] not in client.headlines("/inbox")
    assert stories["tea"] in client.headlines("/inbox?all=1")
    assert client.headlines("/history") == []


def test_marking_the_older_ones_is_undone_only_by_whoever_did_it(graph, client, join):
    now = datetime.now(UTC)
    graph.import_items({"id": str(n), "title": f"Day {n}", "published": now - timedelta(n)} for n in (0, 3, 9))
    client.send("/inbox/read", days="1")
    undo = client.notice()["undo"]
    assert client.headlines("/inbox") == ["Day 0"]
    assert join("guest").send(undo, IN_PLACE).status_code == 404
    client.send(undo)
    assert client.headlines("/inbox") == ["Day 0", "Day 3", "Day 9"]


def test_filters_narrow_a_search_which_is_saved_with_them(graph, client, reader):
    rows = [("Hurricane in Florida", "Post", "2020-01-05"), ("Golf in Florida", "Mail", "2020-03-05")]
    graph.import_items({"id": by, "title": title, "source": by, "published": day} for title, by, day in rows)
    for narrowed in ("source=Post", "about=natural+disasters", "until=2020-01-05"):
        assert client.headlines(f"/search?q=florida&{narrowed}") == ["Hurricane in Florida"]
    assert client.get("/search?q=florida&since=soon").status_code == 400
    client.send("/search/save", name="Spring", q="florida", since="2020-03-01", use="fresh", profile="0.8")
    before = reader.inbox.searches.list()
    client.send("/search/forget", name="Spring")
    client.undo()
    assert reader.inbox.searches.list() == before
    assert before[0].options["since"] == "2020-03-01"


def test_less_of_this_lowers_a_weight_by_steps(graph, client, reader):
    uri = reader.follow("Cricket").uri
    for _ in range(5):
        client.send("/profile/nudge", uri=uri)
    assert [one.weight for one in reader.profile().interests] == [-1]
    client.send("/profile/nudge", uri=uri, more="1")
    client.undo()
    assert [one.weight for one in reader.profile().interests] == [-1]


def test_only_an_administrator_corrects_a_concept(graph, client, join, stories):
    uri, guest = graph.user("guest").follow("Hurricane").uri, join("guest")
    assert "Less of this" in guest.get("/").text
    assert "/item/correct" not in guest.get("/").text + guest.get("/story?id=storm").text
    assert guest.send("/item/correct", id="storm", uri=uri).status_code == 403
    client.send("/item/correct", id="storm", uri=uri)
    assert list(graph.items(about=uri)) == []
    client.undo()
    assert [item.id for item in graph.items(about=uri)] == ["storm"]


def test_a_correction_goes_to_each_report_of_a_story(graph, client):
    lead = "The storm made landfall near Tampa on Monday, cutting power to 40,000 homes."
    graph.import_items({"id": id, "title": "Hurricane hits Florida", "summary": lead, "source": id} for id in "ab")
    assert "Not about Hurricane" in client.get("/story?id=a").text
    client.send("/item/correct", id="a", concept="cricket", on="1")
    assert sorted(item.id for item in graph.items(about="cricket")) == ["a", "b"]
    client.undo()
    assert list(graph.items(about="cricket")) == []
    client.send("/item/correct", id="a", concept="crikcet", on="1")
    assert "The nearest are: Cricket" in client.notice()["text"]


def test_slight_reasons_are_behind_details_with_the_score(app):
    reasons = (Reason("fresh", 0.5, "New"), Reason("similar", 0.004, "Faint"), Reason("context", 0.004, "Fainter"))
    with app.test_request_context():
        template = "{% import 'macros/why.html' as why %}{{ why.reasons(hit) }}"
        shown, folded = render_template_string(template, hit=Hit(Item("a"), 0.508, 0.5, reasons)).split("<details>")
    assert "New" in shown
    assert "Faint" not in shown
    assert re.search(r"Details.*Faint.*Fainter.*Score.*0\.51", folded, re.S)


def test_a_mute_is_counted_explained_and_brought_back_as_it_was(client, reader, stories):
    client.send("/profile/mutes", mute='"golf"', days="7")
    [mute] = reader.mutes.list()
    assert re.search(f"hides 1 story.*{stories['golf']}", client.get("/profile/mutes?hidden=golf").text, re.S)
    assert "You muted <b>golf</b>" in client.get("/item/why?id=golf").text
    client.send("/profile/mutes/remove", target="golf")
    client.undo()
    assert reader.mutes.list() == [mute]


def test_a_story_leads_to_muting_its_feed(client, reader, feed, stories):
    reader.subscribe(feed)
    assert client.get("/latest").text.count("Mute this feed") == 1
    assert client.send("/profile/mutes/feed", IN_PLACE, id="tea").status_code == 404
    client.send("/profile/mutes/feed", id=next(reader.items(query="lighthouse")).id)
    assert [mute.target for mute in reader.mutes.list()] == [feed]


def test_a_learned_interest_is_confirmed_or_removed(client, reader, stories):
    reader.inbox.tag("storm", "hurricane")
    remove = re.search(r'action="(/profile/follow\?uri=[^"]+)&amp;weight=0"', client.get("/profile").text)[1]
    client.send(remove, weight="0")
    assert [(one.label, one.weight, one.learned) for one in reader.profile().interests] == [("Hurricane", 0, False)]
    assert "Ignored" in client.get("/profile").text


def test_a_group_needs_consent(client, join, reader, stories):
    guest = join("guest")
    client.send("/groups", name="Flat")
    [group] = reader.groups.list()
    client.send("/groups/invite", group=group.id, guest="guest")
    assert guest.get(f"/groups/read?group={group.id}").status_code == 400
    guest.send("/groups/accept", group=group.id)
    assert sorted(guest.headlines(f"/groups/read?group={group.id}&strategy=borda")) == sorted(stories.values())
    guest.send("/groups/leave", group=group.id)
    assert guest.get(f"/groups/read?group={group.id}").status_code == 404


def test_subscriptions_go_out_and_stars_come_in(client, reader, feed):
    reader.subscribe(feed, "Coast")
    assert re.search(f'Coast.*xmlUrl="{feed}"', client.get("/feeds/opml").text, re.S)
    stars = json.dumps([{"title": "An old favourite", "url": "https://example.org/old"}]).encode()
    client.send("/feeds/starred", starred=(io.BytesIO(stars), "starred.json"))
    assert client.headlines("/saved") == ["An old favourite"]
    client.send("/feeds/starred", starred=(io.BytesIO(b"{"), "starred.json"))
    assert "not a list of starred items" in client.notice()["text"]


def test_a_double_click_starts_one_group_and_is_no_way_back_into_it(graph, client, reader):
    def form():
        return {"name": "Flat", "nonce": re.search(r'name="nonce" value="(\w+)"', client.get("/groups").text)[1]}

    first = form()
    for _ in range(2):
        client.send("/groups", **first)
    [group] = reader.groups.list()
    assert client.notice()["text"] == "Started Flat. Invite someone to it."
    graph.user("guest").clear_context()
    reader.groups.invite(group.id, "guest")
    graph.user("guest").groups.accept(group.id)
    reader.groups.leave(group.id)
    client.send("/groups", **first)
    assert reader.groups.list() == []
    client.send("/groups", **form())
    assert [(one.name, one.members) for one in reader.groups.list()] == [("Flat", ("reader",))]


def test_next_passes_over_what_has_been_muted_since_the_list_was_shown(client, graph, stories):
    first, second, third = re.findall(r'href="(/item\?id=\w+&(?:amp;)?from=\w+)"', client.get("/latest").text)
    graph.user("reader").mute(f'"{stories[re.search(r"id=(\w+)", second)[1]]}"')
    page = client.get(html.unescape(first)).text
    assert [third] == [link for link in (second, third) if html.unescape(link) in html.unescape(page)]

    why = html.unescape(re.search(r'href="(/item/why[^"]+)', page)[1])
    assert "as unread" not in client.get(why).text


def test_many_mutes_are_listed_a_page_at_a_time_and_can_be_found(client, reader):
    for number in range(22):
        reader.mute(f'"word{number:02}"')

    def listed(query):
        return re.findall(r'<b dir="auto">word(\d+)', client.get(f"/profile/mutes?{query}").text)

    assert (len(listed("")), listed("page=2"), listed("q=D07")) == (20, ["20", "21"], ["07"])
