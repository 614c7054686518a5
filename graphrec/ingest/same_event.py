"""Which reports tell of one event, and which events belong to one affair."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from graphrec.annotation.embeddings import Vector
from graphrec.annotation.facts import Facts, disjoint
from graphrec.ingest.clustering import Labels, Mask, agglomerate, labels_of
from graphrec.ingest.similarity import sparse
from graphrec.settings import Settings
from graphrec.store.stories import StoredReport

DAY = 86_400
HOUR = 3600

# What is taken from the similarity of two reports.
TIME_PENALTY = 0.06  # times the square of the days between them
UNDATED_PENALTY = 0.25  # They may be months apart: a bid and the deal, a hearing and the ruling.
OWN_PENALTY = 0.2  # A publisher's next piece on a subject is usually about something else.
NAMELESS_PENALTY = 0.08  # with no name in common, unless many publishers report the event
CONTRADICTION = -0.25  # in place of the similarity

# A bare headline has few words to share, and shares them easily by chance. So two need to be closer than whole reports
# do, and many publishers' need to be less close.
BARE_PENALTY, BARE_BONUS = 0.06, 0.18
BARE_TERMS, WHOLE_TERMS = 8, 20
MANY_PUBLISHERS = 4

MIN_HEADLINE = 3  # words; fewer make a name

# A report is a development if it has a new figure, or says something else in new words, so long after the first.
FIGURE_DELAY, WORDS_DELAY = 3 * HOUR, 12 * HOUR
NEW_WORDS, RETOLD = 0.5, 0.55  # the share of its headline, and its similarity to an earlier report

AFFAIR_DAYS = 10
AFFAIR_MARGIN = 0.12  # below the threshold for one event


class Report:
    def __init__(self, stored: StoredReport) -> None:
        self.stored, self.item = stored, stored.item
        self.facts = Facts.of(self.item.title, self.item.summary or self.item.content)
        self.dated = self.item.published is not None

    @property
    def is_news(self) -> bool:
        """Without a publisher, a short title marks a film or a product, as do credits or tags but no date."""
        if self.stored.publisher:
            return bool(self.facts.terms)
        item = self.item
        return len(self.facts.headline) >= MIN_HEADLINE and (self.dated or not (item.authors or item.tags))

    def is_elsewhere(self, other: Report) -> bool:
        """Whether both name places, and none of either's is, or lies in, one of the other's."""
        mine, theirs = self.stored, other.stored
        nested = {*mine.places} & {*theirs.regions} or {*theirs.places} & {*mine.regions}
        return bool(mine.places and theirs.places and not nested)

    def is_unrelated(self, other: Report) -> bool:
        """Whether they tell of the same kind of thing, in other places."""
        return self.is_elsewhere(other) and not self.facts.shares_names(other.facts)

    def contradicts(self, other: Report) -> bool:
        """Whether each states something in place of what the other does. That one says more is no contradiction."""
        a, b = self.facts, other.facts
        figures = a.adds_figures(b) and b.adds_figures(a)
        names = a.adds_names(b) and b.adds_names(a)
        if (
            disjoint(a.scores, b.scores)
            or disjoint(a.versions, b.versions)
            or disjoint(a.directions, b.directions)
            or (figures and (names or self.is_elsewhere(other)))
            or self.is_unrelated(other)
        ):
            return True
        # Reports that are worded alike, or that have no dates, differ in their facts or not at all.
        form = a.same_form(b)
        return (form or not (self.dated and other.dated)) and (
            figures
            or names
            or a.negated != b.negated
            or disjoint(a.weekdays, b.weekdays)
            or disjoint(a.periods, b.periods)
            or (a.lacks_figures(b.figures) and b.lacks_figures(a.figures) if form else a.is_sequel(b))
        )


class Comparison:
    """Some `new` reports, and the stored ones that they may join."""

    def __init__(self, reports: Sequence[Report], new: Mask, similarity: Vector, settings: Settings) -> None:
        self.reports, self._new, self._settings = reports, new, settings
        news = np.array([report.is_news for report in reports])
        self._similarity = np.where(news[:, None] & news, similarity, np.float32(CONTRADICTION))
        self._publishers = labels_of([report.stored.publisher for report in reports])
        times, dated = np.array([one.stored.time for one in reports]) / DAY, np.array([one.dated for one in reports])
        self._days, self._dated = abs(np.subtract.outer(times, times)).astype(np.float32), np.outer(dated, dated)

    def events(self) -> Labels:
        threshold, stored = self._settings.story_threshold, labels_of([one.stored.story for one in self.reports])
        bare = np.interp([len(report.facts.terms) for report in self.reports], [BARE_TERMS, WHOLE_TERMS], [0.5, 0])
        bareness = np.add.outer(bare, bare, dtype=np.float32)
        scores = self._event_scores(threshold - BARE_BONUS * bareness)
        doubt = BARE_PENALTY * bareness + np.float32(NAMELESS_PENALTY) * ~self._share_names
        strict = agglomerate(scores - doubt, stored, threshold, self._new)
        loose = agglomerate(scores + BARE_BONUS * bareness, strict, threshold, self._new)
        named = [row for row, report in enumerate(self.reports) if report.stored.publisher]
        publishers = np.bincount(np.unique([loose[named], self._publishers[named]], axis=1)[0], minlength=len(loose))
        return np.where(publishers[loose] >= MANY_PUBLISHERS, loose, strict)

    def affairs(self, events: Labels, stored: Sequence[str | None]) -> Labels:
        """Events of one affair are alike, close in time, and have a name in common. `stored` affairs do not merge."""
        related = self._share_names & self._dated & (self._days <= AFFAIR_DAYS)
        scores = self._similarity * related - OWN_PENALTY / 2 * self._same_publisher
        labels = labels_of([affair or event for affair, event in zip(stored, events.tolist(), strict=True)])
        fixed = np.array([affair is not None for affair in stored])
        return agglomerate(scores, labels, self._settings.story_threshold - AFFAIR_MARGIN, self._new, fixed)

    def is_development(self, row: int, earlier: Sequence[int]) -> bool:
        """Whether a report adds facts to the earlier ones of its event."""
        report = self.reports[row]
        if not report.stored.private:  # What only some users' feeds have told is still news to the others.
            earlier = [other for other in earlier if not self.reports[other].stored.private] or earlier
        before = [self.reports[other] for other in earlier]
        if not (before and report.dated):
            return False
        delay, known = report.stored.time - before[0].stored.time, Facts.union(one.facts for one in before)
        new_words = report.facts.novelty(known) >= NEW_WORDS and self._similarity[row, earlier].max() < RETOLD
        if all(one.stored.language != report.stored.language for one in before):
            new_words = False  # They are only translated.
        return (delay >= FIGURE_DELAY and report.facts.adds_figures(known)) or (
            delay >= WORDS_DELAY and bool(new_words)
        )

    def _event_scores(self, least: Vector) -> Vector:
        """Only the pairs that score at `least` this much have their facts compared."""
        scores = self._similarity - OWN_PENALTY * self._same_publisher
        scores -= np.where(self._dated, TIME_PENALTY * self._days**2, np.float32(UNDATED_PENALTY))
        for one, other in np.argwhere(np.triu(scores >= least, 1)).tolist():
            if self.reports[one].contradicts(self.reports[other]):
                scores[one, other] = scores[other, one] = CONTRADICTION
        links = labels_of([report.item.url for report in self.reports])
        scores[np.equal.outer(links, links) & (self._same_publisher == 0)] = 1
        return np.where(self._days > self._settings.story_days, np.float32(-np.inf), scores)

    @cached_property
    def _share_names(self) -> Mask:
        """A capital makes no name of a word that other reports write without one."""
        lower_case = Counter(term for report in self.reports for term in report.facts.lower_case)
        ordinary = {term for term, count in lower_case.items() if count > 1}
        names = sparse([{*(one.facts.proper_names - ordinary), *one.stored.entities} for one in self.reports])
        shared: Mask = (names @ names.T).toarray() > 0
        return shared

    @cached_property
    def _same_publisher(self) -> Vector:
        """1 or 0, and a half where neither is known."""
        unknown = np.array([not report.stored.publisher for report in self.reports], np.float32)
        same: Vector = np.equal.outer(self._publishers, self._publishers) + np.outer(unknown, unknown) / 2
        return same
