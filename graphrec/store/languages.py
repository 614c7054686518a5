"""The languages that a graph has items in."""

from collections.abc import Iterable, Mapping

from graphrec.store.database import Database


def recent(database: Database, limit: int) -> list[str]:
    return list(database.read("languages/recent", limit=limit)[0]["languages"])


def add(database: Database, languages: Iterable[str]) -> None:
    database.write("languages/add", languages=list(languages))


def count_provisional(database: Database, languages: Iterable[str]) -> int:
    return int(database.read("languages/provisional", languages=list(languages))[0]["items"])


def mark_provisional(database: Database, languages: Iterable[str]) -> None:
    database.write_batches("languages/mark_provisional", 20_000, languages=list(languages))


def followed_phrases(database: Database) -> list[str]:
    return list(database.read("languages/phrases")[0]["phrases"])


def embed_phrases(database: Database, embeddings: Mapping[str, bytes]) -> None:
    database.write("languages/embed_phrases", phrases=list(embeddings.items()))
