from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.feeds import identity
from graphrec.feeds.identity import fingerprint
from graphrec.model import Item

FEED = "https://example.org/feed"
MONDAY, TUESDAY = (datetime(2024, 4, day, tzinfo=UTC) for day in (1, 2))
LEAD = "Winds of ninety miles an hour are expected along the whole coast."
STORY = Item("http://example.org/?p=1", "Storm nears", LEAD, url="http://example.org/a", published=MONDAY)


def identify(feed, entries, known):
    return identity.identify(feed, map(fingerprint, entries), known)


def stored(*entries):
    return dict(zip(identify(FEED, entries, {}), map(fingerprint, entries), strict=True))


def is_same(old, new):
    known = stored(old)
    return identify(FEED, [new], known) == list(known)


@pytest.mark.parametrize(
    "changes",
    [
        {"id": "https://example.org/?p=1", "url": "https://www.example.org/a/?utm_source=x", "title": "Storm hits"},
        {"id": "storm-hits", "title": "Storm hits"},
        {"id": "storm-hits", "title": "Storm hits", "published": TUESDAY},
        {"id": "storm-hits", "title": "Storm hits", "summary": "Roofs fly."},
        {"id": "storm-hits", "title": "Storm hits", "url": "http://example.org/storm-hits"},
        {"id": "new", "url": "http://example.net/new"},
        {"title": "Storm hits", "summary": "Roofs fly.", "published": TUESDAY},
        {"title": "Storm hits", "url": "http://example.org/storm-hits"},
    ],
)
def test_an_edited_entry_is_the_same_item(changes):
    assert is_same(STORY, replace(STORY, **changes))


@pytest.mark.parametrize("changes", [{"title": "Storm hits"}, {"summary": "Roofs fly."}, {"published": TUESDAY}])
def test_an_entry_with_neither_guid_nor_link_survives_one_edit(changes):
    bare = replace(STORY, id="", url=None)
    assert is_same(bare, replace(bare, **changes))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (STORY, Item(STORY.id, "Rates rise", "The bank acts.", url="http://example.org/b", published=TUESDAY)),
        (STORY, replace(STORY, id="2", summary="Calm again.", published=TUESDAY)),
        (Item("1", "Storm", url="http://example.org/"), Item("2", "Rates", url="http://example.org/")),
        (Item("1", "Storm", "Comments", published=MONDAY), Item("2", "Rates", "Comments", published=MONDAY)),
        (Item("1", "Daily note"), Item("2", "Daily note")),
    ],
    ids=["reused GUID", "reused link", "front page", "boilerplate", "recurring title"],
)
def test_another_story_is_another_item(old, new):
    assert not is_same(old, new)


@pytest.mark.parametrize("guid", ["", "shared"])
@pytest.mark.parametrize("url", [None, "http://example.org/news"])
def test_entries_without_their_own_guid_stay_apart_as_the_feed_rolls_on(guid, url):
    a, b, c = (Item(guid, title, url=url) for title in "abc")
    known = stored(a, b)
    ids = identify(FEED, [c, b], known)
    assert ids[0] not in known
    assert ids[1] == list(known)[1]


def test_entries_that_differ_only_in_their_guids_are_one_item():
    copies = [replace(STORY, id=guid) for guid in ("71", "72", "73")]
    known = stored(copies[2])
    assert len(set(identify(FEED, copies, {}))) == 1
    assert set(identify(FEED, copies, known)) == set(known)
    episodes = [replace(copy, audio=f"http://example.org/{copy.id}.mp3") for copy in copies]
    assert len(set(identify(FEED, episodes, {}))) == 3


def test_guids_are_per_feed():
    assert identify(FEED, [STORY], {}) != identify(FEED + "2", [STORY], {})


def test_an_original_that_returns_beside_its_edit_gets_a_free_id():
    [id] = stored(STORY)
    edited = replace(STORY, title="Storm hits")
    first, second = identify(FEED, [edited, STORY], {id: fingerprint(edited)})
    assert first == id != second


words = st.sampled_from(["", "a", "b"])
entries = st.lists(st.builds(Item, words, words, words, url=st.sampled_from([None, "http://example.org/a"])))


@settings(derandomize=True, deadline=None)
@given(entries, entries)
def test_ids_are_equal_only_for_duplicates_and_the_same_after_a_refetch_in_another_order(earlier, now):
    known = stored(*earlier)
    ids = identify(FEED, now, known)
    marks = list(map(fingerprint, now))
    assert len(set(marks)) == len(set(zip(ids, marks, strict=True)))
    assert len(set(ids)) == len({(id, repr(replace(entry, id=""))) for id, entry in zip(ids, now, strict=True)})
    assert identify(FEED, now[::-1], known) == ids[::-1]
    assert identify(FEED, now[::-1], known | dict(zip(ids, marks, strict=True))) == ids[::-1]
