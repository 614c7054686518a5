"""Decides which concepts of different ontologies are the same, and which of them stands for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from graphrec.model import Concept, Ontology
from graphrec.store import ontologies
from graphrec.store.database import Database
from graphrec.store.ontologies import Identity, Listing
from graphrec.words import signs, singular, words

_PRECEDENCE = ("bundled", "public", "own", "learned")

type Known = Mapping[Listing, Sequence[Identity]]


class Links(NamedTuple):
    """What must change for equivalents to act as one. None takes back what a concept has."""

    same_as: dict[str, str | None]
    wikidata: dict[str, str | None]  # for a standing concept that has no id of its own, an equivalent's

    def store(self, database: Database) -> None:
        ontologies.link(database, self.same_as)
        ontologies.inherit_wikidata(database, self.wikidata)


def link_equivalents(database: Database) -> None:
    """Bring SAME_AS up to date."""
    missing_links(database).store(database)


def missing_links(database: Database, unstored: Mapping[str, Ontology] = {}) -> Links:
    """Of the relations, only LOCATED_IN has a bearing on these. `unstored` has ontologies that are on their way."""
    listings = sorted(ontologies.listed(database), key=lambda listing: _PRECEDENCE.index(listing.origin))
    if len(listings) < 2:
        return Links({}, {})
    known = {
        one: _identities(unstored[one.name]) if one.name in unstored else ontologies.identities(database, one.name)
        for one in listings
    }
    everything = [concept for part in known.values() for concept in part]
    standing = representatives(known)
    ids = {standing[c.uri]: c.wikidata for c in reversed(everything) if c.wikidata and c.uri in standing}
    return Links(
        {c.uri: standing.get(c.uri) for c in everything if standing.get(c.uri) != c.same_as},
        {c.uri: ids.get(c.uri) for c in everything if not c.wikidata and ids.get(c.uri) != c.inherited},
    )


def _identities(ontology: Ontology) -> list[Identity]:
    within = {source: target for source, kind, target, _ in ontology.relations if kind == "LOCATED_IN"}
    return sorted(Identity.of(one, within.get(one.uri)) for one in ontology.concepts if not one.retired)


def representatives(known: Known) -> dict[str, str]:
    """For each concept that has an equivalent in an earlier ontology, the URI of the earliest one.

    Two concepts of one ontology stay two, whatever ids they share. Learned names and users' aliases have no editor who
    meant them to differ, so any number of those may join one concept.
    """
    concepts = {concept.uri: concept for part in known.values() for concept in part}
    variants = {c.uri for at, part in known.items() for c in part if at.origin == "learned" and c.matches}
    order = {uri: (uri in variants, position) for position, uri in enumerate(concepts)}
    home = {c.uri: c.uri if at.name in ("own", "learned") else at.name for at, part in known.items() for c in part}
    groups: dict[str, list[str]] = {}
    for pairs, by_name in (_sharing_ids(concepts.values()), False), (_sharing_names(known), True):
        for one, other in pairs:
            left, right = groups.get(one.uri, [one.uri]), groups.get(other.uri, [other.uri])
            if {home[uri] for uri in left} & {home[uri] for uri in right}:
                continue
            if by_name and len({concepts[uri].wikidata for uri in left + right} - {None}) > 1:
                continue
            joined = sorted(left + right, key=order.__getitem__)
            groups.update(dict.fromkeys(joined, joined))
    return {uri: group[0] for uri, group in groups.items() if uri != group[0]}


def _sharing_ids(concepts: Iterable[Identity]) -> Iterator[tuple[Identity, Identity]]:
    by_uri: dict[str, list[Identity]] = defaultdict(list)
    by_wikidata: dict[str, list[Identity]] = defaultdict(list)
    for concept in (concept for concept in concepts if not concept.retired):
        for uri in (concept.uri, *concept.matches):
            by_uri[uri.replace("https://", "http://", 1)].append(concept)
        if concept.wikidata:
            by_wikidata[concept.wikidata].append(concept)
    for sharing in (sharing for index in (by_uri, by_wikidata) for sharing in index.values() if len(sharing) > 1):
        # Where several compete for one partner, the one with its label gets it.
        yield from sorted(combinations(sharing[:20], 2), key=lambda pair: _name(pair[0]) != _name(pair[1]))


def _sharing_names(known: Known) -> Iterator[tuple[Identity, Identity]]:
    """Namesakes that fit each other and no third. A user's own are left alone: they may mean something else."""
    from graphrec.knowledge.namesakes import Namesakes

    judge = Namesakes(concept for concept in next(iter(known.values())) if concept.kind == "place")
    named: dict[Listing, dict[tuple[str, ...], list[Identity]]] = {listing: defaultdict(list) for listing in known}
    for listing, concepts in known.items():
        for concept in (concept for concept in concepts if not concept.retired):
            named[listing][_name(concept)].append(concept)
    for first, later in combinations(known, 2):
        if later.origin == "own":
            continue
        for name in sorted(named[first].keys() & named[later].keys()):
            # A learned name's kind is a guess, and it has nothing else to go by.
            namesakes = product(named[first][name], named[later][name])
            pairs = [pair for pair in namesakes if later.origin == "learned" or judge.are_same(*pair)]
            partners = Counter(concept.uri for pair in pairs for concept in pair)
            yield from (pair for pair in pairs if partners[pair[0].uri] == partners[pair[1].uri] == 1)


def _name(concept: Identity) -> tuple[str, ...]:
    spelt = words(concept.label)
    return *(map(singular, spelt) if concept.kind == "topic" else spelt), signs(concept.label)


def successors(gone: Iterable[Concept], new: Iterable[Concept]) -> dict[str, str]:
    """A table without ids gives a moved or renamed concept another URI. It is the one new concept with its names."""
    by_label: dict[str, set[str]] = defaultdict(set)
    by_name: dict[str, set[str]] = defaultdict(set)
    for concept in new:
        by_label[concept.label.casefold()].add(concept.uri)
        for name in (concept.label, *concept.aliases):
            by_name[name.casefold()].add(concept.uri)
    found = {}
    for old in gone:
        sharing = {uri for name in (old.label, *old.aliases) for uri in by_name.get(name.casefold(), ())}
        if len(candidates := (by_label.get(old.label.casefold()) or sharing) - {old.uri}) == 1:
            found[old.uri] = candidates.pop()
    return found
