"""Entries that were read before are not parsed again, and nothing else comes of it."""

from unittest.mock import patch

import pytest

from graphrec.feeds.entry_cache import cached_update, full_update
from graphrec.model import Report
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.sources.rss import xml_entry
from graphrec.store.items import to_row
from graphrec.store.schema import migrations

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
        assert (update.row(0)["title"], read.call_count) == ("Café flooded", 1)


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
    assert list(map(update.row, range(len(update.fingerprints)))) == list(map(to_row, whole.entries))


def test_an_item_that_was_deleted_by_hand_comes_back(graph, site, rss, titles):
    graph.import_feed(site.serve("/feed", rss("Storm")))
    graph.engine.database.run("MATCH (item:Item) DETACH DELETE item", {})
    site.serve("/feed", rss("Flood", "Storm"))
    assert graph.refresh() == Report(added=2)
    assert titles(graph) == ["Flood", "Storm"]


def test_an_upgrade_brings_the_pictures_of_stored_entries(graph, reader, site, rss):
    text = "The harbour wall was mended in the spring, after a winter of storms had left a gap as wide as a bus. "
    feed = rss('<title>Wall</title><link>/wall</link><description>Mended &lt;img src="a.png"&gt;</description>')
    site.serve("/wall", f'<html><body><article><p>{text}</p><img src="b.png"><p>{text * 3}</p></article></body></html>')
    url = site.serve("/feed", lambda asked: (feed, 304 if asked.headers["If-None-Match"] else 200, {"ETag": "1"}))
    with patch("graphrec.sources.images.picture", return_value={}):  # as before the upgrade
        reader.subscribe(url)
        reader.feeds.set_full_text(url)
    (before,), run = reader.items(), graph.engine.database.run
    reader.inbox.mark_read([before.id])
    meaning = "MATCH (item:Item) RETURN item._serial, item._seen, item._time, item.content, item.summary, item:Changed"
    stored = list(run(meaning, {}))
    (migration,) = (script for script in migrations() if "keep their pictures" in script)
    for statement in filter(str.strip, migration.split(";\n")):
        run(statement, {})

    assert graph.refresh() == Report(updated=1)
    assert "<img" not in before.html and site.url("/b.png") in reader.item(before.id).html
    reader.feeds.set_full_text(url, False)
    assert site.url("/a.png") in reader.item(before.id).html
    assert (list(run(meaning, {})), reader.inbox.items().hits) == (stored, [])
    assert graph.refresh() == Report()
