"""What this reading session is about, intersected with the profile."""

from collections.abc import Iterator

from graphrec.models.context import CONTEXT, intersection
from graphrec.signals.base import ConceptQuery, Needs, Request, Signal


class Context(Signal):
    name = "context"
    label = "Context"
    description = "What you are reading now"
    weight = 1.0
    primary = adjustable = momentary = True

    def needs(self, use: frozenset[str]) -> Needs:
        return CONTEXT, intersection(personal="profile" in use, expanded=False)

    def concept_queries(self, request: Request) -> Iterator[ConceptQuery]:
        if scale := strength(request):
            concepts = request.reader[intersection(personal="profile" in request.use, expanded=False)]
            yield ConceptQuery(concepts, scale, lead_in)


def strength(request: Request) -> float:
    """How much the session counts: 0 once it is over, or with this signal off."""
    reader = request.reader
    return reader[CONTEXT].session.strength(request.now, reader.settings) if "context" in request.use else 0.0


def attention(request: Request) -> float:
    """How much the interest that the session is about counts. In a search it would outweigh what was asked for."""
    settings = request.reader.settings
    if request.searching or settings.as_published:
        return 0.0
    return strength(request) * request.weights["context"] * settings.context_attention


def lead_in(_: str) -> str:
    return "You have just been looking at"
