"""Whether two items report one event. A wrong fold hides news, so in doubt they do not."""

from functools import cached_property
from math import log, sqrt

from graphrec.annotation.embeddings import Vector, unpack
from graphrec.ingest.facts import Facts
from graphrec.store.stories import StoryItem

DAY = 86_400

# What is added to the similarity of two embeddings, or taken from it.
OVERLAP_WEIGHT = 0.4  # times the share of words in common, less what is usual between reports on one subject
USUAL_OVERLAP = 0.37
AGREEMENT = 0.02  # for a figure or a weekday in common; against figures that all differ, and against other entities
DAILY_PENALTY = 0.02  # between dated items
UNDATED_PENALTY = 0.07  # for items that may be months apart: a bid and the deal, a hearing and the ruling
SERIES_PENALTY = 0.07  # for those too, times the logarithm of how many others are on their subject
USUAL_SUBJECT_SIZE = 4  # items on a subject

TEMPLATE = 0.55  # the share of words in common from which two texts may be one form filled in twice
MIN_HEADLINE = 3  # words; fewer make a name


class ReportFeatures:
    """What a report says, worked out when it is first needed."""

    def __init__(self, report: StoryItem) -> None:
        self.report = report
        self.dated = report.item.published is not None
        self.entities = set(report.entities)
        self.publishers = set(report.feeds or filter(None, [report.item.source]))

    @cached_property
    def facts(self) -> Facts:
        return Facts.of(self.report.item)

    @cached_property
    def embedding(self) -> Vector:
        return unpack([self.report.embedding]).ravel()

    @property
    def is_news(self) -> bool:
        """Without a publisher, a short title marks a film or a product, as do credits or tags but no date."""
        item = self.report.item
        if self.publishers:
            return bool(self.facts.terms)
        return len(self.facts.headline) >= MIN_HEADLINE and (self.dated or not (item.authors or item.tags))


def same_event_score(one: ReportFeatures, other: ReportFeatures, on_subject: int, days: float) -> float:
    """The similarity of two reports, corrected by their facts; below zero if they cannot share a story.

    `on_subject` counts the items on their subject. Without dates, only that shows that an event is one of a series.
    """
    gap = abs(one.report.time - other.report.time) / DAY
    if gap > days or one.publishers & other.publishers or not (one.is_news and other.is_news):
        return -1
    a, b = one.facts, other.facts
    overlap = len(a.terms & b.terms) / sqrt(len(a.terms) * len(b.terms))
    dated = one.dated and other.dated
    if _contradict(a, b, overlap) or (not dated and overlap < TEMPLATE and _is_sequel(a, b)):
        return -1
    agreement = (
        bool(a.figures & b.figures or a.weekdays & b.weekdays)
        - _disjoint(a.figures, b.figures)
        - bool(one.entities - other.entities and other.entities - one.entities)
    )
    series = log(max(on_subject, USUAL_SUBJECT_SIZE) / USUAL_SUBJECT_SIZE)
    penalty = DAILY_PENALTY * gap if dated else UNDATED_PENALTY + SERIES_PENALTY * series
    similarity = float(one.embedding @ other.embedding)
    return similarity + OVERLAP_WEIGHT * (overlap - USUAL_OVERLAP) + AGREEMENT * agreement - penalty


def _contradict(a: Facts, b: Facts, overlap: float) -> bool:
    """Whether each states something in place of what the other does. That one says more is no contradiction."""
    return (
        _disjoint(a.weekdays, b.weekdays)
        or _disjoint(a.periods, b.periods)
        or _disjoint(a.scores, b.scores)
        or _disjoint(a.directions, b.directions)
        or a.negated != b.negated
        or (a.lacks_names(b.names) and b.lacks_names(a.names))
        or (a.lacks_figures(b.headline_figures) and b.lacks_figures(a.headline_figures))
        or (overlap >= TEMPLATE and a.lacks_figures(b.figures) and b.lacks_figures(a.figures))
    )


def _is_sequel(a: Facts, b: Facts) -> bool:
    """Whether one title is the other with something added, as a sequel's is."""
    short, long = sorted((a.headline, b.headline), key=len)
    return short != long and long[: len(short)] == short


def _disjoint(one: frozenset[object], other: frozenset[object]) -> bool:
    return bool(one and other) and one.isdisjoint(other)
