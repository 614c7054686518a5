"""Importing, changing and removing ontologies."""

from dataclasses import replace

import pytest

from graphrec.errors import DatabaseError, InputError, NotFoundError
from graphrec.knowledge import bundled
from graphrec.model import Concept, Ontology
from graphrec.store.revisions import current_revisions

CRAFTS = """
:craft a skos:Concept ; skos:prefLabel "Zorbcraft" .
:knots a skos:Concept ; skos:prefLabel "Quillknotting" ; skos:broader :craft .
:dye a skos:Concept ; skos:prefLabel "Vatdyeing" ; skos:broader :craft ; skos:related :knots .
"""
ITEMS = [
    {"id": "knots", "title": "Village keeps quillknotting alive"},
    {"id": "other", "title": "Parliament debates the budget"},
]


def snapshot(graph):
    query = """
    MATCH (concept:Concept)
    RETURN count(concept), count(concept.wikidata), count(concept._same_as),
           sum(COUNT { (concept)-->() }), sum(COUNT { (concept)<-[:ABOUT]-() })
    """
    return tuple(graph.engine.database.run(query, {})[0])


def followed(graph):
    query = "MATCH (:User)-[follows:FOLLOWS]->(it) RETURN coalesce(it.uri, it.text), follows.weight"
    return [tuple(row) for row in graph.engine.database.run(query, {})]


def labels(concepts):
    return [concept.label for concept in concepts]


def test_new_concepts_reach_only_the_items_that_use_them_and_removal_restores_all(graph, turtle, about, annotated):
    graph.import_items(ITEMS)
    before = snapshot(graph)
    annotated.clear()
    assert graph.import_ontology(turtle("crafts", CRAFTS)).added == 3
    assert annotated == ["knots"]
    assert "Quillknotting" in about("knots")

    revisions = current_revisions(graph.engine.database)
    assert graph.import_ontology(turtle("crafts", CRAFTS)).unchanged == 3
    assert current_revisions(graph.engine.database) == revisions

    graph.user("reader").follow("quillknotting", 0.5)
    graph.ontologies.remove("crafts")
    assert snapshot(graph) == before
    assert followed(graph) == [("Quillknotting", 0.5)]


def test_a_new_version_renames_moves_and_deletes(graph, turtle):
    graph.import_ontology(turtle("crafts", CRAFTS))
    changed = """
    :craft a skos:Concept ; skos:prefLabel "Zorbcraft" .
    :knots a skos:Concept ; skos:prefLabel "Featherknotting" ; skos:broader ours:politics .
    """
    report = graph.import_ontology(turtle("crafts-2027", changed), replace=True)
    assert (report.added, report.updated + report.unchanged) == (0, 2)
    assert [listing.name for listing in graph.ontologies.list()] == ["graphrec", "crafts"]
    assert labels(graph.ontologies.describe("featherknotting").broader) == ["Politics"]
    assert graph.ontologies.describe("zorbcraft").narrower == []
    for gone in ("quillknotting", "vatdyeing"):
        with pytest.raises(NotFoundError):
            graph.ontologies.concept(gone)


def test_follows_corrections_and_relations_go_with_a_row_that_moves_and_is_renamed(graph, tmp_path, about):
    table = tmp_path / "beats.csv"
    table.write_text("level 1,level 2,aliases\nZorbcraft,Quillknotting,\n")
    graph.import_ontology(table)
    graph.import_items(ITEMS)
    graph.user("reader").follow("quillknotting")
    graph.ontologies.correct("other", "quillknotting", about=True)
    graph.ontologies.relate("quillknotting", "related", "politics")

    table.write_text("level 1,level 2,aliases\nZorbcraft,,\nVatwork,Featherknotting,Quillknotting\n")
    graph.import_ontology(table, replace=True)
    moved = graph.ontologies.describe("featherknotting")
    assert followed(graph) == [(moved.concept.uri, 1.0)]
    assert "Featherknotting" in about("other")
    assert [related.concept.label for related in moved.related] == ["Politics"]


