"""What users have muted."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from graphrec.model import Mute
from graphrec.query.syntax import quoted
from graphrec.store.database import Database


class StoredMute(NamedTuple):
    """As its edge has it. `expression` is for the words alone, since a concept's URI or a feed's address may change."""

    kind: Literal["concept", "feed", "story", "words"]
    target: str
    label: str
    words: str | None = None
    until: datetime | None = None
    expression: str | None = None

    @property
    def mute(self) -> Mute:
        words = self.expression
        if self.words and not words:  # A script wrote it, or a release that had no expressions.
            words = f"title:{quoted(self.words)} OR summary:{quoted(self.words)}"
        whole = {"concept": about(self.target, words), "feed": f"source:{quoted(self.target)}"}.get(self.kind, words)
        return Mute(self.kind, self.target, self.label, self.words, self.until, whole)


def about(uri: str, otherwise: str | None) -> str:
    """An expression for a concept, or else for some words."""
    return " OR ".join(filter(None, [f"about:{quoted(uri)}", otherwise]))


def add(database: Database, user: str, mute: StoredMute) -> None:
    database.write("mutes/add", user=user, **mute._asdict())


def remove(database: Database, user: str, mutes: Iterable[Mute]) -> None:
    database.write("mutes/remove", user=user, targets=[mute.target for mute in mutes])
