"""Labels Changed the items that a change of concepts concerns. They may be millions, so no transaction takes all."""

from collections.abc import Iterable, Sequence

from graphrec.store import lucene
from graphrec.store.database import Database, Row
from graphrec.store.rows import batched

BATCH = 10_000
NAMES = 500  # in one query; Lucene allows 1,024 clauses


def mark_mentioning(database: Database, names: Iterable[str]) -> None:
    """Have the items that contain any of these names annotated again."""
    if queries := [lucene.mentioning(batch) for batch in batched(names, NAMES)]:
        _mark(database, database.stream("ontologies/items_mentioning", queries=queries))


def waiting(database: Database, names: Sequence[str], limit: int) -> list[str]:
    """The ids of the newest items that contain any of these names, and wait to be annotated."""
    query = lucene.mentioning(names[:NAMES])
    return list(database.read("ontologies/items_waiting", query=query, limit=limit)[0]["ids"])


def preannotate(database: Database, uri: str, ids: list[str], weight: float) -> None:
    database.write("ontologies/preannotate", uri=uri, ids=ids, weight=weight)


def mark_about(database: Database, uris: Iterable[str]) -> None:
    """Mark the items about these concepts ahead of a change, which then has only latecomers to mark."""
    _mark(database, database.stream("ontologies/items_about", uris=list(uris)))


def detach(database: Database, uris: list[str]) -> None:
    """Take these concepts off their items."""
    database.write_batches("ontologies/detach", BATCH, uris=uris)


def _mark(database: Database, found: Iterable[Row]) -> None:
    for ids in batched((row["id"] for row in found), BATCH):
        database.write("ontologies/mark", ids=ids)
