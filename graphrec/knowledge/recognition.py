"""Tells whether a name is a person's, an organisation's or a place's, from a few passages that use it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from graphrec.annotation.english import english
from graphrec.annotation.language import language_of
from graphrec.knowledge.candidates import Passage
from graphrec.model import Kind
from graphrec.sources.kinds import kind_of_class

PASSAGES = 4
AGREEMENT = 0.65  # the share of the passages that must give the name the same kind

_KINDS: dict[str, Kind] = {"PERSON": "person", "ORG": "organisation", "GPE": "place", "LOC": "place", "FAC": "place"}
# spaCy takes most events for organisations.
_EVENTS = frozenset(
    "bowl championship championships classic cup derby festival games invitational open prix prize show summit tour "  # noqa: SIM905
    "tournament trophy".split()
)


def kinds(names: Mapping[str, Sequence[Passage]]) -> dict[str, Kind]:
    """The kind of each name that its passages leave little doubt about."""
    in_english = {
        name: passages[:PASSAGES]
        for name, passages in names.items()
        if language_of("\n".join(passage.text for passage in passages[:PASSAGES])) == "en"
    }
    found: dict[str, Kind] = {name: "organisation" for name in in_english if any(p.company for p in names[name])}
    for name, votes in _votes({name: in_english[name] for name in in_english if name not in found}).items():
        kind, count = votes.most_common(1)[0]
        if kind and count >= AGREEMENT * votes.total() and _suits(name, kind):
            found[name] = kind
    return found


def _votes(names: Mapping[str, Sequence[Passage]]) -> dict[str, Counter[Kind | None]]:
    """What spaCy takes each name for in each passage. It has no say unless it finds the very same words."""
    votes: dict[str, Counter[Kind | None]] = {name: Counter() for name in names}
    uses = [(name, passage) for name, passages in names.items() for passage in passages]
    found = english().entities([passage.text for _, passage in uses])
    for (name, passage), entities in zip(uses, found, strict=True):
        labels = [entity.label for entity in entities if passage.start in entity.span and _bare(entity.text) == name]
        votes[name][_KINDS.get(labels[0]) if labels else None] += 1
    return votes


def _bare(entity: str) -> str:
    return entity.removeprefix("the ").removeprefix("The ").removesuffix("'s").removesuffix("’s").rstrip(" '’")


def _suits(name: str, kind: Kind) -> bool:
    """A person needs two names, and `Harbour Award` or `Orange County` says itself what it is."""
    if (kind == "person" and " " not in name) or name.rpartition(" ")[2].lower() in _EVENTS:
        return False
    return kind_of_class(name) in (None, kind)
