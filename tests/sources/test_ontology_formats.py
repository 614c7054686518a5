import json

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from graphrec.errors import InputError
from graphrec.model import Relation
from graphrec.sources import vocabulary as v
from graphrec.sources.documents import Document
from graphrec.sources.ontology import read_ontology

EX = "http://example.org/"
NAMESPACES = {"": EX, "skos": v.SKOS, "xl": v.SKOS_XL, "rdfs": v.RDFS, "owl": v.OWL, "schema": "https://schema.org/"}
NAMESPACES |= {"wd": v.WD, "wdt": v.WDT, "gr": v.GR, "dbo": v.DBO, "dbr": "http://dbpedia.org/resource/"}
PREFIXES = "".join(f"@prefix {name}: <{uri}> . " for name, uri in NAMESPACES.items())
STORMS = ':a a skos:Concept; skos:prefLabel "Tempête"; skos:narrower :b . :b skos:prefLabel "Gale"@en .'


def read(body, name="file.ttl"):
    return read_ontology(Document(f"file:///{name}", body if isinstance(body, bytes) else body.encode()))


def turtle(text):
    return read(PREFIXES + text)


def by_label(ontology):
    return {concept.label: concept for concept in ontology.concepts}


def edges(ontology):
    labels = {concept.uri: concept.label for concept in ontology.concepts}
    return {(labels.get(s, s), name if t == "RELATED" else t, labels.get(o, o)) for s, t, o, name in ontology.relations}


@pytest.mark.parametrize("extension", ["ttl", "nt", "nq", "trig", "n3", "rdf", "jsonld"])
@pytest.mark.parametrize("name", ["file.{}", "file.owl", "download"])
def test_every_syntax_whatever_the_file_is_called(extension, name):
    body = serialize(parse(PREFIXES + STORMS, RdfFormat.TURTLE), format=RdfFormat.from_extension(extension))
    assert edges(read(b"\xef\xbb\xbf" + body, name.format(extension))) == {("Gale", "BROADER", "Tempête")}


def test_rdf_xml_in_its_declared_encoding():
    xml = serialize(parse(PREFIXES + STORMS, RdfFormat.TURTLE), format=RdfFormat.RDF_XML).decode()
    assert "Tempête" in by_label(read(xml.replace("UTF-8", "ISO-8859-1").encode("latin-1")))


def test_labels_keep_their_language_and_may_be_shared():
    concepts = turtle("""
        :a skos:prefLabel "ouragan"@fr, "hurricane"@en-GB; skos:altLabel "cyclone"@mul; xl:altLabel :l .
        :l a xl:Label; xl:literalForm "typhoon"@en .
        :b skos:prefLabel "Sturm"@de .
        :c xl:prefLabel [xl:literalForm "tornado"]; skos:altLabel "cyclone"; skos:definition "A <b>funnel</b>" .
        :scheme a skos:ConceptScheme; skos:prefLabel "Weather" .""").concepts
    assert [(c.label, c.aliases, c.translations, c.description) for c in concepts] == [
        ("hurricane", ("typhoon", "cyclone"), ("ouragan@fr",), ""),
        ("Sturm", (), ("Sturm@de",), ""),
        ("tornado", ("cyclone",), (), "A funnel"),
    ]


def test_two_concepts_may_share_a_wikidata_id():
    concepts = turtle("""
        :a skos:prefLabel "A"; skos:exactMatch :other, wd:Q1 .
        :b skos:prefLabel "B"; owl:sameAs <https://www.wikidata.org/entity/Q1> .""").concepts
    assert [concept.wikidata for concept in concepts] == ["Q1", "Q1"]
    assert concepts[0].matches == (EX + "other", v.WD + "Q1")


