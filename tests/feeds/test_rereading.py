"""Entries that were read before are not parsed again, and nothing else comes of it."""

from unittest.mock import patch

import pytest

from graphrec.feeds.entry_cache import cached_update, full_update
from graphrec.model import Report
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.sources.rss import xml_entry

RSS = '{}<rss version="2.0"><channel><title>{}</title><lastBuildDate>{}</lastBuildDate>\n{}</channel></rss>'
STORM = "<item><guid>1</guid><title>Storm</title><description><![CDATA[<b>Gales</b> </item>]]></description></item>\n"
FLOOD = "<item><title>Café flooded</title><link>flood.html</link></item>\n"


def edition(entries, title="Bulletin", built="Monday", prologue="", encoding="utf-8"):
    return Document("https://example.org/feed", RSS.format(prologue, title, built, entries).encode(encoding))


def cache_of(document):
    return full_update(read_feed(document)).cache


def test_only_new_entries_are_read():
    cache = cache_of(edition(STORM))
    with patch("graphrec.sources.rss.xml_entry", wraps=xml_entry) as read:
        update = cached_update(edition(FLOOD + STORM, built="Tuesday"), cache)
        assert (update.item(0).title, read.call_count) == ("Café flooded", 1)


@pytest.mark.parametrize(
    "later",
    [
        edition(FLOOD + FLOOD + STORM + STORM),
        edition("<language>de</language>" + STORM),
        edition(STORM.replace("Gales", "Rain")),
        edition(STORM, title="Renamed"),
        edition(FLOOD + STORM + "<item/>"),
        edition(FLOOD + STORM + "<item><title>A & B</title></item>"),
        edition(FLOOD + STORM, prologue='<!DOCTYPE rss [<!ENTITY a "b">]>'),
        edition(FLOOD + STORM, encoding="utf-16"),
        edition(""),
    ],
)
def test_a_second_reading_is_what_a_first_would_be(later):
    update, whole = cached_update(later, cache_of(edition(STORM))), read_feed(later)
    assert (update.title, update.fingerprints) == (whole.title, full_update(whole).fingerprints)
    assert tuple(map(update.item, range(len(update.fingerprints)))) == whole.entries


def test_an_item_that_was_deleted_by_hand_comes_back(graph, site, rss, titles):
    graph.import_feed(site.serve("/feed", rss("Storm")))
    graph.engine.database.run("MATCH (item:Item) DETACH DELETE item", {})
    site.serve("/feed", rss("Flood", "Storm"))
    assert graph.refresh() == Report(added=2)
    assert titles(graph) == ["Flood", "Storm"]
