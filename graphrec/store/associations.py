"""The links from learned concepts to what they occur with. Each keeps the stories that it was judged by."""

from collections.abc import Iterable
from typing import NamedTuple

from graphrec.model import Step
from graphrec.store.database import Database

MIN_STORIES = 2  # that two concepts must share


class Occurrence(NamedTuple):
    """An item that is about a learned concept."""

    id: str
    story: str
    concepts: list[str]
    embedding: bytes | None


class Due(NamedTuple):
    uri: str
    items: int
    newest: list[Occurrence]


class Witnesses(NamedTuple):
    """The ids of one item from each of a concept's stories, by whether it is about the target too."""

    target: str
    together: list[str]
    apart: list[str]


class Association(NamedTuple):
    """Of so many `stories` about the source that one user may see, so many are about the target too."""

    source: Step
    target: Step
    together: int
    stories: int
    rejected: bool


def due(database: Database, limit: int, sample: int) -> list[Due]:
    rows = database.read("associations/due", limit=limit, sample=sample)[0]["concepts"]
    return [Due(uri, items, [*map(Occurrence._make, newest)]) for uri, items, newest in rows]


def embeddings(
    database: Database, uris: Iterable[str], sample: int, background: int
) -> tuple[list[bytes | None], dict[str, list[tuple[str, bytes | None]]]]:
    """Those of the newest items, and by id those of some items about each concept."""
    newest, samples = database.read("associations/embeddings", uris=list(uris), sample=sample, background=background)[0]
    return newest, dict(samples)


def save(database: Database, links: Iterable[tuple[Due, list[Witnesses]]]) -> None:
    database.write("associations/save", concepts=[(one.uri, one.items, [*map(tuple, found)]) for one, found in links])


def seen_by(database: Database, user: str | None, uris: Iterable[str], *, outgoing: bool) -> list[Association]:
    """The links from these concepts, or else to them, that the user's own stories bear out."""
    ends = dict.fromkeys(uris, True)
    rows = database.read("associations/seen", user=user, section=None, ends=ends, outgoing=outgoing, least=MIN_STORIES)
    return [Association(Step(*source), Step(*target), *rest) for source, target, *rest in sorted(rows[0]["links"])]


def set_rejected(database: Database, source: str, target: str, rejected: bool) -> None:
    database.write("associations/reject", source=source, target=target, rejected=rejected or None)