def test_owl_classes_individuals_and_restrictions():
    ontology = turtle("""
        :madeFrom a owl:ObjectProperty; rdfs:label "made from" .
        :Grape a owl:Class; rdfs:subClassOf owl:Thing; owl:disjointWith :Wine; owl:deprecated false .
        :Wine rdfs:subClassOf :Drink, [owl:onProperty :madeFrom; owl:someValuesFrom :Grape],
            [owl:onProperty :colour; owl:cardinality 1] .
        :RedWine owl:equivalentClass [owl:intersectionOf (:Wine [owl:onProperty :goesWith; owl:hasValue :brie])] .
        :Sack a owl:Class; owl:deprecated true .
        :brie a owl:NamedIndividual . :old_claret a :RedWine . :C_000123 a owl:Class .""")
    concepts = by_label(ontology)
    assert edges(ontology) == {
        *(("Wine", "BROADER", EX + "Drink"), ("Wine", "made from", "Grape"), ("Red Wine", "BROADER", "Wine")),
        *(("Red Wine", "goes with", "brie"), ("old claret", "INSTANCE_OF", "Red Wine")),
    }
    assert [label for label in concepts if concepts[label].kind == "thing"] == ["brie", "old claret"]
    assert [label for label in concepts if concepts[label].retired] == ["Sack"]
    assert {skip.place for skip in ontology.skipped} == {EX + "Wine", EX + "C_000123"}


def test_wikidata():
    ontology = turtle("""
        wd:Q90001 rdfs:label "Ann Lee"@mul; wdt:P31 wd:Q5; wdt:P106 wd:Q90002; wdt:P19 wd:Q90003; wdt:P9 wd:Q90006 .
        wd:Q90002 rdfs:label "potter"@en .
        wd:Q90003 rdfs:label "Port"@en; wdt:P31 wd:Q90004; wdt:P17 wd:Q90005; wdt:P361 wd:Q90005 .
        wd:Q90004 rdfs:label "burgh"@en; wdt:P279 wd:Q515, wd:Q90004 .
        wd:Q90005 rdfs:label "Land"@en .
        wd:Q90006 rdfs:label "Kiln"@en; schema:description "pottery company in Land"@en; wdt:P17 wd:Q90005 .
        wd:P9 rdfs:label "owns"@en .""")
    concepts = by_label(ontology)
    assert [c.kind for c in ontology.concepts] == ["person", "topic", "place", "topic", "place", "organisation"]
    assert concepts["Ann Lee"].wikidata == "Q90001"
    assert 0.2 <= concepts["potter"].prominence < concepts["Ann Lee"].prominence <= 0.9
    assert edges(ontology) > {
        *(("Ann Lee", "INSTANCE_OF", "potter"), ("Ann Lee", "birth place", "Port"), ("Ann Lee", "owns", "Kiln")),
        *(("Port", "LOCATED_IN", "Land"), ("Port", "PART_OF", "Land"), ("Kiln", "country", "Land")),
        ("burgh", "BROADER", v.WD + "Q515"),
    }


def test_dbpedia_titles_and_redirects():
    [band] = turtle("""
        dbr:Kiln_\\(band\\) a dbo:Band; dbo:genre dbr:Folk . dbr:The_Kilns dbo:wikiPageRedirects dbr:Kiln_\\(band\\) .
    """).concepts
    assert (band.label, band.kind, band.aliases, band.ambiguous) == (
        "Kiln (band)",
        "organisation",
        ("The Kilns",),
        ("Kiln",),
    )