def test_an_equivalent_enriches_a_bundled_concept_until_it_is_removed(graph, turtle):
    before = snapshot(graph)
    twin = """
    pub:vote a skos:Concept ; skos:prefLabel "Zorbvoting" ; skos:exactMatch ours:by-election, wd:Q999000111 .
    pub:postal a skos:Concept ; skos:prefLabel "Quillvoting" ; skos:broader pub:vote .
    """
    graph.import_ontology(turtle("votes", twin))
    [mention] = graph.annotate("Zorbvoting")
    assert (mention.concept.label, mention.concept.wikidata) == ("By-election", "Q999000111")
    assert graph.find_concepts("zorbvoting")[0].wikidata == "Q999000111"
    described = graph.ontologies.describe("http://dbpedia.org/test/vote")
    assert "Quillvoting" in labels(described.narrower)
    assert [(one.concept.label, one.ontology) for one in described.equivalents] == [("Zorbvoting", "votes")]
    graph.ontologies.remove("votes")
    assert snapshot(graph) == before


def test_a_file_about_a_bundled_concept_imports_twice_as_one(graph, turtle):
    path = turtle("extra", 'ours:by-election a skos:Concept ; skos:prefLabel "Zorbvoting" .')
    assert graph.import_ontology(path).added == 1
    assert graph.import_ontology(path).unchanged == 1
    assert graph.ontologies.concept("zorbvoting").label == "By-election"


def test_follows_and_corrections_move_with_same_as_and_back(graph, turtle, about):
    graph.import_items(ITEMS)
    graph.import_ontology(turtle("crafts", CRAFTS))
    graph.ontologies.correct("knots", "quillknotting", about=False)
    graph.ontologies.correct("other", "quillknotting", about=True)
    senior = turtle("senior", 'pub:k a skos:Concept ; skos:prefLabel "Featherwork" ; skos:exactMatch :knots .')
    graph.import_ontology(senior)
    assert {"Featherwork", "Quillknotting"} & {*about("other")} == {"Featherwork"}
    assert not {"Featherwork", "Quillknotting"} & {*about("knots")}

    graph.import_ontology(turtle("senior", 'pub:k a skos:Concept ; skos:prefLabel "Featherwork" .'), replace=True)
    assert {"Featherwork", "Quillknotting"} & {*about("other")} == {"Quillknotting"}

    graph.import_ontology(
        turtle("senior", 'pub:k a skos:Concept ; skos:prefLabel "Feather" ; skos:exactMatch :knots .')
    )
    graph.user("reader").follow("quillknotting")
    graph.ontologies.remove("senior")
    assert followed(graph) == [("http://example.org/knots", 1.0)]
    assert "Quillknotting" in about("other")
    assert "Quillknotting" not in about("knots")


def test_a_relation_to_another_ontology_is_stored_once_that_is_there(graph, turtle):
    child = turtle("child", ':loop a skos:Concept ; skos:prefLabel "Zorblooping" ; skos:broader :craft .')
    graph.import_ontology(child)
    graph.import_ontology(turtle("crafts", CRAFTS))
    graph.import_ontology(child)
    assert labels(graph.ontologies.describe("zorblooping").broader) == ["Zorbcraft"]


@pytest.mark.parametrize("failing", ["ontologies/create_concepts", "ontologies/save_relations", "ontologies/mark"])
def test_an_interrupted_import_is_finished_by_running_it_again(graph, turtle, about, monkeypatch, failing):
    graph.import_items(ITEMS)
    write = graph.engine.database.write

    def crashing(name, /, **parameters):
        if name == failing:
            raise DatabaseError("The server went away.")
        return write(name, **parameters)

    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(graph.engine.database, "write", crashing)
        graph.import_ontology(turtle("crafts", CRAFTS))
    graph.import_ontology(turtle("crafts", CRAFTS))
    assert "Quillknotting" in about("knots")
    assert labels(graph.ontologies.describe("zorbcraft").narrower) == ["Quillknotting", "Vatdyeing"]


def test_items_are_marked_and_detached_a_few_at_a_time(graph, turtle, about, monkeypatch):
    monkeypatch.setattr("graphrec.store.marking.BATCH", 2)
    monkeypatch.setattr("graphrec.store.ontologies.CONCEPT_BATCH", 1)
    graph.import_items({"id": str(n), "title": f"Village {n} keeps quillknotting alive"} for n in range(5))
    before = snapshot(graph)
    graph.import_ontology(turtle("crafts", CRAFTS))
    assert all("Quillknotting" in about(str(n)) for n in range(5))
    graph.ontologies.remove("crafts")
    assert snapshot(graph) == before


