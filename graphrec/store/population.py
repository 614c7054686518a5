"""The names that items use and no ontology has."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graphrec.model import Concept
from graphrec.store import lucene
from graphrec.store.concepts import Stored
from graphrec.store.database import Database
from graphrec.store.ontologies import to_row
from graphrec.store.rows import batched, digest
from graphrec.words import signs, words

NAME = "learned"
NEVER = 10**9  # more items than any name is looked for in


class Text(NamedTuple):
    id: str
    title: str
    summary: str
    content: str
    credits: list[str]  # its authors and its source
    story: str | None


class Learned(NamedTuple):
    """All that was added between two revisions of the names."""

    before: str
    after: str
    concepts: list[Stored]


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


def texts(database: Database, ids: Iterable[str], length: int) -> dict[str, Text]:
    rows = database.read("population/texts", ids=list(ids), length=length)[0]["texts"]
    return {row[0]: Text(*row) for row in rows}


def postpone(database: Database, names: Mapping[str, int]) -> None:
    """Do not judge these names again until so many items use them."""
    database.write("population/postpone", names=sorted((_key(name), items) for name, items in names.items()))


def learn(database: Database, concepts: Iterable[Concept]) -> Learned:
    by_uri: dict[str, Concept] = {}
    for concept in concepts:
        by_uri.setdefault(concept.uri, concept)
    rows = [to_row(concept, NAME, "learned") for concept in by_uri.values()]
    before, after, new = database.write("population/learn", concepts=rows)[0]
    return Learned(before, after, [Stored(by_uri[uri], "learned", None) for uri in new])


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
