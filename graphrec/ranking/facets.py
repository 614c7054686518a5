"""Counts what a search's matches are about and where they come from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from graphrec import folders
from graphrec.ranking.candidates import checked_limit, retrieve
from graphrec.ranking.filters import Filters
from graphrec.ranking.requester import Requester
from graphrec.store.retrieval import View

COUNTED = 1000  # about so many of the best matches


@dataclass(frozen=True, slots=True)
class Facet:
    """`value` is what the matching filter takes."""

    value: str
    label: str
    count: int


@dataclass(frozen=True)
class Facets:
    """Each kind has the commonest first. `matches` is how many items were counted."""

    concepts: tuple[Facet, ...]
    sources: tuple[Facet, ...]
    sections: tuple[Facet, ...]
    matches: int


def facets(requester: Requester, view: View, text: str, limit: int, filters: Filters) -> Facets:
    user, limit = requester.user, checked_limit(limit)
    items = retrieve([requester], view, COUNTED, text, filters).items
    filed, renamed = user.history.folders, user.history.feed_names
    sections = (name for item in items for name in {item.section, *folders.lineage(filed.get(item.feed or ""))})
    concepts = _commonest((uri for item in items for uri in item.concepts), limit)
    usage = user.corpus.usage(facet.value for facet in concepts)
    return Facets(
        concepts=tuple(Facet(facet.value, usage[facet.value].label, facet.count) for facet in concepts),
        sources=_commonest((renamed.get(item.feed or "", item.source) for item in items), limit),
        sections=_commonest(sections, limit),
        matches=len(items),
    )


def _commonest(values: Iterable[str | None], limit: int) -> tuple[Facet, ...]:
    counts = Counter(sorted(filter(None, values)))
    return tuple(Facet(value, value, count) for value, count in counts.most_common(limit))
