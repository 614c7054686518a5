"""Subscribers share a feed's items, and must not notice each other."""

import json
from datetime import UTC, datetime

import pytest

from graphrec.backup import export_profile
from graphrec.store import schema

ENTRY = "<title>Harbour news</title><link>/story</link><description>Read more</description>"
ARTICLE = "".join(f"<p>A hurricane drove {n} trawlers behind the breakwater of the old town.</p>" for n in range(9))


@pytest.fixture
def early(graph):
    return graph.user("early")


def texts(graph, user):
    """An item's content, by every way to it."""
    (item,) = user.items()
    user.inbox.save(item.id)
    hits = user.search("harbour") + user.search("harbour", use=set()) + list(user.inbox.saved().hits)
    [exported] = json.loads(export_profile(graph.engine, user.name))["items"]
    return {item.content, user.item(item.id).content, exported.get("content", ""), *(hit.item.content for hit in hits)}


def finds(user, words):
    return {len(found) for found in (user.search(words), user.search(words, use=set()), list(user.items(query=words)))}


@pytest.mark.parametrize("public", [False, True])
def test_full_text_is_only_for_those_who_asked(graph, early, reader, site, rss, public):
    site.serve("/story", f"<html><body><article>{ARTICLE}</article></body></html>")
    url = site.serve("/feed", rss(ENTRY))
    early.subscribe(url)
    graph.import_feed(url) if public else reader.subscribe(url)
    early.feeds.set_full_text(url)
    (text,) = texts(graph, early)
    assert ("breakwater" in text, finds(early, "harbour breakwater")) == (True, {1})
    assert (texts(graph, reader), finds(reader, "breakwater")) == ({""}, {0})
    assert list(reader.items(about="hurricane")) == []

    site.serve("/story", status=404)
    reader.subscribe(url)
    reader.feeds.set_full_text(url)
    assert (texts(graph, reader), texts(graph, early)) == ({""}, {text})
    early.feeds.set_full_text(url, on=False)
    assert (texts(graph, early), finds(early, "breakwater")) == ({""}, {0})


def test_an_upgrade_gives_others_the_feeds_text_back(graph, early, reader, site, rss):
    url, database = site.serve("/feed", rss(ENTRY)), graph.engine.database
    early.subscribe(url)
    reader.subscribe(url)
    as_it_was_stored = """
        MATCH (:User {name: 'early'})-[subscription]->(:Feed)<-[entry:FROM]-(item)
        SET subscription.full_text = true, entry._full_text = item._fingerprint[3],
            item += {content: 'Behind the breakwater', _body: 'behind the breakwater', _text: 'other'}"""
    database.run(as_it_was_stored, {})
    database.write("graph/set_version", version=2)
    schema.migrate(database)
    graph.refresh()
    assert (texts(graph, early), finds(early, "breakwater")) == ({"Behind the breakwater"}, {1})
    assert (texts(graph, reader), finds(reader, "breakwater")) == ({""}, {0})


def test_an_undated_entry_is_dated_when_it_reached_each_subscriber(early, reader, site, rss):
    early.subscribe(url := site.serve("/feed", rss("Storm")))
    (first,), between = early.items(), datetime.now(UTC)
    reader.subscribe(url)
    dates = [next(reader.items()).published, reader.item(first.id).published, reader.search("storm")[0].item.published]
    assert min(dates) > between > early.item(first.id).published == first.published
    assert reader.feeds.list()[0].latest == dates[0].replace(microsecond=0)


def test_a_new_subscriber_gets_only_what_the_feed_lists(graph, early, reader, site, rss, titles):
    early.subscribe(url := site.serve("/feed", rss("Old storm", "Kept")))
    site.serve("/feed", rss("Kept", "New"))
    graph.refresh()
    assert reader.subscribe(url).added == 2
    assert (titles(reader), reader.search("storm", use=set())) == (["Kept", "New"], [])
    assert (reader.feeds.list()[0].items, reader.inbox.feeds()[0].unread) == (2, 2)
    site.serve("/feed", rss("Newer"))
    graph.refresh()
    assert (titles(reader), len(titles(early))) == (["Kept", "New", "Newer"], 4)
    graph.import_feed(url)
    assert (titles(graph), graph.user("third").inbox.feeds()[0].unread) == (["Newer"], 1)


@pytest.mark.parametrize("way", ["pause", "unsubscribe"])
def test_what_came_and_went_during_a_break_stays_unknown(graph, early, reader, site, rss, titles, way):
    url = site.serve("/feed", rss("Before"))
    early.subscribe(url)
    reader.subscribe(url)
    reader.feeds.pause(url) if way == "pause" else reader.unsubscribe(url)
    seen = titles(reader), reader.feeds.list()
    for entry in ("During", "After"):
        site.serve("/feed", rss(entry))
        graph.refresh()
    assert (titles(reader), reader.feeds.list()) == seen
    reader.feeds.resume(url) if way == "pause" else reader.subscribe(url)
    graph.refresh(due=True)
    assert titles(reader) == ["After", "Before"]


def test_a_readers_history_outlasts_the_subscription(reader, site, rss, titles):
    reader.subscribe(url := site.serve("/feed", rss("Opened", "Rated", "Unseen")))
    ids = {item.title: item.id for item in reader.items()}
    reader.record(ids["Opened"], "click")
    reader.rate(ids["Rated"], 9)
    reader.unsubscribe(url)
    assert titles(reader) == ["Opened", "Rated"]
    assert [hit.item.title for hit in reader.inbox.history().hits] == ["Opened"]
