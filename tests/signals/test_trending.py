from datetime import UTC, datetime, timedelta

import pytest

NOW = datetime(2026, 3, 1, tzinfo=UTC)
IDS = ["hot", "dull", "unseen"]


@pytest.fixture(autouse=True)
def items(graph):
    graph.import_items({"id": id, "title": f"Item {id}"} for id in IDS)


def happen(graph, item, kind, readers, at=NOW):
    graph.import_events({"user": f"other{n}", "item": item, "kind": kind, "time": at} for n in readers)


def scores(reader, ids=IDS, at=NOW):
    return {hit.item.id: hit.score for hit in reader.rank(ids, use={"trending"}, at=at, weights={"trending": 1})}


def test_opens_raise_an_item_and_skips_lower_it(graph, reader):
    happen(graph, "hot", "click", range(4))
    happen(graph, "dull", "skip", range(4))
    found = scores(reader)
    assert 1 > found["hot"] > found["unseen"] == 0 > found["dull"]
    assert scores(reader, ["hot"]) == {"hot": found["hot"]}


def test_clicks_are_judged_against_showings_and_count_at_once(graph, reader):
    happen(graph, "hot", "click", range(3))
    happen(graph, "dull", "click", range(3))
    assert scores(reader)["hot"] == scores(reader)["dull"]
    happen(graph, "dull", "skip", range(3, 6))
    assert scores(reader)["hot"] > scores(reader)["dull"]


def test_attention_fades_and_is_never_more_than_whole(graph, reader):
    happen(graph, "hot", "click", range(4))
    before, now, later, long_after = (scores(reader, at=NOW + timedelta(hours=h))["hot"] for h in (-9, 0, 8, 100))
    assert before == now > later > long_after == 0


def test_what_one_or_two_readers_open_stays_private(graph, reader):
    happen(graph, "hot", "click", range(2))
    happen(graph, "hot", "skip", range(2))
    happen(graph, "dull", "skip", range(5))
    assert scores(reader)["hot"] == 0


def test_a_reader_is_not_one_of_the_three(graph, reader):
    happen(graph, "hot", "click", range(2))
    reader.record("hot", "click", NOW)
    assert scores(reader)["hot"] == 0


def test_coverage_counts_each_visible_source_once_and_fades(graph, reader):
    graph.engine.database.run(
        """
        MATCH (graph:Graphrec) SET graph.items = randomUUID()
        WITH graph MATCH (item:Item {id: 'hot'})
        SET item.source = 'Herald', item._time = $now, item._revision = graph.items
        CREATE (item)-[:REPORTS]->(story:Story {id: 'quake'}),
               (:Item {id: 'again', source: 'Herald'})-[:REPORTS]->(story),
               (:Item {id: 'open', source: 'Gazette'})-[:REPORTS]->(story),
               (closed:Item:Private {id: 'closed', source: 'Insider'})-[:REPORTS]->(story),
               (closed)-[:FROM]->(:Feed {url: 'https://example.org/insider'})<-[:SUBSCRIBES]-(:User {name: 'insider'})
        """,
        {"now": NOW},
    )
    public, private = (user.rank(["hot"], use={"trending"}, at=NOW)[0] for user in (reader, graph.user("insider")))
    assert [hit.reasons[0].text for hit in (public, private)] == ["Covered by 2 sources", "Covered by 3 sources"]
    assert private.score > public.score > 0
    assert scores(reader, at=NOW + timedelta(days=30))["hot"] == 0
