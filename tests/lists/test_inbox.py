from datetime import timedelta

import pytest

from graphrec.errors import InputError, NotFoundError
from graphrec.ranking import paging


@pytest.fixture
def feeds(news):
    feeds = {
        "a": news.feed("a", ["reader"], "Tech"),
        "b": news.feed("b", ["reader", "other"], "Tech"),
        "open": news.feed("open"),
        "secret": news.feed("secret", ["other"], "Theirs"),
    }
    for age, (name, url) in enumerate(feeds.items()):
        news.publish(name, 3, url, about="cricket", age=24 * age)
    return feeds


def history(reader):
    return reader._engine.ranker.user(reader.name).history


def test_folders_count_what_is_unread(feeds, reader, graph):
    assert reader.inbox.mark_read(["a0", "b0", "b1", "secret0", "missing"]) == ["a0", "b0", "b1"]
    assert [
        (folder.name, folder.unread, [(feed.title, feed.unread) for feed in folder.feeds])
        for folder in reader.inbox.folders()
    ] == [("Tech", 3, [("a", 2), ("b", 1)]), (None, 3, [("open", 3)])]
    assert [feed.unread for feed in graph.user("other").inbox.feeds()] == [3, 3, 3]
    assert [(feed.title, feed.unread) for feed in graph.user(None).inbox.feeds()] == [("open", 3)]


def test_lists_of_a_feed_a_folder_and_everything(feeds, reader, ids):
    inbox = reader.inbox
    inbox.mark_read("a1")
    assert ids(inbox.items(feeds["a"])) == ["a0", "a2"]
    assert ids(inbox.items(feeds["a"], unread=False)) == ["a0", "a1", "a2"]
    assert ids(inbox.items(folder="Tech")) == ["a0", "a2", "b0", "b1", "b2"]
    assert ids(inbox.items())[5:] == ["open0", "open1", "open2"]
    for folder in (None, "Tech"):
        first = inbox.items(folder=folder, order="oldest", limit=2)
        rest = inbox.items(folder=folder, order="oldest", cursor=first.cursor)
        assert ids(first) + ids(rest) == ids(inbox.items(folder=folder))[::-1]
    for wrong in ({"feed": feeds["secret"]}, {"folder": "Theirs"}):
        with pytest.raises(NotFoundError):
            inbox.items(**wrong)
    for wrong in ({"order": "size"}, {"limit": 0}, {"cursor": "nonsense"}, {"cursor": "WzEsMl0."}, {"cursor": "é.é"}):
        with pytest.raises(InputError):
            inbox.items(**wrong)


@pytest.mark.parametrize("order", ["date", "rank"])
@pytest.mark.parametrize("folder", [None, "All"])
def test_a_cursor_neither_repeats_nor_drops_as_things_change(news, reader, ids, monkeypatch, order, folder):
    monkeypatch.setattr(paging, "WINDOW", 7)
    feed = news.feed("wire", ["reader"], "All")
    published = news.publish("match", 11, feed, about="cricket", gap=0)
    published += news.publish("storm", 11, feed, about="hurricane", gap=0)
    shown, cursor = [], None
    for turn in range(20):
        page = reader.inbox.items(folder=folder, order=order, limit=4, cursor=cursor, use={"profile"})
        shown += ids(page)
        if not (cursor := page.cursor):
            break
        assert len(page.hits) == 4
        reader.inbox.mark_read(shown[-1])
        if turn < 2:
            news.publish(f"late{turn}-", 2, feed, age=-1)
            reader.follow("hurricane", 1 - 2 * turn)
    assert len(shown) == len(set(shown))
    assert set(shown) >= set(published)


def test_by_rank_the_best_comes_first(feeds, news, reader, ids):
    news.publish("star", 1, feeds["a"], about="astronomy", age=99)
    reader.follow("astronomy")
    assert ids(reader.inbox.items(feeds["a"], order="rank"))[0] == "star0"
    assert ids(reader.inbox.items(feeds["a"], order="date"))[-1] == "star0"


def test_marking_as_read_teaches_nothing_and_can_be_undone(feeds, news, reader, ids):
    inbox, before = reader.inbox, history(reader)
    assert inbox.mark_all_read(folder="Tech", before=news.now - timedelta(hours=1)) == ["b0", "b1", "b2"]
    marked = inbox.mark_all_read()
    assert (len(marked), ids(inbox.items()), reader.recommend(), history(reader)) == (6, [], [], before)
    assert inbox.mark_unread(marked) == ids(inbox.items()) == marked
    assert ids(inbox.history()) == []


def test_saving_counts_as_a_like_unless_rated(feeds, news, reader, ids):
    inbox = reader.inbox
    for minute, item in enumerate(["a1", "a0", "b0"]):
        inbox.save(item, at=news.now + timedelta(minutes=minute))
    reader.rate("a0", 3)
    assert {one.item[0]: (one.rating, one.saved) for one in history(reader).rated} == {
        "a0": (3, False),
        "a1": (9, True),
        "b0": (9, True),
    }
    reader.mute("cricket")
    first = inbox.saved(limit=2)
    assert (ids(first), ids(inbox.saved(cursor=first.cursor))) == (["b0", "a0"], ["a1"])
    inbox.unsave("b0")
    assert ids(inbox.saved()) == ["a0", "a1"]
    assert len(history(reader).rated) == 2
    with pytest.raises(NotFoundError):
        inbox.save("secret0")


def test_tags_and_states(feeds, news, reader, ids):
    inbox = reader.inbox
    for item, tag in [("a0", "work"), ("a0", "it's {odd}"), ("a1", "work"), ("a1", " work ")]:
        inbox.tag(item, tag)
    inbox.save("a0")
    inbox.mark_read("a0")
    reader.rate("a0", 7)
    assert inbox.tags() == {"it's {odd}": 1, "work": 2}
    assert [one.item[0] for one in history(reader).tags["work"]] == ["a0", "a1"]
    inbox.untag("a1", "work")
    assert ids(inbox.tagged("work")) == ["a0"]
    states = inbox.states(["a0", "a1", "secret0"])
    assert {item: (state.read, state.saved, state.rating, state.tags) for item, state in states.items()} == {
        "a0": (True, True, 7, ("it's {odd}", "work")),
        "a1": (False, False, None, ()),
    }
    assert [chip.uri for chip in states["a1"].concepts] == [news.uri("cricket")]
    assert not news.graph.user(None).inbox.states(["open0"])["open0"].read


def test_cards_above_an_opened_one_are_skips(feeds, news, reader, ids):
    reader.inbox.open("a0", at=news.now - timedelta(minutes=1))
    reader.inbox.save("a1")
    reader.inbox.open("b1", above=["a0", "a1", "a2", "b0", "secret0"])
    assert {one.item[0] for one in history(reader).skipped} == {"a2", "b0"}
    assert ids(reader.inbox.history()) == ["b1", "a0"]
    reader.inbox.open("b0")
    assert [one.item[0] for one in history(reader).skipped] == ["a2"]
    with pytest.raises(NotFoundError):
        reader.inbox.open("secret0", above=["open0"])
