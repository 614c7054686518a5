"""Subscribers share a feed's items, and must not notice each other."""

import pytest


@pytest.fixture
def early(graph):
    return graph.user("early")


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
    graph.refresh()
    assert titles(reader) == ["After", "Before"]


def test_a_readers_history_outlasts_the_subscription(reader, site, rss, titles):
    reader.subscribe(url := site.serve("/feed", rss("Opened", "Rated", "Unseen")))
    ids = {item.title: item.id for item in reader.items()}
    reader.record(ids["Opened"], "click")
    reader.rate(ids["Rated"], 9)
    reader.unsubscribe(url)
    assert titles(reader) == ["Opened", "Rated"]
    assert [hit.item.title for hit in reader.inbox.history().hits] == ["Opened"]
