"""What a list costs in trips to Neo4j, and that saving them changes nothing that a reader sees."""

from functools import partial

import pytest
import restarting

from graphrec.ranking import analysis
from graphrec.store.database import Database

restart = partial(restarting.restart, candidates=10, estimated=40)


@pytest.fixture
def trips(monkeypatch):
    """The names of the queries that a call runs."""
    asked = []

    def noting(run):
        return lambda self, name, /, **given: asked.append(name) or run(self, name, **given)

    for way in ("read", "write"):
        monkeypatch.setattr(Database, way, noting(getattr(Database, way)))

    def of(call, *arguments):
        asked.clear()
        assert call(*arguments) != []
        return list(asked)

    return of


@pytest.fixture
def seasoned(sample, news, reader):
    """A reader with interests, a mute, ratings, a session and feeds, among other readers and too many items."""
    for feed in ("wire", "post"):
        news.story(*news.publish(feed, 20, news.feed(feed, ["reader"]), about="tennis")[:2])
    stories = [item.id for item in sample.items()]
    for number, user in enumerate([reader, *map(sample.user, "abc")]):
        user.follow("natural disasters")
        for place, item in enumerate(stories[number::25]):
            user.rate(item, 2 if place % 2 else 9)
    reader.mute("golf")
    reader.record(stories[-1], "click")
    restart(sample)
    sample.warm_up("reader")
    return stories


def test_a_warm_list_takes_three_trips(seasoned, reader, trips):
    reader.recommend(5)
    assert len(trips(reader.recommend, 5)) <= 3
    # Only a concept that is new to the process has to be spread, and the words beside it looked up.
    for query in ("sport", "tennis bulletin"):
        reader.search(query)
    for query in ("sport", "tennis bulletin", "bulletin", "thousands"):
        assert trips(reader.search, query) == ["items/look_up", "items/candidates", "items/page"], query


def test_feedback_prepares_the_next_list_and_changes_nothing_in_it(sample, seasoned, reader, trips, ids):
    for give in (partial(reader.record, seasoned[-2], "click"), partial(reader.rate, seasoned[-3], 10)):
        reader.recommend(5)
        give()
        assert len(trips(reader.recommend, 5)) <= 3
    prepared = ids(reader.recommend(5))
    restart(sample)
    assert ids(reader.recommend(5)) == prepared

    reader.record(seasoned[-4], "click")
    assert trips(reader.record, seasoned[-5], "click") == ["users/record"]


def test_a_server_prepares_once_it_is_idle(sample, seasoned, reader, trips):
    reader.recommend(5)
    sample.engine.background.defer()
    assert trips(reader.record, seasoned[-2], "click") == ["users/record"]
    sample.engine.background.wait()
    assert len(trips(reader.recommend, 5)) <= 3


def test_a_wrong_guess_at_what_a_reader_sees_leaves_no_trace_in_a_search(graph, reader):
    titles = ["Tennis final thrills", "Racket maker raises prices", "Tennis star's secret diet of mushrooms"]
    graph.import_items({"id": title, "title": title} for title in titles)
    graph.engine.database.run("MATCH (item:Item {id: $id}) SET item:Private", {"id": titles[-1]})
    guessed, checked = ([(hit.item.id, hit.score) for hit in reader.search("tennis")] for _ in range(2))
    assert guessed == checked and guessed[0][0] == titles[0]


def test_mutes_that_hide_all_the_newest_leave_a_full_page(graph, news, reader, ids):
    news.publish("noise", [f"Golf round {n}" for n in range(300)], about="golf")
    old = news.publish("old", 5, age=24, about="tennis")
    reader.follow("sport")
    reader.mute("golf")
    restart(graph)
    assert sorted(ids(reader.recommend(4))) == old[:4]


def test_a_broad_concept_is_counted_back_from_its_newest_stories(graph, news, reader, monkeypatch):
    mine = news.publish("mine", 30, about="tennis", gap=24 * 60)
    news.publish("theirs", 30, news.feed("log", ["owner"]), about="tennis")
    whole = reader.concepts.analyse("sport")
    monkeypatch.setattr(analysis, "BROAD", 20)
    monkeypatch.setattr(analysis, "USUAL_ITEMS", 5)
    news.publish("older", 50, about="tennis", age=24 * 100)

    latest = reader.concepts.analyse("sport")
    assert (latest.days, latest.counted_since) == (whole.days[-5:], whole.days[-5].day)
    assert [(one.label, one.items) for one in latest.together] == [("Tennis", 5)]
    assert [reader.concepts.newest("sport", limit=limit) for limit in (3, 8)] == [mine[:3], mine[:8]]
    assert reader.concepts.analyse("sport", since=whole.days[-9].day).period.items == 9
