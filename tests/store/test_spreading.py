"""The Cypher traversals, held against a plain NetworkX reference on generated graphs."""

import math
import random
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import pytest

from graphrec.model import Concept, Ontology, Relation
from graphrec.settings import Settings
from graphrec.store import spreading
from graphrec.store.spreading import intersect, spread

TYPES = {"BROADER": "broader", "INSTANCE_OF": "instance", "LOCATED_IN": "location", "PART_OF": "part"}
SETTINGS = Settings(hub_degree=5, frontier=1000, threshold=0.02, location_up=0.25)
KINDS = {"1": "place", "2": "place", "5": "place", "3": "person"}  # by the last digit of a URI; others are topics


def kind_of(uri):
    return KINDS.get(uri[-1], "topic") if uri.removeprefix("urn:test:").isdigit() else "topic"


def generated(seed, size=16):
    """Random relations, which make cycles, and a hub that half of the concepts hang from."""
    rng = random.Random(seed)
    uris = [f"urn:test:{number}" for number in range(size)]
    pairs = rng.sample(list(combinations(uris, 2)), size + 4)
    relations = set()
    for pair in pairs:
        source, target = rng.sample(pair, 2)
        relations.add(Relation(source, rng.choice([*TYPES, "RELATED"]), target))
    return sorted(relations | {Relation(uri, "INSTANCE_OF", uris[0]) for uri in uris[size // 2 :]})


def store(graph, relations):
    uris = {uri for relation in relations for uri in (relation.source, relation.target)}
    concepts = [Concept(uri, uri.replace(":", ""), kind_of(uri)) for uri in uris]
    graph.engine.library.apply("test", "own", Ontology(concepts, relations))
    return graph.engine.database


def moves(relations, settings):
    """Each relation as two edges, with its weight and whether it goes down."""
    network = nx.MultiDiGraph()
    for source, kind, target, _ in relations:
        up = getattr(settings, f"{TYPES[kind]}_up") if kind in TYPES else settings.related
        down = getattr(settings, f"{TYPES[kind]}_down") if kind in TYPES else settings.related
        network.add_edge(source, target, weight=up, down=False, type=kind)
        network.add_edge(target, source, weight=down, down=kind in TYPES, type=kind)
    return network


def allowed(network, edges, settings):
    """Down, with perhaps one last step aside. It may start with one step up to a topic that is no hub."""
    steps = [network.edges[edge] for edge in edges]
    turn = next((number for number, step in enumerate(steps) if not step["down"]), None)
    if turn is None:
        return True
    kinds = [kind_of(edges[0][0]), *(kind_of(edge[1]) for edge in edges)]
    if steps[turn]["type"] == "RELATED":
        return turn == len(edges) - 1 and kinds[-1] != "place"
    if kinds[0] == "place":
        return len(edges) == 1 and kinds[1] == "place" and steps[0]["type"] == "LOCATED_IN"
    through = [edge[0] for edge in edges[1:]]
    return (
        turn == 0
        and kinds[-1] != "place"
        and all(step["down"] or (step is steps[-1] and step["type"] == "RELATED") for step in steps[1:])
        and all(kind_of(uri) == "topic" and network.out_degree(uri) <= settings.hub_degree for uri in through)
    )


def along(network, edges, settings, activation, unbounded):
    """The activation at the end of a path, or 0 if a constraint stops it."""
    if not allowed(network, edges, settings):
        return 0
    descending = True
    for step, edge in enumerate(edges, 1):
        move = network.edges[edge]
        activation *= settings.decay * move["weight"] * (settings.sibling if move["down"] and not descending else 1)
        descending = descending and move["down"]
        if not (descending and unbounded):
            activation *= min(1, math.sqrt(settings.hub_degree / network.out_degree(edge[0])))
            if step > settings.steps or activation < settings.threshold:
                return 0
    return activation


def reference(relations, settings, seed, start=1.0, unbounded=True):
    """The best of all simple paths, by listing them."""
    network = moves(relations, settings)
    downhill = network.edge_subgraph(edge for edge in network.edges if network.edges[edge]["down"])
    paths = list(nx.all_simple_edge_paths(network, seed, set(network) - {seed}, cutoff=settings.steps))
    if unbounded and seed in downhill:
        paths += nx.all_simple_edge_paths(downhill, seed, set(downhill) - {seed})
    best = {seed: start}
    for edges in paths:
        if activation := along(network, edges, settings, start, unbounded):
            best[edges[-1][1]] = max(activation, best.get(edges[-1][1], 0))
    return best


def activations(reached):
    return {uri: reach.activation for uri, reach in reached.items()}


@pytest.mark.parametrize("seed", range(6))
def test_spreading_and_intersection_equal_the_reference(graph, seed):
    relations, settings = generated(seed), replace(SETTINGS, steps=3 - seed % 2)
    database, network = store(graph, relations), moves(relations, settings)
    seeds = sorted(network)

    for extent in ("full", "near"):
        for uri, reached in spread(database, settings, seeds, extent).items():
            assert activations(reached) == pytest.approx(reference(relations, settings, uri, 1.0, extent == "full"))
            assert all(network.has_edge(*hop) for reach in reached.values() for hop in pairwise(reach.path))
            assert all((reach.path[0], reach.path[-1]) == (uri, end) for end, reach in reached.items())

    rng = random.Random(seed)
    context = {uri: rng.uniform(0.3, 0.9) for uri in rng.sample(seeds, 3)}
    profile = {uri: rng.uniform(-1, 1) for uri in rng.sample(seeds, 8)} | {seeds[0]: 1.0}
    spreads = [reference(relations, settings, uri, weight, unbounded=False) for uri, weight in context.items()]
    expanded = {uri: 1 - math.prod(1 - one.get(uri, 0) for one in spreads) for uri in set().union(*spreads)}
    floor = settings.context_floor
    products = {uri: value * (floor + (1 - floor) * profile.get(uri, 0)) for uri, value in expanded.items()}
    met = intersect(database, settings, context, profile, expand=True).product
    assert activations(met) == pytest.approx({uri: product for uri, product in products.items() if product > 0})
    assert activations(intersect(database, settings, context, {}, expand=True).product) == pytest.approx(expanded)
    assert activations(intersect(database, settings, context, {}, expand=False).product) == pytest.approx(context)


def test_thirty_densely_related_concepts_inflate_nothing(graph):
    uris = [f"urn:test:{number}" for number in range(30)]
    relations = [Relation(one, "BROADER", other) for one in uris for other in uris if one != other]
    reached = spread(store(graph, relations), SETTINGS, uris[:1])[uris[0]]
    one_hop = SETTINGS.decay * SETTINGS.broader_down
    assert activations(reached) == pytest.approx(dict.fromkeys(uris, one_hop) | {uris[0]: 1})


def test_the_frontier_keeps_the_strongest_but_never_cuts_the_way_down(graph):
    chain = [Relation(f"urn:test:down{depth + 1}", "LOCATED_IN", f"urn:test:down{depth}") for depth in range(8)]
    weak = [Relation("urn:test:down0", "BROADER", f"urn:test:above{number}") for number in range(4)]
    strong = [Relation("urn:test:down0", "RELATED", f"urn:test:beside{number}") for number in range(2)]
    database = store(graph, chain + weak + strong)
    settings = replace(SETTINGS, frontier=2, steps=1)
    below = {f"urn:test:down{depth}" for depth in range(9)}
    reached = spread(database, settings, ["urn:test:down0"])["urn:test:down0"]
    assert reached.keys() == below | {"urn:test:beside0", "urn:test:beside1"}
    assert spread(database, settings, ["urn:test:down0"], "under")["urn:test:down0"].keys() == below


@pytest.mark.parametrize(
    ("seed", "reached", "unreached"),
    [
        ("natural disasters", "National Hurricane Center", "United States"),
        ("Venezuela", "Nicolás Maduro", "Colombia"),
        ("Venezuela", "Caracas", "South America"),
        ("basketball", "Miami Heat", "Florida"),
        ("hurricane", "earthquake", "Florida"),
    ],
)
def test_no_path_leads_on_to_a_place(graph, seed, reached, unreached):
    seed, reached, unreached = (graph.find_concepts(name)[0].uri for name in (seed, reached, unreached))
    found = spread(graph.engine.database, graph.settings, [seed])[seed]
    assert reached in found and unreached not in found


def test_a_frontier_that_is_sent_in_parts_reaches_the_same(graph, monkeypatch):
    def reached():
        found = spread(graph.engine.database, graph.settings, seeds)
        return {seed: {uri: reach.activation for uri, reach in found[seed].items()} for seed in seeds}

    seeds = [graph.find_concepts(name)[0].uri for name in ("Africa", "sport")]
    monkeypatch.setattr(spreading, "STATES", 10**6)
    whole = reached()
    monkeypatch.setattr(spreading, "STATES", 1)
    assert reached() == whole
