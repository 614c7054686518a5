"""Entries that were read before are not parsed again, and nothing else comes of it."""

import pytest

from graphrec.feeds.readings import read_again, reading_of
from graphrec.model import Report
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed

RSS = '{}<rss version="2.0"><channel><title>{}</title><lastBuildDate>{}</lastBuildDate>\n{}</channel></rss>'
STORM = "<item><guid>1</guid><title>Storm</title><description><![CDATA[<b>Gales</b> </item>]]></description></item>\n"
FLOOD = "<item><title>Café flooded</title><link>flood.html</link></item>\n"


def edition(entries, title="Bulletin", built="Monday", prologue="", encoding="utf-8"):
    return Document("https://example.org/feed", RSS.format(prologue, title, built, entries).encode(encoding))


def listing_of(document):
    return reading_of(read_feed(document), document).listing


def test_only_new_entries_are_parsed(monkeypatch):
    parsed = []
    monkeypatch.setattr("graphrec.feeds.readings.read_feed", lambda d: parsed.append(d.body) or read_feed(d))
    reading = read_again(edition(FLOOD + STORM, built="Tuesday"), listing_of(edition(STORM)))
    assert reading.entry(0).title == "Café flooded"
    assert [b"Storm" in body for body in parsed] == [False]


@pytest.mark.parametrize(
    "later",
    [
        edition(FLOOD + STORM + STORM),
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
    reading, whole = read_again(later, listing_of(edition(STORM))), read_feed(later)
    assert (reading.title, reading.marks) == (whole.title, reading_of(whole).marks)
    assert tuple(map(reading.entry, range(len(reading.marks)))) == whole.entries


def test_an_item_that_was_deleted_by_hand_comes_back(graph, site, rss, titles):
    graph.import_feed(site.serve("/feed", rss("Storm")))
    graph.engine.database.run("MATCH (item:Item) DETACH DELETE item", {})
    site.serve("/feed", rss("Flood", "Storm"))
    assert graph.refresh() == Report(added=2)
    assert titles(graph) == ["Flood", "Storm"]