def test_retried_writes_double_nothing(graph, turtle, monkeypatch):
    concepts, *_, relations, _ = snapshot(graph)
    write = graph.engine.database.write
    monkeypatch.setattr(graph.engine.database, "write", lambda name, /, **p: [write(name, **p), write(name, **p)][1])
    graph.import_ontology(turtle("crafts", CRAFTS + ":craft skos:exactMatch ours:politics ."))
    after = snapshot(graph)
    assert (after[0], after[3]) == (concepts + 3, relations + 4)


def test_an_interrupted_bundled_upgrade_is_finished_and_keeps_users_additions(graph, monkeypatch):
    library, database = graph.engine.library, graph.engine.database
    graph.ontologies.add_alias("by-election", "zorbvoting")
    graph.ontologies.add_concept("Quillvoting", broader="by-election")
    present = bundled.read_bundled()
    renamed = [replace(c, label="Single-seat vote") if c.label == "By-election" else c for c in present.concepts]
    upgrade = Ontology([*renamed, Concept("urn:graphrec:concept:zorb", "Zorbcraft")], present.relations)
    write = database.write

    def crashing(name, /, **parameters):
        if name == "ontologies/update_concepts":
            raise DatabaseError("The server went away.")
        return write(name, **parameters)

    try:
        with monkeypatch.context() as patch:
            patch.setattr(bundled, "source_digest", lambda: "next")
            patch.setattr(bundled, "read_bundled", lambda: upgrade)
            patch.setattr(database, "write", crashing)
            with pytest.raises(DatabaseError):
                library.install_bundled()
            patch.setattr(database, "write", write)
            assert library.install_bundled()
            assert not library.install_bundled()
        described = graph.ontologies.describe("zorbvoting")
        assert described.concept.label == "Single-seat vote"
        assert "Quillvoting" in labels(described.narrower)
    finally:
        monkeypatch.setattr(bundled, "read_bundled", lambda: present)
        library.install_bundled()


def test_the_bundled_ontology_is_neither_removed_nor_replaced(graph, turtle):
    with pytest.raises(NotFoundError, match="can be removed"):
        graph.ontologies.remove("graphrec")
    with pytest.raises(InputError, match="graphrec's own"):
        graph.import_ontology(turtle("crafts", CRAFTS), name="graphrec")


def test_an_export_imports_again(graph, turtle, tmp_path):
    guild = """
    :guild a gr:Organisation, :craft ; skos:prefLabel "Zorb \\"Guild\\"" ; skos:altLabel "ZG", "Zorbgilde"@de ;
        skos:hiddenLabel "zorbist" ; gr:ambiguousLabel "Guild" ; skos:definition "Makers" ;
        gr:basedIn <urn:graphrec:place:FR> ; skos:exactMatch wd:Q999000111 .
    """
    graph.import_ontology(turtle("crafts", CRAFTS + guild))
    before = [graph.ontologies.describe(f"http://example.org/{name}") for name in ("guild", "knots")]
    assert before[0].related[0].relation == "based in"
    assert graph.ontologies.export(tmp_path / "out.ttl", "crafts") == 4
    graph.ontologies.remove("crafts")
    assert graph.import_ontology(tmp_path / "out.ttl").added == 4
    assert [graph.ontologies.describe(one.concept.uri) for one in before] == before
    with pytest.raises(InputError, match="Cannot write"):
        graph.ontologies.export(tmp_path / "no" / "out.ttl", "out")


def test_browsing_starts_at_the_top_and_cuts_long_lists(graph, turtle):
    graph.import_ontology(turtle("crafts", CRAFTS))
    top = labels(graph.ontologies.top_concepts())
    assert {"Politics", "Africa", "Zorbcraft"} <= {*top}
    assert not {"Election", "France", "Quillknotting"} & {*top}
    assert labels(graph.ontologies.top_concepts("crafts")) == ["Zorbcraft"]
    france = graph.ontologies.describe("France", limit=3)
    assert len(france.narrower) == 3 < france.totals["narrower"]
