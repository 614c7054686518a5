"""No edit and no import puts a concept under itself."""

import pytest

from graphrec.errors import InputError


def parents(graph, name):
    return [concept.label for concept in graph.ontologies.describe(name).broader]


def test_an_edit_that_closes_a_cycle_is_refused(graph):
    graph.ontologies.add_concept("Zorbvoting", broader="by-election")
    for relation in ("broader", "instance_of", "located_in", "part_of"):
        with pytest.raises(InputError, match="Zorbvoting already lies under Politics"):
            graph.ontologies.relate("politics", relation, "Zorbvoting")
    graph.ontologies.add_concept("Quillvoting", broader="Zorbvoting")
    with pytest.raises(InputError, match="cycle"):
        graph.ontologies.add_concept("Zorbvoting", broader="Quillvoting")
    assert (parents(graph, "politics"), parents(graph, "Zorbvoting")) == ([], ["By-election"])


def test_an_import_leaves_out_what_closes_a_cycle_and_says_so(graph, turtle):
    ring = """
    :a a skos:Concept ; skos:prefLabel "Zorbcraft" ; gr:partOf :c .
    :b a skos:Concept ; skos:prefLabel "Quillknotting" ; skos:broader :a .
    :c a skos:Concept ; skos:prefLabel "Vatdyeing" ; skos:broader :b .
    :d a skos:Concept ; skos:prefLabel "Zorbvoting" ; skos:exactMatch ours:by-election ; skos:narrower :e .
    :e a skos:Concept ; skos:prefLabel "Statecraftery" ; skos:exactMatch ours:politics .
    """
    for _ in range(2):
        assert {place for place, _ in graph.import_ontology(turtle("ring", ring)).skipped} == {
            "Zorbcraft is part of Vatdyeing",
            "Statecraftery is a kind of Zorbvoting",
        }
    assert parents(graph, "Zorbcraft") == parents(graph, "politics") == []

    report = graph.import_ontology(turtle("ring", ':b skos:prefLabel "Quillknotting" ; skos:broader :c .'))
    assert (len(report.skipped), parents(graph, "Quillknotting")) == (1, ["Zorbcraft"])
