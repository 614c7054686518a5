from datetime import UTC, datetime
from functools import partial

import pytest

from graphrec.ingest import external
from graphrec.store import items


@pytest.fixture
def script(graph):
    return partial(graph.engine.database.run, parameters={})


def ids(found):
    return sorted(item.id for item in found)


def test_a_concept_applies_to_stored_items_even_after_a_crash(graph, script, monkeypatch):
    graph.import_items([{"id": "old", "title": "Orbing comes to town"}])
    script("CREATE (:Concept:Changed {label: 'Zorbing', aliases: 'orbing', kind: 'game'})")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(external, "mark_items_naming", lambda *_: 1 / 0)
        graph.refresh()
    graph.import_items([{"id": "new", "title": "Zorbing is banned"}])
    assert graph.find_concepts("zorbin")[0].uri == "urn:graphrec:scripts:zorbing"
    assert ids(graph.items(about="Zorbing")) == ["new", "old"]
    assert graph.cypher("MATCH (node:Changed|_Adopting) RETURN node") == []
    graph.ontologies.remove("scripts")
    assert "Zorbing" not in [concept.label for concept in graph.find_concepts("zorbing")]


def test_an_edit_is_searched_and_annotated_afresh(graph, script):
    graph.import_items([{"id": "one", "title": "Earthquake in Chile"}])
    script("MATCH (item:Item) SET item:Changed, item.title = 'Floods in Peru', item.published = date('2020-02-03')")
    graph.engine.background.defer()
    graph.engine.annotate_changes()
    graph.engine.background.wait()
    assert ids(graph.items(query="floods", about="Peru", until="2020-02-04")) == ["one"]
    assert ids(graph.items(query="earthquake")) == ids(graph.items(about="Chile")) == []


def test_odd_values_are_made_to_fit(graph, reader, script):
    script("""
        CREATE (:Item:Changed {id: 7, title: 1984, tags: 'novel, classic', url: 'javascript:x()', published: 'soon',
                               html: '<p>Hello<script>x()</script></p>', shelf: 3}),
               (:Item:Changed {url: 'https://example.org/a', title: 'Ferry',
                               published: localdatetime('2026-01-02T03:04')}),
               (:Item:Changed {url: 'https://example.org/a', title: 'Its double'}), (:Item:Changed)
    """)
    graph.refresh()
    odd = reader.item("7")
    assert (odd.title, odd.tags, odd.url, odd.html) == ("1984", ("novel", "classic"), None, "<p>Hello</p>")
    assert odd.properties == {"shelf": 3, "url_as_written": "javascript:x()", "published_as_written": "soon"}
    assert reader.search("ferry")[0].item.published == datetime(2026, 1, 2, 3, 4, tzinfo=UTC)
    assert len(reader.rank(ids(graph.items()))) == 4


def test_a_scripts_own_annotations_and_interests_stand(graph, reader, script):
    reader.follow("opera")
    script("""
        MATCH (chile:Concept {label: 'Chile'}), (user:User)
        CREATE (:Item:Changed {id: 'one', title: 'A quiet day'})-[:ABOUT]->(chile), (user)-[:FOLLOWS]->(chile)
        SET user:Changed
    """)
    graph.refresh()
    assert "You follow Chile" in reader.recommend(use=["profile"])[0].reasons[0].text


def test_an_item_written_while_annotating_is_not_missed(graph, script, monkeypatch):
    annotating, late = graph.engine.annotating, ["CREATE (:Item:Changed {id: 'late', title: 'Ferry delayed'})"]
    catch_up = annotating.catch_up

    def write_first():
        while late:
            script(late.pop())
        catch_up()

    monkeypatch.setattr(annotating, "catch_up", write_first)
    graph.import_items([{"id": "early", "title": "Bridge opens"}])
    assert ids(graph.items(query="ferry")) == ["late"]


@pytest.mark.parametrize("first", ["import", "script"])
def test_an_edit_made_while_its_item_is_annotated_is_not_missed(graph, script, monkeypatch, first):
    edits = [
        "MATCH (item:Item), (kenya:Concept {label: 'Kenya'}) SET item:Changed CREATE (item)-[:ABOUT]->(kenya)",
        "MATCH (item:Item) SET item:Changed, item.published = datetime('2020-02-03T04:05:06.123456789[Asia/Tokyo]')",
        "MATCH (item:Item) SET item:Changed, item.title = 'Floods in Peru'",
    ]
    annotate = items.annotate

    def edit_first(*arguments):
        if edits:
            script(edits.pop())
        annotate(*arguments)

    monkeypatch.setattr(items, "annotate", edit_first)
    if first == "import":
        graph.import_items([{"id": "one", "title": "Earthquake in Chile"}])
    else:
        script(r"CREATE (:Item:Changed {id: 'one', title: 'Earthquake in Chile', summary: 'Half \ud83d'})")
        graph.refresh()
    assert ids(graph.items(query="floods", about="Peru", until="2020-02-04")) == ["one"]
    assert ids(graph.items(about="Kenya")) == ["one"]
    assert ids(graph.items(query="earthquake")) == ids(graph.items(about="Chile")) == []
