"""An item, as signals see it."""

import sys
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False, slots=True, weakref_slot=True)
class Features:
    """Times are seconds since the epoch. `concepts` has a weight for each URI."""

    id: str
    title: str = ""
    summary: str = ""
    authors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    section: str | None = None
    source: str | None = None
    feed: str | None = None
    story: str | None = None  # shared by the reports of one event
    affair: str | None = None  # shared by the earlier and later events too
    development: bool = False  # it adds facts to the earlier reports of its story
    url: str | None = None
    node: int = 0  # Neo4j's number for it
    language: str = "en"  # as detected
    published: float | None = None
    time: float = 0.0  # when it was published, or else first seen
    concepts: dict[str, float] = field(default_factory=dict)
    embedding: bytes | None = None
    main_concept: str | None = field(init=False)
    # The above as models read it, each beside what made it, so that it is made once.
    bag: tuple[object, bytes] = (None, b"")
    facts: tuple[object, dict[str, str]] | None = None

    def __post_init__(self) -> None:
        self.main_concept = max(self.concepts, key=self.concepts.__getitem__, default=None)

    @property
    def publisher(self) -> str | None:
        return self.feed or self.source

    @classmethod
    def of(cls, row: list[Any]) -> Features:
        """From the list that cypher/features.cypher returns."""
        row[3], row[4] = tuple(row[3]), tuple(row[4])
        row[-2] = {sys.intern(uri): weight for uri, weight in sorted(row[-2])}
        return cls(*row)
