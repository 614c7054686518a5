"""The names that items use and no ontology has."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from graphrec.model import Concept, Kind
from graphrec.store import lucene
from graphrec.store.concepts import Stored, attested, to_concept
from graphrec.store.database import Database
from graphrec.store.ontologies import to_row
from graphrec.store.rows import batched, digest
from graphrec.words import signs, words

NAME = "learned"
PREFIX = "urn:graphrec:learned:"
PROMINENCE = 0.4
NEVER = 10**9  # more items than any name is looked for in


class Text(NamedTuple):
    id: str
    title: str
    summary: str
    content: str
    credits: list[str]  # its authors and its source
    story: str | None
    public: bool


class Entry(NamedTuple):
    concept: Concept
    items: int
    variants: list[Concept]


class Learned(NamedTuple):
    """All that was added between two revisions of the names."""

    before: str
    after: str
    concepts: list[Stored]


def learned_concept(name: str, kind: Kind, **more: Any) -> Concept:
    return Concept(PREFIX + quote("-".join(words(name)) + signs(name)), name, kind, prominence=PROMINENCE, **more)


def _key(name: str) -> str:
    """A digest, since the name may come from a private feed and outlast it."""
    return digest(words(name), *signs(name))


def recurring(database: Database, names: Iterable[str], least: int, limit: int) -> dict[str, list[str]]:
    """The names that are due to be judged, each with the ids of up to `limit` items that use it."""
    by_key = {_key(name): name for name in names}
    found: dict[str, list[str]] = {}
    for batch in batched(by_key, 2000):
        rows = [(key, lucene.mentioning([by_key[key]])) for key in batch]
        answer = database.read("population/recurring", names=rows, least=least, limit=limit)[0]["recurring"]
        found.update((by_key[key], ids) for key, ids in answer)
    return found


def cohesive(database: Database, pairs: Iterable[str], share: float) -> set[str]:
    """Those pairs of words that at least this share of the items with one of the two words have."""
    rows = [(pair, lucene.mentioning([pair]), [lucene.mentioning([word]) for word in pair.split()]) for pair in pairs]
    return set(database.read("population/cohesive", pairs=rows, share=share)[0]["pairs"]) if rows else set()


def texts(database: Database, ids: Collection[str], length: int) -> dict[str, Text]:
    rows = database.read("population/texts", ids=list(ids), length=length)[0]["texts"] if ids else []
    return {row[0]: Text(*row) for row in rows}


def postpone(database: Database, names: Mapping[str, int]) -> None:
    """Do not judge these names again until so many items use them."""
    database.write("population/postpone", names=sorted((_key(name), items) for name, items in names.items()))


def learn(database: Database, evidence: Mapping[Concept, Sequence[str]]) -> Learned:
    """Store concepts, each with the ids of some items that use its name. One that matches another is its variant."""
    by_uri = {concept.uri: concept for concept in evidence}
    rows = [to_row(concept, NAME, "learned") | {"_evidence": evidence[concept]} for concept in by_uri.values()]
    before, after, new = database.write("population/learn", concepts=rows)[0]
    return Learned(before, after, [Stored(by_uri[uri], "learned", same_as) for uri, same_as in new])


def listed(database: Database, user: str | None, uri: str | None = None) -> Iterator[Entry]:
    """What the user may know of, the newest first: all of it, or the concept or variant that has this URI."""
    for rows in batched(database.stream("population/list", user=user, section=None, uri=uri), 200):
        entries = [Entry(to_concept(node), items, [*map(to_concept, variants)]) for node, items, variants in rows]
        shown = attested(database, [one.uri for entry in entries for one in (entry.concept, *entry.variants)], user)
        for concept, items, variants in entries:
            visible = [one for one in variants if one.uri in shown]
            if concept.uri in shown and (items or concept.retired if concept.uri.startswith(PREFIX) else visible):
                yield Entry(concept, items, visible)


def family(database: Database, uri: str) -> dict[Concept, list[str]]:
    """A concept and all its variants, each with the ids of some items that use it."""
    return {to_concept(node): ids for node, ids in database.read("population/family", uri=uri)}


def readers(database: Database, items: list[str], uri: str) -> list[str | None]:
    """If the concept is a learned one, those who may see any of the items. None stands for everybody."""
    return [row["name"] for row in database.read("population/readers", items=items, uri=uri)]


def unasked(database: Database, days: int, limit: int) -> list[Concept]:
    rows = database.read("population/unasked", days=days, limit=limit)[0]["names"]
    return [Concept(uri, label, kind, prominence=prominence) for uri, label, kind, prominence in rows]


def asked(database: Database, uris: Iterable[str]) -> None:
    database.write("population/asked", uris=list(uris))


def reserve_wikimedia(database: Database, seconds: float) -> bool:
    return bool(database.write("population/reserve_wikimedia", seconds=seconds))


def release_wikimedia(database: Database, pause: float) -> None:
    database.write("population/release_wikimedia", seconds=pause)


def by_wikidata(database: Database, ids: Iterable[str]) -> dict[str, str]:
    """The URI of the concept that has each id."""
    return dict(database.read("population/by_wikidata", ids=list(ids))[0]["concepts"])
