"""A backlog is preannotated and then annotated, batch by batch, and no text is worked on twice."""

import threading

import numpy as np
import pytest

from graphrec.annotation import definitions, embeddings
from graphrec.annotation.annotator import Annotator, Annotators
from graphrec.ingest import annotating
from graphrec.model import Item
from graphrec.store import concepts, items

NEWS = [
    {"id": "1", "title": "Earthquake shakes Chile"},
    {"id": "2", "title": "Tennis final goes to five sets in Sydney"},
    {"id": "3", "title": "Police bank on new radios in Kenya"},
    {"id": "4", "title": "The striker scored twice before half time"},
    {"id": "5", "title": "Floods close roads in Peru"},
]
ANNOTATIONS = """
MATCH (item:Item)-[about:ABOUT]->(concept)
RETURN item.id AS id, concept.uri AS uri, about.weight AS weight ORDER BY id, uri
"""


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(annotating, "BATCH", 2)


@pytest.fixture
def worked(monkeypatch):
    """The ids of the items that the annotator is given, for the quick pass and in full."""
    ids, quick, weights = {"preannotated": [], "annotated": []}, Annotator.quick_weights, Annotator.weights

    def preannotating(self, item):
        ids["preannotated"].append(item.id)
        return quick(self, item)

    def weighing(self, batch, meanings):
        ids["annotated"].extend(item.id for item in batch)
        return weights(self, batch, meanings)

    monkeypatch.setattr(Annotator, "quick_weights", preannotating)
    monkeypatch.setattr(Annotator, "weights", weighing)
    return ids


def test_a_backlog_ranks_by_words_and_concepts_before_any_embedding(graph, reader, small_batches, monkeypatch):
    preannotated, resume, populate = threading.Event(), threading.Event(), annotating.Population.learn

    def pausing(*arguments):
        preannotated.set()
        resume.wait(60)
        populate(*arguments)

    monkeypatch.setattr(annotating.Population, "learn", pausing)
    reader.follow("Peru")
    graph.engine.background.defer()
    try:
        graph.import_items(NEWS)
        assert [hit.item.id for hit in reader.search("roads", use=())] == ["5"]
        assert preannotated.wait(60)
        assert graph.cypher("MATCH (item:Item) RETURN count(item._embedding) AS embedded") == [{"embedded": 0}]
        assert reader.recommend(use=["profile"])[0].item.id == "5"
    finally:
        resume.set()
        graph.engine.background.wait()
    assert graph.cypher("MATCH (item:Item) RETURN count(item._embedding) AS embedded") == [{"embedded": 5}]


def test_preannotating_leaves_no_trace(graph, monkeypatch, worked):
    graph.import_items(NEWS)
    at_once = graph.cypher(ANNOTATIONS)
    assert worked["preannotated"] == []
    graph.engine.database.run("MATCH (item:Item) DETACH DELETE item", {})
    monkeypatch.setattr(annotating, "BATCH", 2)
    graph.import_items(NEWS)
    assert len(worked["preannotated"]) == 5
    assert graph.cypher(ANNOTATIONS) == at_once


def test_text_that_has_not_changed_is_not_annotated_again(graph, small_batches, worked):
    graph.import_items(NEWS)
    graph.import_items(NEWS)
    moved = [{**row, "section": "World", "url": f"https://example.org/{row['id']}", "views": 7} for row in NEWS]
    assert graph.import_items(moved).updated == 5
    assert sorted(worked["preannotated"]) == sorted(worked["annotated"]) == list("12345")
    graph.import_items([{"id": "1", "title": "Earthquake shakes Peru"}])
    assert sorted(worked["annotated"]) == list("112345")


@pytest.mark.parametrize("step", ["preannotate", "annotate"])
def test_what_was_stored_before_a_crash_is_not_done_again(graph, small_batches, worked, monkeypatch, step):
    store, stored = getattr(items, step), []

    def crashing(database, batch, ontology):
        store(database, batch, ontology)
        stored.extend(one.id for one in batch)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(items, step, crashing)
        graph.import_items(row for row in NEWS if row["id"] != "4")
    assert graph.import_items(NEWS).unchanged == 4
    assert len(stored) == 2
    assert sorted(worked["preannotated"]) == sorted(worked["annotated"]) == list("12345")
    assert graph.cypher("MATCH (item:Changed) RETURN item") == []


def test_learning_a_name_does_not_read_the_earlier_ones_again(graph, monkeypatch):
    graph.annotate("Load the names")
    monkeypatch.setattr(concepts, "of_ontology", None)
    summaries = [
        "Shares in Quorvex Dynamics Inc rose after strong quarterly sales.",
        "Workers at Quorvex Dynamics Inc voted against the proposed contract.",
        "A court ordered Quorvex Dynamics Inc to recall several faulty pumps.",
    ]
    graph.import_items({"id": number, "summary": summary} for number, summary in enumerate(summaries))
    assert len(list(graph.items(about="Quorvex Dynamics"))) == 3


def test_entries_of_a_feed_that_has_gone_are_not_made_public(graph):
    items.save_entries(
        graph.engine.database, [items.FeedItem(Item("secret", "Members only"), "https://example.org/gone")]
    )
    assert graph.counts()["items"] == 0


def test_the_earliest_items_get_their_stories_while_later_ones_wait(graph, small_batches, monkeypatch):
    cluster_next, waiting = annotating.cluster_next, []

    def clustering(*arguments):
        waiting.append([row["item.id"][0] for row in graph.cypher("MATCH (item:Changed) RETURN item.id")])
        return cluster_next(*arguments)

    monkeypatch.setattr(annotating, "cluster_next", clustering)
    monkeypatch.setattr(annotating, "STORY_BATCH", 3)
    graph.import_items(
        {"id": row["id"] + source, "title": row["title"], "source": source, "published": f"2026-01-0{row['id']}"}
        for source in "ab"
        for row in reversed(NEWS[:3])
    )
    assert waiting[0] == ["3", "3"]
    stories = graph.cypher("MATCH (item:Item)-[:REPORTS]->(story) RETURN story.id, collect(item.id) AS items")
    assert sorted(sorted(row["items"]) for row in stories) == [["1a", "1b"], ["2a", "2b"], ["3a", "3b"]]


def test_another_process_finds_the_lexicon_and_the_definitions_in_the_home(graph, monkeypatch):
    def new_annotator():
        return Annotators(graph.engine.database, graph.home, graph.settings).current()

    text = "The Mercury strike spread from Hyderabad to Valencia"
    mentions = new_annotator().mentions(text)
    assert any((graph.home / "annotation/definitions").iterdir())
    monkeypatch.setattr(Annotators, "_load", None)
    monkeypatch.setattr(definitions.FileCache, "put", None)
    assert new_annotator().mentions(text) == mentions != []


def test_a_batch_gives_each_text_its_own_vector():
    texts = ["bank: sloping land", "Ufer", "bank: a firm that lends money", "bank: a row", "Ein Ufer am Fluss"]
    alone = np.vstack([embeddings.multilingual_vectors([text]) for text in texts])
    assert np.allclose(embeddings.multilingual_vectors(texts), alone, atol=1e-5)
