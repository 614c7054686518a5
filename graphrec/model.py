"""The plain values that graphrec's parts hand to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal, NamedTuple

Kind = Literal["topic", "person", "organisation", "place", "thing"]
RelationType = Literal["BROADER", "INSTANCE_OF", "LOCATED_IN", "PART_OF", "RELATED"]
RELATIONS = {
    "broader": "is a kind of",
    "instance_of": "is an instance of",
    "located_in": "lies in",
    "part_of": "is part of",
    "related": "is related to",
}
EventKind = Literal["click", "skip", "like", "dislike"]


@dataclass(frozen=True, slots=True)
class Item:
    """A news story or a catalogue entry. All text is plain, except `html`, which is sanitised."""

    id: str
    title: str = ""
    summary: str = ""
    content: str = ""
    html: str = ""
    url: str | None = None
    published: datetime | None = None
    section: str | None = None
    source: str | None = None
    language: str | None = None
    image: str | None = None
    audio: str | None = None
    authors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ListedItem(Item):
    """An item as it is exported."""

    concepts: tuple[str, ...] = ()  # their labels, the strongest first
    story: str = ""  # the id of the first report of its event

    @classmethod
    def of(cls, item: Item, concepts: tuple[str, ...], story: str) -> ListedItem:
        return cls(**{one.name: getattr(item, one.name) for one in fields(item)}, concepts=concepts, story=story)


@dataclass(frozen=True, slots=True)
class Feed:
    """One download of a feed. Each entry's `id` is the publisher's GUID, which may be empty or repeated."""

    url: str
    title: str
    site: str | None
    entries: tuple[Item, ...]
    digests: tuple[str, ...] = ()  # of each entry as it was sent


@dataclass(frozen=True, slots=True)
class Concept:
    """A topic, or an instance such as a person or a place."""

    uri: str
    label: str
    kind: Kind = "topic"
    description: str = ""
    wikidata: str | None = None
    aliases: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()  # words that point to the concept without naming it: "wicket"
    ambiguous: tuple[str, ...] = ()  # names that count only when the text supports them: "strike"
    translations: tuple[str, ...] = ()  # names in other languages: "ouragan@fr"
    matches: tuple[str, ...] = ()  # URIs of the same concept in other ontologies
    prominence: float = 0.5  # how well known it is, from 0 to 1
    retired: bool = False


class Relation(NamedTuple):
    """An edge from the narrower end to the broader one. `name` keeps the source's own word for it."""

    source: str
    type: RelationType
    target: str
    name: str | None = None


class Skip(NamedTuple):
    """Something that an import left out: where it stood, and why."""

    place: str
    reason: str


@dataclass(frozen=True, slots=True)
class Ontology:
    """Concepts and their relations, as read from one source."""

    concepts: list[Concept]
    relations: list[Relation]
    skipped: list[Skip] = field(default_factory=list)
    unlabelled: frozenset[str] = frozenset()  # the concepts whose label is a stand-in for one that the source lacks


class Rating(NamedTuple):
    """A user's verdict on an item, from 1 to 10."""

    user: str
    item: str
    rating: float
    time: datetime | None = None


class Event(NamedTuple):
    """Something that a user did with an item."""

    user: str
    item: str
    kind: EventKind
    time: datetime | None = None


@dataclass(slots=True)
class Report:
    """What an import did, in counts of entries, feeds or concepts."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Skip] = field(default_factory=list)

    def count(self, outcome: str) -> None:
        """Count one more as `added`, `updated` or `unchanged`."""
        setattr(self, outcome, getattr(self, outcome) + 1)

    def include(self, other: Report) -> None:
        self.added += other.added
        self.updated += other.updated
        self.unchanged += other.unchanged
        self.skipped += other.skipped


class Removal(NamedTuple):
    """Something that an import takes out of an ontology: a concept, or a name or a relation of the one at `uri`."""

    kind: Literal["concept", "name", "relation"]
    uri: str
    text: str


@dataclass(slots=True)
class OntologyReport(Report):
    """`kept` counts the stored concepts of the `ontology` that the file lacks, and that stay."""

    ontology: str = ""
    kept: int = 0
    removed: list[Removal] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Mention:
    """A place in a text that names a concept."""

    start: int
    end: int
    concept: Concept
    confidence: float


@dataclass(frozen=True, slots=True)
class Step:
    """One concept on a path through the graph."""

    uri: str
    label: str


@dataclass(frozen=True, slots=True)
class Reason:
    """One part of a score. A hit's contributions add up to its score. A `weak` one is too little to explain a hit."""

    signal: str
    contribution: float
    text: str
    path: tuple[Step, ...] = ()
    weak: bool = False


@dataclass(frozen=True, slots=True)
class OtherReport:
    """Another item that reports the same story as a hit."""

    id: str
    title: str
    source: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Hit:
    """A ranked item, with its reasons. The strongest come first, and weak ones last."""

    item: Item
    score: float
    like_probability: float
    reasons: tuple[Reason, ...]
    also: tuple[OtherReport, ...] = ()
    new: bool = False  # published since the user's last visit
    update_of: OtherReport | None = None  # what the user read, if this item tells what has happened since
    corrected_query: str | None = None  # what was searched for, if a misspelt word was put right

    @property
    def also_text(self) -> str:
        """What was folded into this hit, in words: "and 4 more sources"."""
        sources = {report.source for report in self.also} - {self.item.source, None}
        count, noun = (len(sources), "source") if sources else (len(self.also), "report")
        return f"and {count} more {noun}{'s' * (count > 1)}" if count else ""


@dataclass(frozen=True, slots=True)
class Mute:
    """Something that a user does not want to see.

    `target` is a concept's URI, a feed's address, the id of one of a story's items, the words, or the id of a rule
    whose effect is to hide.
    """

    kind: Literal["concept", "feed", "story", "words", "rule"]
    target: str
    label: str
    words: str | None = None  # what the user typed, unless that was an address
    until: datetime | None = None
    expression: str | None = None  # selects just what it hides; a story has none


@dataclass(frozen=True, slots=True)
class Interest:
    """Something that a user cares about: a concept, or plain words when `uri` is None."""

    label: str
    weight: float
    uri: str | None = None
    learned: bool = False
    is_filter: bool = False  # the label is an expression with more than bare words, and stands for what it selects


@dataclass(frozen=True, slots=True)
class Subscription:
    """A feed that a user reads."""

    url: str
    title: str
    section: str | None
    items: int
    error: str | None
