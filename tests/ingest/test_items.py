from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import graphrec
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Report
from graphrec.store import items

NOW = datetime(2027, 1, 1, tzinfo=UTC)
BOOKS = [
    {"id": "007", "title": "Hurricane season", "summary": "A year of storms.", "pages": 210, "published": "2020-05-01"},
    {"id": "7", "title": "Tennis for beginners", "authors": ["Anonymous"], "tags": ["sport"]},
]


def concepts(graph, item):
    return {
        row["label"] for row in graph.cypher("MATCH (:Item {id: $id})-[:ABOUT]->(c) RETURN c.label AS label", id=item)
    }


def ratings(graph):
    return {
        row["id"]: row["rating"]
        for row in graph.cypher("MATCH ()-[r:RATED]->(i) RETURN i.id AS id, r.rating AS rating")
    }


def test_importing_again_changes_nothing(graph):
    assert graph.import_items(BOOKS) == Report(added=2)
    stored = graph.cypher("MATCH (item:Item) RETURN item._revision AS revision ORDER BY item.id")
    assert graph.import_items(BOOKS) == Report(unchanged=2)
    assert graph.cypher("MATCH (item:Item) RETURN item._revision AS revision ORDER BY item.id") == stored


def test_the_sample_is_marked_as_made_up_and_imports_once(sample):
    items = list(sample.items())
    assert len(items) >= 200
    assert {item.source for item in items} == {"Sample (made up)"}
    assert sample.import_sample() == Report(unchanged=len(items))


def test_a_known_id_updates_its_item_and_keeps_what_the_row_leaves_out(graph, reader):
    graph.import_items(BOOKS)
    reader.rate("007", 8)
    assert graph.import_items([{"id": "007", "title": "Earthquake season"}]) == Report(updated=1)
    item = reader.item("007")
    assert (item.title, item.summary, item.properties) == ("Earthquake season", "A year of storms.", {"pages": 210})
    assert "Earthquake" in concepts(graph, "007")
    assert "Hurricane" not in concepts(graph, "007")
    assert reader.search("earthquake", use=())[0].item == item
    assert ratings(graph) == {"007": 8}


def test_unrelated_items_do_not_replace_stored_ones(graph, reader):
    graph.import_items(BOOKS)
    films = [
        {"id": "007", "title": "Spy returns", "summary": "Gadgets abound."},
        {"id": "7", "title": "Western dawn"},
        {"id": "8", "title": "New"},
    ]
    with pytest.raises(InputError, match="prefix"):
        graph.import_items(films)
    assert {item.title for item in graph.items()} == {book["title"] for book in BOOKS}
    assert graph.import_items(films, prefix="film:") == Report(added=3)
    assert graph.import_items(films, overwrite=True) == Report(added=1, updated=2)


def test_a_repeated_id_does_not_replace_an_unrelated_row(graph, reader):
    report = graph.import_items([{"id": 1, "title": "Hurricane season"}, {"id": 1, "title": "Western dawn"}])
    assert (report.added, [skip.place for skip in report.skipped]) == (1, ["id '1'"])
    assert reader.item("1").title == "Hurricane season"


def test_a_batch_annotated_while_the_ontology_changed_is_done_again(graph):
    graph.engine.database.run("CREATE (:Item:Changed {id: 'x', title: 'Hurricane season'})", {})
    items.annotate(graph.engine.database, [items.Annotated("x", None, bytes(384), [])], "an earlier revision")
    assert graph.cypher("MATCH (item:Changed) RETURN item.id AS id") == [{"id": "x"}]


def test_two_writers_link_the_same_hubs_in_opposite_orders(graph, home):
    def write(title):
        with graphrec.open(home) as writer:
            writer.import_items({"id": f"{title} {number}", "title": title} for number in range(20))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, ["Kenya and Peru", "Peru and Kenya"]))
    hubs = "MATCH ()-[:ABOUT]->(hub:Concept) WHERE hub.label IN ['Kenya', 'Peru'] RETURN hub.uri, count(*) AS links"
    assert [row["links"] for row in graph.cypher(hubs)] == [40, 40]


def test_a_mute_outlasts_its_concept(graph, reader):
    graph.import_items([{"id": "x", "title": "Zeppelins return"}])
    graph.ontologies.add_concept("Zeppelins")
    reader.mute("zeppelins")
    graph.ontologies.remove_concept("Zeppelins")
    assert reader.recommend() == []


def test_a_huge_id_or_a_lone_surrogate_does_not_lose_the_batch(graph):
    report = graph.import_items(
        [{"id": "x" * 9000, "title": "Long"}, {"id": "a", "title": "Half \ud83d"}, {"id": "b", "title": "Fine"}]
    )
    assert (report.added, len(report.skipped)) == (2, 1)


def test_files_are_imported_as_mappings_are(graph, tmp_path):
    (tmp_path / "items.csv").write_text("id,title\n1,Hurricane season\n", encoding="utf-8")
    (tmp_path / "items.jsonl").write_text('{"id": 1, "title": "Hurricane season"}\n', encoding="utf-8")
    assert graph.import_items(tmp_path / "items.csv") == Report(added=1)
    assert graph.import_items(tmp_path / "items.jsonl") == Report(unchanged=1)


def test_the_latest_rating_wins_and_bad_rows_are_reported_by_line(graph, tmp_path):
    graph.import_items(BOOKS)
    path = tmp_path / "ratings.csv"
    rows = ["u,007,5,2026-02-01", "u,007,1,2026-01-01", "u,7,0,2026-01-01", "u,9,3,2026-01-01", "u,7,3,2026-01-01"]
    path.write_text("\n".join(["user,item,rating,time", *rows]), encoding="utf-8-sig")
    report = graph.import_ratings(path, scale=(1, 5))
    assert ratings(graph) == {"007": 10, "7": 5.5}
    assert [skip.place[-6:] for skip in report.skipped] == ["line 4", "line 5"]
    assert graph.import_ratings(path, scale=(1, 5)).unchanged == 3


def test_events_are_stored_once(graph):
    graph.import_items(BOOKS)
    events = [{"user": "u", "item": "7", "kind": kind, "time": NOW} for kind in ("click", "skip", "dislike")]
    assert graph.import_events(events) == Report(added=3)
    assert graph.import_events(events) == Report(unchanged=3)
    assert ratings(graph) == {"7": 1}


def test_a_rating_can_be_changed_and_withdrawn(graph, reader):
    graph.import_items(BOOKS)
    reader.rate("7", 9, at=NOW)
    reader.rate("7", 2, at=NOW + timedelta(hours=1))
    assert ratings(graph) == {"7": 2}
    reader.unrate("7")
    assert ratings(graph) == {}
    with pytest.raises(NotFoundError, match="'8'"):
        reader.rate("8", 5)
    with pytest.raises(InputError, match="from 1 to 10"):
        reader.rate("7", 11)
