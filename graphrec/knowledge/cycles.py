"""Finds the relations that would put a concept under itself, through any ontology's hierarchy and equivalents."""

from collections.abc import Collection, Container, Iterable
from graphlib import CycleError, TopologicalSorter

from graphrec.model import Relation
from graphrec.store import ontologies
from graphrec.store.database import Database

# Of the new relations in a cycle, the one whose type comes last here gives way.
HIERARCHY = ("BROADER", "INSTANCE_OF", "LOCATED_IN", "PART_OF")


def closing(
    database: Database,
    name: str,
    added: Collection[Relation],
    dropped: Container[Relation] = (),
    through: Iterable[str] | None = None,
) -> list[Relation]:
    """Those of the `added` relations that close a cycle, once the ontology `name` has lost the `dropped` ones.

    Once they are stored, the search can be limited to the cycles `through` some concepts.
    """
    new = dict.fromkeys(one for kind in HIERARCHY for one in added if one.type == kind)
    # A cycle lies wholly above each concept in it.
    starts = {one.target for one in new} if through is None else set(through)
    if not (new and starts):
        return []
    stored = ontologies.above(database, starts)
    if through is not None:
        new = {one: None for one in new if one.source in stored.standing}

    def edge(relation: Relation) -> tuple[str, str]:
        source, _, target, _ = relation
        return stored.standing.get(source, source), stored.standing.get(target, target)

    lasting = (one for one, owner in stored.relations if owner != name or not (one in dropped or one in new))
    return _closing({edge(one) for one in lasting}, {one: edge(one) for one in new})


def _closing(lasting: set[tuple[str, str]], new: dict[Relation, tuple[str, str]]) -> list[Relation]:
    """Every cycle lies within one strongly connected component, so only there are edges tried one by one."""
    edges = _without_leaves(lasting.union(new.values()))
    if _is_acyclic(edges):
        return []
    import networkx as nx

    components = nx.strongly_connected_components(nx.DiGraph(edges))
    component = {uri: number for number, uris in enumerate(components) for uri in uris}
    cyclic = {(source, target) for source, target in edges if component[source] == component[target]}
    accepted = nx.DiGraph(lasting & cyclic)
    accepted.add_nodes_from(component)
    refused = []
    for relation, (source, target) in new.items():
        if (source, target) in cyclic:
            if nx.has_path(accepted, target, source):
                refused.append(relation)
            else:
                accepted.add_edge(source, target)
    return refused


def _is_acyclic(edges: set[tuple[str, str]]) -> bool:
    """Most hierarchies are, and this tells it sooner than NetworkX is imported."""
    sorter = TopologicalSorter[str]()
    for source, target in edges:
        sorter.add(source, target)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def _without_leaves(edges: set[tuple[str, str]]) -> set[tuple[str, str]]:
    """Most of a hierarchy is leaves, which no cycle passes through. An edge between equivalents leads nowhere."""
    parents = {target for _, target in edges}
    return {(source, target) for source, target in edges if source in parents and source != target}
