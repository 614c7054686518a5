from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from graphrec.errors import InputError
from graphrec.model import Report
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed


def test_importing_a_feed_again_changes_nothing(graph, rss, tmp_path):
    (path := tmp_path / "feed.xml").write_text(rss("Storm", "Flood"))
    assert graph.import_feed(path) == Report(added=2)
    before = graph.cypher("MATCH (item:Item) RETURN item.id, item._revision ORDER BY item.id")
    assert graph.import_feed(path) == Report(unchanged=2)
    assert graph.cypher("MATCH (item:Item) RETURN item.id, item._revision ORDER BY item.id") == before


@pytest.mark.parametrize(("guid", "title"), [("https://a.example/1", "Storm nears"), ("edited", "Storm arrives")])
def test_a_changed_guid_keeps_the_item_and_its_feedback(graph, reader, site, rss, guid, title):
    entry = "<guid>{}</guid><title>{}</title><link>https://a.example/storm</link><description>Gales.</description>"
    reader.subscribe(site.serve("/feed", rss(entry.format("http://a.example/1", "Storm nears"))))
    (item,) = reader.items()
    reader.rate(item.id, 9)
    reader.record(item.id, "click")
    site.serve("/feed", rss(entry.format(guid, title)))
    assert graph.refresh().added == 0
    kept = graph.cypher("MATCH (item:Item) RETURN item.title AS title, COUNT { (item)<-[:RATED|READ]-() } AS marks")
    assert kept == [{"title": title, "marks": 2}]


def test_shared_and_missing_guids_give_the_same_items_in_any_order(graph, site, rss):
    entries = [f"<guid>same</guid><title>{title}</title>" for title in ("Storm", "Flood")]
    entries += ["<title>Fire</title><link>https://a.example/fire</link>", "<title>Frost</title>", "<title>Fog</title>"]
    assert graph.import_feed(site.serve("/feed", rss(*entries))).added == 5
    site.serve("/feed", rss(*reversed(entries)))
    assert graph.refresh() == Report(unchanged=5)
    assert graph.import_feed(site.serve("/other", rss(*entries))).added == 5


def test_a_guid_is_looked_up_whole_and_not_sought_all_through_the_xml(rss):
    guids = ["4", "42", "https://a.example/420", "https://a.example/?p=1&amp;q=2"]
    feed = read_feed(Document("https://a.example/feed", rss(*guids).encode()))
    assert [entry.id for entry in feed.entries] == [guid.replace("amp;", "") for guid in guids]


def test_a_missing_title_or_a_bad_date_is_filled_in_once(graph, site, rss):
    dates = ["", "soon", "Mon, 01 Jan 0300 00:00:00 GMT", "Fri, 01 Jan 2999 00:00:00 GMT"]
    entry = "<guid>{0}</guid><description>Note {0}{2}</description><pubDate>{1}</pubDate>"
    graph.import_feed(site.serve("/feed", rss(*(entry.format(n, date, "") for n, date in enumerate(dates)))))
    first = {item.id: item.published for item in graph.items()}
    assert sorted(item.title for item in graph.items()) == ["Note 0", "Note 1", "Note 2", "Note 3"]
    assert all(abs(datetime.now(UTC) - date) < timedelta(hours=1) for date in first.values())
    site.serve("/feed", rss(*(entry.format(n, date, ", edited") for n, date in enumerate(dates))))
    assert graph.refresh().updated == 4
    assert {item.id: item.published for item in graph.items()} == first


def test_encodings_come_from_the_bytes_and_the_headers(graph, site, rss, titles):
    declared = '\n\n<?xml version="1.0" encoding="windows-1251"?>' + rss("Шторм")
    graph.import_feed(site.serve("/declared", declared.encode("cp1251")))
    graph.import_feed(site.serve("/bare", rss("Café"), headers={"Content-Type": "text/xml"}))
    header = {"Content-Type": "text/xml; charset=windows-1251"}
    graph.import_feed(site.serve("/header", rss("Буря").encode("cp1251"), headers=header))
    assert titles(graph) == ["Café", "Буря", "Шторм"]


@pytest.mark.parametrize(("status", "stored"), [(301, "/new/feed"), (302, "/old")])
def test_only_a_permanent_redirect_moves_the_subscription(graph, reader, site, rss, status, stored):
    reader.subscribe(old := site.serve("/old", rss("Storm")))
    site.serve("/old", status=status, headers={"Location": "/new/feed"})
    site.serve("/new/feed", rss("Storm", "<title>Flood</title><link>flood.html</link>"))
    assert graph.refresh() == Report(added=1, unchanged=1)
    assert [feed.url.partition("#")[0] for feed in reader.feeds.list()] == [site.url(stored)]
    assert {item.url for item in reader.items()} == {None, site.url("/new/flood.html")}
    assert reader.subscribe(old) == Report(unchanged=2)
    reader.unsubscribe(old)
    assert reader.feeds.list() == []


def test_a_huge_link_or_a_lone_surrogate_does_not_lose_the_feed(graph, site, rss):
    huge = f"<guid>{'g' * 9000}</guid><title>Storm &#55357;</title><link>https://a.example/{'x' * 9000}</link>"
    assert graph.import_feed(site.serve("/feed", rss(huge, "Flood"))).added == 2
    with pytest.raises(InputError, match="at most"):
        graph.import_feed(site.url("/" + "x" * 9000))


def test_two_writers_at_once_make_one_feed(graph, site, rss, titles):
    url = site.serve("/feed", rss("Storm hits Florida", "Flood hits Texas"))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: graph.user(name).subscribe(url), ["ann", "bob", "ann"]))
    assert (graph.counts()["feeds"], graph.counts()["items"]) == (1, 2)
    assert graph.cypher("RETURN COUNT { ()-[:FROM|SUBSCRIBES]->() } AS edges") == [{"edges": 4}]
    assert titles(graph.user("ann")) == titles(graph.user("bob")) == ["Flood hits Texas", "Storm hits Florida"]


def test_retention_keeps_what_was_marked_and_a_purged_entry_stays_gone(
    graph, reader, site, rss, titles, configure, tmp_path
):
    old = "<guid>{0}</guid><title>{0}</title><pubDate>Mon, 01 Jan 2001 00:00:00 GMT</pubDate>".format
    names = ["opened", "rated", "read", "saved", "skipped", "tagged", "unseen"]
    reader.subscribe(site.serve("/feed", rss("new", *map(old, names))))
    (path := tmp_path / "feed.xml").write_text(rss(old("filed")))
    graph.import_feed(path)
    graph.import_items([{"id": "1", "title": "catalogued", "published": "2001-01-01"}])
    ids = {item.title: item.id for item in reader.items()}
    reader.record(ids["opened"], "click")
    reader.record(ids["skipped"], "skip")
    reader.rate(ids["rated"], 2)
    reader.inbox.save(ids["saved"])
    reader.inbox.tag(ids["tagged"], "keep")
    reader.inbox.mark_read([ids["read"]])
    graph.refresh()
    assert len(titles(reader)) == 10
    configure(retention_days=30)
    graph.refresh()
    kept = ["catalogued", "filed", "new", "opened", "rated", "saved", "skipped", "tagged"]
    assert titles(reader) == kept
    configure(retention_days=0)
    site.serve("/feed", rss("new", "newer", old("read") + "<description>Edited.</description>", old("unseen")))
    assert graph.refresh().added == 1
    assert titles(reader) == sorted([*kept, "newer"])
