"""Items and their annotations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from graphrec.model import Item
from graphrec.store import lucene
from graphrec.store.database import Database
from graphrec.store.rows import batched, digest, native

READ_BATCH = 2000  # items; Neo4j holds an answer whole, within its limit for one transaction
_FIELDS = tuple(field.name for field in fields(Item) if field.name != "properties")
# Properties that graphrec derives for its own use.
_DERIVED = {
    "_digest", "_text", "_seen", "_time", "_revision", "_serial", "_embedding", "_fingerprint", "_affair",
    "_development", "_language", "_provisional", "_stems", *lucene.PROPERTIES,
}  # fmt: skip


class FeedItem(NamedTuple):
    """An item, with the address of the feed that lists it."""

    item: Item
    feed: str


class Pending(NamedTuple):
    """An item that waits to be annotated. Its embedding is still there if its text is as it was."""

    item: Item
    revision: str | None
    embedding: bytes | None
    read: Mapping[str, Any]  # its fields as Neo4j held them, to tell whether a script edits them meanwhile
    unlinked: bool
    provisional: bool = False  # The English model made its embedding, whatever its language.


class Preannotated(NamedTuple):
    id: str
    revision: str | None
    concepts: list[tuple[str, float]]


class Annotated(NamedTuple):
    id: str
    revision: str | None
    embedding: bytes
    concepts: list[tuple[str, float]]
    read: Mapping[str, Any] = {}
    language: str = "en"
    stems: str | None = None
    provisional: bool = False

    @classmethod
    def of(cls, pending: Pending, embedding: bytes, concepts: Mapping[str, float], language: str) -> Annotated:
        item, stems = pending.item, lucene.stems(pending.item, language)
        weights = list(concepts.items())
        return cls(item.id, pending.revision, embedding, weights, pending.read, language, stems, pending.provisional)


def item_digest(item: Item) -> str:
    return digest([getattr(item, name) for name in _FIELDS], sorted(item.properties.items()))


def to_item(node: Mapping[str, Any]) -> Item:
    values = _native(node)
    known = {name: values.pop(name) for name in _FIELDS if name in values}
    known.update((name, tuple(known.get(name, ()))) for name in ("authors", "tags"))
    return Item(**known, properties=values)


def with_own(item: Item, own: Mapping[str, Any] | None) -> Item:
    """The item as one user has it. cypher/own.cypher says what may differ."""
    return replace(item, **{name: value for name, value in _native(own).items() if name in _FIELDS}) if own else item


def _native(node: Mapping[str, Any]) -> dict[str, Any]:
    return {name: native(value) for name, value in node.items() if value is not None and name not in _DERIVED}


def to_row(item: Item) -> dict[str, Any]:
    return {
        **{name: value for name, value in item.properties.items() if name not in _DERIVED},
        **{name: getattr(item, name) or None for name in _FIELDS},
        "_text": digest(item.title, item.summary, item.content, item.tags, item.language),
        **lucene.indexed(item),
    }


def save(database: Database, items: Iterable[Item]) -> None:
    save_rows(database, [(to_row(item), None) for item in items])


def save_entries(database: Database, entries: Iterable[FeedItem]) -> None:
    save_rows(database, [(to_row(item), feed) for item, feed in entries])


def save_rows(database: Database, rows: Sequence[tuple[Mapping[str, Any], str | None]]) -> None:
    """Each row comes with the address of its feed, if it has one."""
    if rows:
        database.write("items/save", items=rows)


def reindex(database: Database) -> None:
    """Make again what the full-text indexes hold of every item."""
    after = ""
    while page := database.read("items/texts", after=after, limit=READ_BATCH // 4)[0]["items"]:
        rows = []
        for node, articles in page:
            item = to_item(node)
            fetched = {feed: lucene.indexed(replace(item, content=content)) for feed, content in articles}
            rows.append((after := item.id, lucene.indexed(item), fetched))
        database.write("items/reindex", items=rows)


def by_id(database: Database, ids: Iterable[str]) -> dict[str, Item]:
    return {node["id"]: to_item(node) for node in _read_each(database, "items/by_id", ids)}


def ids_in_use(database: Database, field: str, ids: Iterable[str]) -> bool:
    """Whether any of the ids in a table's field names a stored item or, in the field `user`, a user."""
    return bool(database.read("graph/ids_in_use", users=field == "user", ids=list(ids))[0]["found"])


def own(database: Database, user: str | None, items: Mapping[str, Item]) -> dict[str, Item]:
    """These items as the user has them. Only those of feeds can differ, and they all have dates."""
    batches = batched((item.id for item in items.values() if item.published and user), READ_BATCH)
    differences = dict(pair for ids in batches for pair in database.read("items/own", owned=ids, user=user)[0]["own"])
    return {id: with_own(item, differences.get(id)) for id, item in items.items()}


def features(database: Database, ids: Iterable[str]) -> list[list[Any]]:
    return list(_read_each(database, "items/features", ids))


def _read_each(database: Database, name: str, ids: Iterable[str]) -> Iterator[Any]:
    for batch in batched(ids, READ_BATCH):
        yield from database.read(name, ids=batch)[0][0]


def changed(database: Database, limit: int) -> Iterator[tuple[str, int]]:
    """The keys and times of some of the items that wait to be annotated."""
    return ((key, time) for key, time in database.stream("items/changed", limit=limit))


def pending(item: Item, node: Mapping[str, Any], unlinked: bool) -> Pending:
    # The driver does not send a time zone back as it was stored, so the query checks the date by itself.
    read = {name: node.get(name) for name in _FIELDS if name != "published"}
    provisional = node.get("_provisional", "_language" not in node)
    return Pending(item, node.get("_revision"), node.get("_embedding"), read, unlinked, provisional)


def preannotate(database: Database, items: Iterable[Preannotated], ontology: str) -> None:
    if rows := [item._asdict() for item in items if item.concepts]:
        database.write("items/preannotate", ontology=ontology, items=rows)


def annotate(database: Database, items: Iterable[Annotated], ontology: str) -> None:
    database.write("items/annotate", ontology=ontology, items=[item._asdict() for item in items])


def correct(database: Database, item: str, concept: str, about: bool, weight: float) -> bool:
    return bool(database.write("items/correct", item=item, concept=concept, about=about, weight=weight))


def mark_all(database: Database) -> None:
    while database.write("items/mark_all", limit=20_000)[0]["marked"]:
        pass
