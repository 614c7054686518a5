import re
from datetime import datetime, timedelta

import pytest

STORM = "Hurricane Odile floods the coast of Florida and cuts power to thousands"


def titles(entries):
    return sorted(entry.title for entry in entries)


def test_each_list_is_a_feed_with_reasons(member, publish):
    member.user.subscribe(publish("Gazette", STORM, "Golf course opens"), "Coast")
    member.user.subscribe(publish("Herald", "Tea is dear"))
    member.user.follow("natural disasters")
    member.user.inbox.searches.save("Brews", "tea")
    first, *rest = member.entries("/for-you")
    assert (first.title, len(rest)) == (STORM, 2)
    assert "natural disaster" in first.summary.lower()
    assert all("Why: " in entry.content[0].value for entry in (first, *rest))
    assert titles(member.entries("/section", name="Coast")) == ["Golf course opens", STORM]
    assert titles(member.entries("/concept", name="natural disasters")) == [STORM]
    assert titles(member.entries("/search", name="Brews")) == ["Tea is dear"]
    assert {member.atom(path, name="Zzyzx").status_code for path in ("/section", "/concept", "/search")} == {404}


def test_a_story_is_one_entry_that_keeps_its_id_and_mutes_hold(member, publish):
    member.user.subscribe(publish("Gazette", STORM, hours_ago=5), "Coast")
    member.user.inbox.searches.save("Storms", "hurricane")
    [before] = member.entries("/for-you")
    member.user.subscribe(publish("Herald", STORM, hours_ago=1), "Coast")
    lists = {"/for-you": "", "/section": "Coast", "/concept": "Florida", "/search": "Storms"}
    for path, name in lists.items():
        [entry] = member.entries(path, name=name)
        assert entry.id == before.id
        assert "Also reported by" in entry.content[0].value
    member.user.mute("natural disasters")
    assert not any(member.entries(path, name=name) for path, name in lists.items())


def test_text_stays_text_and_an_unchanged_feed_is_not_sent_again(graph, member):
    graph.import_items([{"id": "tea", "title": "Tea"}])
    written = {"title": "Tea & <b>milk</b>\x0b", "html": "<p>Hot<script>x()</script></p>", "url": "javascript:x()"}
    graph.engine.database.run("MATCH (item:Item) SET item += $written, item._revision = 'new'", {"written": written})
    [entry], answer = member.entries("/for-you"), member.atom("/for-you")
    assert entry.title == "Tea & <b>milk</b>"
    assert "x()" not in answer.text
    assert member.atom("/for-you", {"If-None-Match": answer.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("period", ["day", "week"])
def test_a_digest_has_a_past_period_by_interest(graph, member, period):
    now = datetime.now().astimezone()
    then = now.replace(hour=12) - timedelta(days=1 if period == "day" else 7)
    past = {"storm": STORM, "twin": STORM, "otter": "Otters juggle pebbles", "tea": "Tea is dear", "golf": "Golf"}
    graph.import_items({"id": id, "title": title, "source": id, "published": then} for id, title in past.items())
    graph.import_items([{"id": "quake", "title": "Earthquake shakes Chile", "published": now}])
    member.user.follow("natural disasters")
    member.user.follow("otters juggle pebbles", 0.5)
    member.user.mute("golf")
    [edition] = member.entries(f"/digest/{period}")
    _, *shown = re.findall("<(?:h2|b)>(.*?)<", edition.content[0].value)
    assert shown == [STORM, "otters juggle pebbles", "Otters juggle pebbles", "Also worth reading", "Tea is dear"]


@pytest.mark.parametrize("base", ["https://example.org", "https://example.org/news"])
def test_links_come_from_the_base_url(graph, app_with, join, base):
    graph.import_items([{"id": "tea", "title": "Tea"}])
    member = join("reader", app=app_with(base_url=base))
    links = re.findall('href="([^"]+)', member.atom("/for-you").text)
    assert links == [f"{base}/", f"{base}/atom/for-you?token={member.secrets['feeds']}", f"{base}/item?id=tea"]
    servers = member.client.get("/api/v1/openapi.json").json["servers"]
    assert servers == [{"url": base.removeprefix("https://example.org") or "/"}]


def test_a_stray_parameter_is_harmless(member):
    query = {"token": member.secrets["feeds"], "path": "x"}
    assert member.client.get("/atom/for-you", query_string=query).status_code == 200
