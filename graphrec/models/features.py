"""An item, as signals see it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False, slots=True)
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
    story: str | None = None
    published: float | None = None
    time: float = 0.0  # when it was published, or else first seen
    concepts: dict[str, float] = field(default_factory=dict)
    embedding: bytes | None = None
    encoded: dict[str, Any] = field(default_factory=dict)  # the above as a model reads it, so that it is made once

    @property
    def main_concept(self) -> str | None:
        if "main concept" not in self.encoded:
            self.encoded["main concept"] = max(self.concepts, key=self.concepts.__getitem__, default=None)
        concept: str | None = self.encoded["main concept"]
        return concept

    @classmethod
    def of(cls, row: list[Any]) -> Features:
        """From the list that cypher/features.cypher returns."""
        row[3], row[4], row[-2] = tuple(row[3]), tuple(row[4]), dict(sorted(row[-2]))
        return cls(*row)
