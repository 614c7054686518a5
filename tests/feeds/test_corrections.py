"""What an older graphrec misread is corrected in place."""

from dataclasses import replace

import pytest

from graphrec.feeds.entry_cache import OUTDATED, cached_update, full_update
from graphrec.model import Report
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.store import schema

POST = "<description>The otters are back at the weir.</description>"  # no GUID, link or date to know it by


def test_a_misread_entry_is_corrected_at_the_first_refresh_after_the_upgrade(graph, reader, site, rss, monkeypatch):
    def misread(document):
        feed = read_feed(document)
        return replace(feed, entries=(replace(feed.entries[0], title="A photo", summary="A photo"), feed.entries[1]))

    with monkeypatch.context() as older:
        older.setattr("graphrec.feeds.subscribing.read_feed", misread)
        reader.subscribe(site.serve("/feed", rss(POST, "Herons"), headers={"ETag": '"1"'}))
    [stored] = (item for item in reader.items() if item.title == "A photo")
    reader.rate(stored.id, 9)
    reader.record(stored.id, "click")

    migration = next(script for script in schema.migrations() if "outdated" in script)
    for _ in range(2):  # A migration that was interrupted is run again.
        graph.engine.database.run(migration.rstrip(";\n"), {})
    assert graph.refresh() == Report(updated=1, unchanged=1)
    assert reader.item(stored.id).title == "The otters are back at the weir."
    state = reader.inbox.states([stored.id])[stored.id]
    assert (state.read, state.rating) == (True, 9)

    site.serve("/feed", rss("Voles", POST, "Herons", title="Renamed"), headers={"ETag": '"2"'})
    assert graph.refresh().added == 1


@pytest.mark.parametrize(
    ("before", "after", "positions"),
    [
        (["<title>A photo</title>", "Herons"], ["<title>Voles</title>", POST, "Herons"], [1]),
        (["Herons", "<title>A photo</title>", "<title>Fog</title>"], ["Voles", "Herons", POST], [2]),
        (["<title>A photo</title>"], [POST], []),
        (["Photo", "Herons"], [POST, "Herons"], []),
    ],
)
def test_a_misread_entry_is_told_by_its_neighbours_and_by_nothing_less(rss, before, after, positions):
    old, new = (Document("https://example.org/feed", rss(*entries).encode()) for entries in (before, after))
    assert list(cached_update(new, OUTDATED + full_update(read_feed(old)).cache).former) == positions
