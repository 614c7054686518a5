"""Names that differ only in signs, accents or capitals name different concepts."""

from graphrec.model import Concept, Ontology


def test_adding_a_concept_overwrites_none_with_a_similar_name(graph):
    labels = ["Zorb+", "Zorb", "Zorb!", "Zorb++", "Zörb", "ZORB", "किला", "कील"]
    uris = [graph.ontologies.add_concept(label, kind="thing").uri for label in labels]
    assert len(set(uris)) == len(labels)
    assert [graph.ontologies.concept(label).uri for label in labels] == uris
    assert [one.concept.label for one in graph.annotate("Fans of Zorb+ say that Zorb is dull")] == ["Zorb+", "Zorb"]
    assert graph.ontologies.add_concept("zorb+", kind="thing").uri == uris[0]


def test_a_name_with_a_sign_leaves_the_plain_name_to_its_concept(graph, turtle):
    graph.ontologies.add_concept("Netflix+", aliases=["Glim+", "Glim"], kind="thing")
    graph.import_ontology(turtle("firms", 'pub:m a gr:Organisation ; skos:prefLabel "Microsoft+" .'))
    assert [one.concept.label for one in graph.annotate("Netflix opens Netflix+")] == ["Netflix", "Netflix+"]
    for label in ("Netflix", "Netflix+", "Microsoft", "Microsoft+"):
        assert graph.ontologies.concept(label).label == label
    graph.ontologies.remove_alias("Netflix+", "glim")
    assert graph.ontologies.concept("Netflix+").aliases == ("Glim+",)


def test_a_concept_keeps_a_uri_that_lacks_its_sign(graph):
    uri = "urn:graphrec:own:zorb"
    graph.engine.library.apply("own", "own", Ontology([Concept(uri, "Zorb+")], []))
    assert graph.ontologies.add_concept("Zorb").uri != uri
    assert graph.ontologies.add_concept("Zorb+", aliases="Zorb Plus").uri == uri


def test_rows_with_similar_labels_stay_apart_in_any_order(graph, tmp_path):
    rows = [",Re Zorb,", ",Re-Zorb,", "glim,Plovering,", ",Glim,", ",Quilling,re-zorb"]
    (table := tmp_path / "beats.csv").write_text("\n".join(["id,label,parent", *rows]))
    assert graph.import_ontology(table).added == 5
    assert [parent.label for parent in graph.ontologies.describe("Quilling").broader] == ["Re-Zorb"]
    table.write_text("\n".join(["id,label,parent", *reversed(rows)]))
    assert graph.import_ontology(table).unchanged == 5