def test_our_own_vocabulary():
    ontology = turtle("""
        :kiln a gr:Organisation, :pottery; skos:prefLabel "Kiln"; gr:ambiguousLabel "Kiln"; skos:hiddenLabel "glaze";
            gr:basedIn <urn:graphrec:place:GB>; gr:partOf :group; skos:related <urn:graphrec:concept:art>, :away .
        <urn:graphrec:place:FR> a gr:Place; skos:altLabel "Gaul"; gr:locatedIn <urn:graphrec:place:europe> .
        <urn:graphrec:concept:art> skos:narrower :kiln .""")
    kiln, france = ontology.concepts
    assert (kiln.kind, kiln.prominence, kiln.cues, kiln.ambiguous) == ("organisation", 0.7, ("glaze",), ("Kiln",))
    assert (france.label, france.aliases, france.kind) == ("", ("Gaul",), "place")
    assert edges(ontology) == {
        *(("Kiln", "INSTANCE_OF", EX + "pottery"), ("Kiln", "based in", "urn:graphrec:place:GB")),
        *(("Kiln", "PART_OF", EX + "group"), ("", "LOCATED_IN", "urn:graphrec:place:europe")),
        *(("Kiln", None, "urn:graphrec:concept:art"), ("Kiln", "BROADER", "urn:graphrec:concept:art")),
    }


def test_iptc_json_is_read_without_its_remote_context():
    concepts = [
        {"uri": EX + "1", "type": [v.SKOS + "Concept"], "prefLabel": {"en-GB": "weather"}, "narrower": ["ex:2"]},
        {"uri": EX + "2", "prefLabel": {"en-GB": "fog"}, "retired": "2021-09-30T12:00:00+00:00"},
    ]
    scheme = {"@context": "https://www.iptc.org/std/IKOS/IKOS.jsonld", "uri": EX, "prefSchemeAlias": "ex"}
    ontology = read(json.dumps(scheme | {"type": v.SKOS + "ConceptScheme", "conceptSet": concepts}), "topics.json")
    assert [(concept.label, concept.retired) for concept in ontology.concepts] == [("weather", False), ("fog", True)]
    assert edges(ontology) == {("fog", "BROADER", "weather")}


def test_schema_org_json_ld():
    node = {"@context": "https://schema.org", "@id": EX + "1", "@type": "Person", "name": "Ann", "sameAs": v.WD + "Q1"}
    [ann] = read(json.dumps(node)).concepts
    assert (ann.label, ann.kind, ann.wikidata) == ("Ann", "person", "Q1")


RDF_XML = f'<rdf:RDF xmlns:rdf="{v.RDF}">\n<rdf:Description rdf:about="{EX}a">\n'


def with_entities(declarations, elements):
    return f'<!DOCTYPE r:RDF [\n{declarations}\n]>\n<r:RDF xmlns:r="{v.RDF}" xmlns:s="{v.SKOS}">\n{elements}</r:RDF>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_may_come_in_any_order_and_hold_markup(encoding):
    entities = f"""<!ENTITY nets '&home;nets/'> <!ENTITY name "<s:prefLabel>Trawl &amp; tów</s:prefLabel>">
    <!-- <!ENTITY home "no"> --> <!ENTITY home "{EX}">"""
    body = with_entities(entities, '<s:Concept r:about="&nets;1">&name;</s:Concept>').encode(encoding)
    [concept] = read_ontology(Document("file:///nets.rdf", body)).concepts
    assert (concept.uri, concept.label) == (EX + "nets/1", "Trawl & tów")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (PREFIXES + STORMS + "\n\n:c :d", "line 3"),
        (RDF_XML, "line 3"),
        (with_entities('<!ENTITY a "b">', "<r:Description\n>\n<r:RDF/>\n</r:Description>"), "line 7"),
        (with_entities('<!ENTITY a SYSTEM "a.txt">', "<s:Concept><s:note>&a;</s:note></s:Concept>"), "external"),
        (RDF_XML + "<rdf:RDF/>\n</rdf:Description></rdf:RDF>\n\n", "line 3"),
        ('{"@id": "a",\n\n?}', "line 3"),
        ('{"@context": "https://context.invalid/"}', "not fetched"),
        (f'<Ontology xmlns="{v.OWL}"/>', "save it as Turtle"),
        (PREFIXES + ":p a owl:ObjectProperty .", "no concepts"),
        ("", "no concepts"),
        ("colour,size\nred,2", "line 1"),
    ],
)
def test_a_bad_file_names_its_fault_in_one_line(body, message):
    with pytest.raises(InputError, match=message) as caught:
        read(body)
    assert "\n" not in str(caught.value)


