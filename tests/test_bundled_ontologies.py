"""The bundled knowledge is large, even and sound."""

from collections import Counter, defaultdict

import networkx as nx
import pytest

from graphrec.annotation.senses import senses
from graphrec.knowledge.bundled import read_bundled, sources
from graphrec.sources.documents import load
from graphrec.sources.ontology import read_ontology
from graphrec.store.concepts import Stored
from graphrec.words import singular


@pytest.fixture(scope="module")
def bundled():
    return read_bundled()


@pytest.fixture(scope="module")
def files():
    return {path.stem: read_ontology(load(path)) for path in sources()}


@pytest.fixture(scope="module")
def hierarchy(bundled):
    return nx.DiGraph((one.source, one.target) for one in bundled.relations if one.type != "RELATED")


@pytest.fixture(scope="module")
def domains(bundled, hierarchy):
    """What lies under each topic that has none above it."""
    topics = [concept.uri for concept in bundled.concepts if concept.kind == "topic"]
    return {uri: nx.ancestors(hierarchy, uri) for uri in topics if not hierarchy.out_degree(uri)}


def test_seventeen_domains_hold_enough_topics_and_instances(bundled, domains):
    topics = {concept.uri for concept in bundled.concepts if concept.kind == "topic"}
    assert len(domains) == 17
    assert min(len(under & topics) for under in domains.values()) >= 35
    assert len(topics) >= 2000
    assert len(set().union(*domains.values()) - topics) >= 3000


def test_each_concept_is_defined_once_with_a_label(files, bundled):
    defined = Counter(concept.uri for found in files.values() for concept in found.concepts)
    assert [uri for uri, times in defined.items() if times > 1] == []
    assert [concept.uri for concept in bundled.concepts if not (concept.label and concept.description)] == []


def test_no_link_dangles(bundled):
    known = {concept.uri for concept in bundled.concepts}
    assert [one for one in bundled.relations if not {one.source, one.target} <= known] == []


def test_the_hierarchy_has_no_cycle(hierarchy):
    assert list(nx.simple_cycles(hierarchy)) == []


def test_everything_but_places_lies_under_a_domain(bundled, domains):
    under = set(domains).union(*domains.values())
    assert [concept.uri for concept in bundled.concepts if concept.kind != "place" and concept.uri not in under] == []


@pytest.mark.parametrize(
    ("broad", "narrow"),
    [("linux", "systemd debian nixos"), ("rust", "cargo tokio"), ("self-hosting", "jellyfin proxmox")],
)
def test_an_interest_lies_above_its_ecosystem(hierarchy, broad, narrow):
    under = nx.ancestors(hierarchy, f"urn:graphrec:concept:{broad}")
    assert {f"urn:graphrec:concept:{name}" for name in narrow.split()} <= under


def test_a_name_that_two_concepts_share_is_declared_ambiguous(files):
    owners = defaultdict(set)
    for concept in (concept for found in files.values() for concept in found.concepts):
        for sense in senses(Stored(concept, "bundled", None), concept):
            if sense.role != "ambiguous":
                spelt = tuple(map(singular, sense.words)) if sense.spelling == "common" else sense.words
                owners[spelt, sense.spelling == "acronym"].add(concept.uri)
    assert {name: uris for name, uris in owners.items() if len(uris) > 1} == {}


def test_no_outside_id_is_on_two_concepts(bundled):
    claimed = Counter(match for concept in bundled.concepts for match in concept.matches)
    assert [match for match, times in claimed.items() if times > 1] == []
