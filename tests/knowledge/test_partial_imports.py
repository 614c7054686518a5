"""A file adds to its ontology and updates it. Replacing is asked for."""

import pytest

from graphrec.errors import DatabaseError, InputError

TRADES = """id,label,aliases,description,parent
1,Zorbcraft,zorbery,Work in zorb,
2,Quillknotting,quilling,,1
3,Vatdyeing,,,1
4,Loomwork,,,
"""


@pytest.fixture
def table(tmp_path):
    def write(rows, name="trades.csv"):
        (path := tmp_path / name).write_text(rows, encoding="utf-8")
        return path

    return write


def parents(graph, name):
    return [concept.label for concept in graph.ontologies.describe(name).broader]


def sizes(graph):
    return {listing.name: listing.concepts for listing in graph.ontologies.list()[1:]}


def test_some_rows_of_a_table_add_and_update_and_leave_the_rest(graph, table):
    graph.import_ontology(table(TRADES))
    patch = table("id,label,aliases,parent\n2,Quillknotting,knotwork,\n3,Vatdyeing,,4\n5,Netmaking,,Zorbcraft\n")
    report = graph.import_ontology(patch)
    assert sizes(graph) == {"trades": 5}
    assert (report.added, report.updated, report.kept, report.skipped) == (1, 2, 2, [])
    assert [removal.text for removal in report.removed] == ["Vatdyeing is a kind of Zorbcraft"]
    assert graph.ontologies.concept("knotwork").aliases == ("quilling", "knotwork")
    names = ("Quillknotting", "Vatdyeing", "Netmaking")
    assert [parents(graph, name) for name in names] == [["Zorbcraft"], ["Loomwork"], ["Zorbcraft"]]
    assert graph.import_ontology(patch).unchanged == 3

    graph.import_ontology(table("level 1,level 2,level 3\nZorbcraft,Quillknotting,Bowlining\n"))
    assert (sizes(graph), parents(graph, "Bowlining")) == ({"trades": 6}, ["Quillknotting"])
    assert graph.ontologies.concept("zorbery").description == "Work in zorb"


def test_statements_about_a_concept_leave_its_other_facts(graph, turtle):
    whole = """
    :c1 a skos:Concept ; skos:prefLabel "Zorbcraft" .
    :c2 a gr:Organisation, :c1 ; skos:prefLabel "Quill Guild" ; skos:definition "Makers" .
    """
    patch = ':c1 skos:narrower :c3 . :c3 a skos:Concept ; skos:prefLabel "Vatdyeing" . :c2 skos:altLabel "Quillers" .'
    graph.import_ontology(turtle("guilds", whole))
    graph.import_ontology(turtle("guilds", patch))
    guild = graph.ontologies.concept("Quillers")
    assert (guild.label, guild.kind, guild.description) == ("Quill Guild", "organisation", "Makers")
    assert parents(graph, "Quillers") == parents(graph, "Vatdyeing") == ["Zorbcraft"]


def test_replacing_is_asked_for_and_lists_what_goes(graph, table):
    graph.import_ontology(table(TRADES))
    shorter = table("id,label\n1,Zorbcraft\n3,Vatdyeing\n4,Loomwork\n")
    rehearsed = graph.import_ontology(shorter, replace=True, dry_run=True)
    assert [(kind, text) for kind, _, text in rehearsed.removed] == [
        ("concept", "Quillknotting"),
        ("name", "“zorbery” for Zorbcraft"),
        ("relation", "Vatdyeing is a kind of Zorbcraft"),
    ]
    assert sizes(graph) == {"trades": 4}
    assert graph.import_ontology(shorter, replace=True) == rehearsed
    assert (sizes(graph), parents(graph, "Vatdyeing")) == ({"trades": 3}, [])


def test_another_table_with_the_same_ids_overwrites_nothing(graph, table):
    other = "id,label\n1,Glimfishing\n2,Plovering\n"
    graph.import_ontology(table(TRADES, "our trades.csv"))
    with pytest.raises(InputError, match="unrelated concepts"):
        graph.import_ontology(table(other, "our trades.csv"))
    graph.import_ontology(table(other, "our-trades.csv"))
    assert sizes(graph) == {"our trades": 4, "our-trades": 2}
    assert graph.ontologies.describe("Glimfishing").equivalents == []


@pytest.mark.parametrize("failing", ["ontologies/save_relations", "ontologies/replace_relations"])
def test_an_interrupted_replacement_loses_nothing(graph, table, monkeypatch, failing):
    graph.import_ontology(table(TRADES))
    newer = table("id,label,parent\n1,Zorbcraft,\n3,Vatdyeing,5\n5,Wetwork,1\n")
    write = graph.engine.database.write

    def crashing(name, /, **parameters):
        if name == failing:
            raise DatabaseError("The server went away.")
        return write(name, **parameters)

    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(graph.engine.database, "write", crashing)
        graph.import_ontology(newer, replace=True)
    assert len(parents(graph, "Vatdyeing")) == len(parents(graph, "Quillknotting")) == 1
    graph.import_ontology(newer, replace=True)
    assert (sizes(graph), parents(graph, "Vatdyeing")) == ({"trades": 3}, ["Wetwork"])


def test_a_parent_that_an_rdf_file_lacks_is_reported_unless_it_is_anothers(graph, tmp_path):
    (file := tmp_path / "crafts.ttl").write_text("""
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/crafts#> .
        :thatching a skos:Concept ; skos:prefLabel "Thatching" ; skos:broader :roofin .
        :weaving a skos:Concept ; skos:prefLabel "Weaving" ; skos:broader <http://example.com/textiles> .
    """)
    [skip] = graph.import_ontology(file, dry_run=True).skipped
    assert (skip.place, "#roofin" in skip.reason) == ("Thatching", True)