def test_a_taxonomy_with_a_parent_column():
    table = (
        "ID;Name;Synonyms;Parent\n2;Gale;high wind, blow;1\n1;Weather;;-\n3;Fog;;weather\n4;Ice;;Cold\n4;Hail;;\n5;;;"
    )
    ontology = read(table, "My%20topics.csv")
    base = "urn:graphrec:taxonomy:my-topics:"
    assert ontology.relations == [Relation(base + id, "BROADER", base + "1") for id in "23"]
    assert by_label(ontology)["Gale"].aliases == ("high wind", "blow")
    assert sorted(skip.place for skip in ontology.skipped) == ["line 5", "line 6", "line 7"]


@pytest.mark.parametrize(
    "table",
    [
        "Level 1,Level 2\nCode,C\nCode,C++\nCode,Other\nFood,Other",
        "Category,Topic\nCode,\n,C\n,C++\n,Other\nFood,Other",
        "label,category\nOther,Food\nOther,Code\nC++,Code\nC,Code",
    ],
)
def test_a_taxonomy_with_a_column_per_level_has_the_same_uris_however_it_is_laid_out(table):
    ontology = read_ontology(Document("file:///a.csv", table.encode()), name="ours")
    uris = {concept.uri.removeprefix("urn:graphrec:taxonomy:ours:") for concept in ontology.concepts}
    assert uris == {"code", "code/c", "code/c%2B%2B", "code/other", "food", "food/other"}
    assert {(narrower, broader) for narrower, _, broader in edges(ontology)} == {
        *(("C", "Code"), ("C++", "Code"), ("Other", "Code"), ("Other", "Food"))
    }


def test_a_taxonomy_needs_labels():
    with pytest.raises(InputError, match="no column for labels"):
        read("colour,size\nred,2", "file.csv")


@pytest.mark.parametrize(
    ("rows", "ids"),
    [
        ("7,Boats,\n007,Spies,0.0\n8,Yachts,7.0\n9,Moles,007", ["7", "007", "8", "9"]),
        ('7,Boats,\n07,Spies,\n8,Yachts,"7,00"\n9,Moles,07', ["7", "07", "8", "9"]),
        ("1.0,Boats,\n2.0,Spies,\n3.0,Yachts,1\n4.0,Moles,2.0", ["1", "2", "3", "4"]),
        ("1.0,Boats,\n1.1,Spies,\n1.10,Yachts,1.0\n2.0,Moles,1.1", ["1.0", "1.1", "1.10", "2.0"]),
        ("1,Boats,\n1.0,Spies,\n2,Yachts,1\n3,Moles,1.0", ["1", "1.0", "2", "3"]),
    ],
)
def test_a_taxonomy_whose_ids_were_saved_as_decimals_keeps_its_parents(rows, ids):
    ontology = read(f"id,label,parent_id\n{rows}", "ours.csv")
    assert edges(ontology) == {("Yachts", "BROADER", "Boats"), ("Moles", "BROADER", "Spies")}
    assert ([concept.uri.rpartition(":")[2] for concept in ontology.concepts], ontology.skipped) == (ids, [])


def test_a_parent_is_found_in_a_column_of_any_such_name_however_its_accents_are_stored():
    ontology = read("label,Parent Ref\nCaf\xe9s,\nBistros,Cafe\u0301s", "ours.csv")
    assert edges(ontology) == {("Bistros", "BROADER", "Caf\xe9s")}


def test_a_parent_whose_id_lost_its_zeros_is_reported():
    ontology = read("id,label,parent\n007,Spies,\n8,Moles,7.0", "ours.csv")
    assert (ontology.relations, [skip.place for skip in ontology.skipped]) == ([], ["line 3"])
