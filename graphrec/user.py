"""A user, as programs use one."""

from collections.abc import Iterable, Iterator
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, get_args

from graphrec import checks, folders
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.fitting.accuracy import Accuracy, accuracy
from graphrec.ingest.feedback import import_feedback
from graphrec.knowledge import names
from graphrec.model import (
    Concept,
    Event,
    EventKind,
    Hit,
    Interest,
    Item,
    ListedItem,
    Mention,
    Mute,
    Rating,
    Report,
    Subscription,
)
from graphrec.public.base import FilterOptions, SearchOptions, Toggles, UserScoped, Weights
from graphrec.public.concepts import Concepts
from graphrec.public.episodes import Episodes
from graphrec.public.groups import Groups
from graphrec.public.inbox import Inbox
from graphrec.public.mutes import Mutes, Period
from graphrec.public.stories import Stories
from graphrec.ranking.briefing import Briefing, briefing
from graphrec.ranking.candidates import checked_limit
from graphrec.ranking.diversity import Variety
from graphrec.ranking.facets import Facets, facets
from graphrec.ranking.filters import Filters, Moment, Subjects, moment, view_of
from graphrec.ranking.filters import item_ids as ids_of
from graphrec.ranking.listing import listing
from graphrec.ranking.pipeline import ordered, ranked
from graphrec.ranking.search import looked_up
from graphrec.ranking.sections import SECTIONS
from graphrec.ranking.selection import Selected, resolved, selected, stated_interest
from graphrec.ranking.spelling import suggestions
from graphrec.ranking.summary import Community, Profile, communities_of, context_of, profile_of
from graphrec.ranking.why import Standing, standing
from graphrec.store import concepts, feeds, items, users
from graphrec.store.retrieval import Ref, View
from graphrec.store.transients import Transients
from graphrec.store.undo import Undo

if TYPE_CHECKING:
    from graphrec.public.alerts import Alerts
    from graphrec.public.feeds import Subscriptions
    from graphrec.public.rules import RuleBook
    from graphrec.public.steering import Steering

__all__ = ["Accuracy", "Briefing", "Facets", "Profile", "Selected", "Standing", "User"]

MAX_TEXT = 1_000_000  # characters that `annotate` takes


class User(UserScoped[str | None]):
    def __init__(self, engine: Engine, name: str | None) -> None:
        self.name = None if name is None else checks.user_name(name)
        super().__init__(engine, self.name)

    @property
    def concepts(self) -> Concepts:
        return Concepts(self._engine, self.name)

    @property
    def inbox(self) -> Inbox:
        return Inbox(self._engine, self.name)

    @property
    def stories(self) -> Stories:
        return Stories(self._engine, self.name)

    @property
    def episodes(self) -> Episodes:
        return Episodes(self._engine, self.name)

    @property
    def mutes(self) -> Mutes:
        return Mutes(self._engine, self._writer)

    @property
    def groups(self) -> Groups:
        return Groups(self._engine, self._writer)

    @property
    def rules(self) -> RuleBook:
        from graphrec.public.rules import RuleBook

        return RuleBook(self._engine, self._writer)

    @property
    def steering(self) -> Steering:
        from graphrec.public.steering import Steering

        return Steering(self._engine, self._writer)

    @property
    def feeds(self) -> Subscriptions:
        from graphrec.public.feeds import Subscriptions

        return Subscriptions(self._engine, self._writer)

    @property
    def alerts(self) -> Alerts:
        from graphrec.public.alerts import Alerts

        return Alerts(self._engine, self._writer)

    @property
    def undo(self) -> Undo:
        return Undo(self._database, self._writer)

    @property
    def transients(self) -> Transients:
        return Transients(self._database, self._writer)

    def communities(self) -> list[Community]:
        """The communities of interest that this user belongs to."""
        return communities_of(self._reader())

    def follow(self, interest: str, weight: float = 1.0) -> Interest:
        """Follow a concept, any words, or an expression. A weight below 0, down to -1, asks for less of it."""
        listed, typed, embedding = stated_interest(self._reader(), interest, weight)
        users.follow(self._database, self._writer, typed, embedding)
        return listed

    def unfollow(self, interest: str) -> None:
        text = checks.short_text(interest, "An interest")
        # The words of an expression may name a concept, which is another interest.
        stated = any(one.is_filter and one.label.lower() == text.lower() for one in self.interests())
        concept = None if stated else names.named(self._database, text, self.name)
        if not users.unfollow(self._database, self._writer, text, concept.uri if concept else None):
            raise NotFoundError(f"{self.name} does not follow {text!r}. The profile lists the interests.")

    def mute(self, interest: str | Path, until: Period = None) -> Mute:
        """Hide a concept, a source or what an expression selects: for good, until a time, or for a timedelta."""
        return self.mutes.add(interest, until)

    def unmute(self, interest: str | Path | Mute) -> None:
        self.mutes.remove(interest)

    def subscribe(self, url: str | Path, section: str | None = None, *, trusted: bool = True) -> Report:
        """Read a feed that only its subscribers see. Pass `trusted=False` for an address from anyone else."""
        report = self._engine.feeds.subscribe(self._writer, url, folders.checked(section), trusted=trusted)[1]
        self._engine.annotate_changes()
        return report

    def unsubscribe(self, url: str | Path) -> None:
        self.feeds.remove(url)

    def subscriptions(self) -> list[Subscription]:
        return feeds.subscriptions(self._database, self.name or "")

    def record(self, item_id: str, kind: EventKind, at: datetime | None = None) -> None:
        """Record a `click`, a `skip`, a `like` or a `dislike`."""
        if kind not in get_args(EventKind):
            raise InputError(f"An event is one of {', '.join(get_args(EventKind))}, not {kind!r}.")
        self._tell(Event(self._writer, str(item_id), kind, checks.instant(at)))

    def rate(self, item_id: str, rating: float, at: datetime | None = None) -> None:
        """Rate an item from 1 to 10. A later rating replaces an earlier one."""
        self._tell(Rating(self._writer, str(item_id), checks.number(rating, "A rating", 1, 10), checks.instant(at)))

    def unrate(self, item_id: str) -> None:
        """Withdraw a rating, a like or a dislike."""
        if not users.unrate(self._database, self._writer, str(item_id)):
            raise NotFoundError(f"{self.name} has not rated the item {item_id!r}.")

    def record_query(self, text: str, at: datetime | None = None) -> None:
        """Let a search shape the context."""
        if checks.text(text, "A query").strip():
            users.record_query(self._database, self._writer, " ".join(text.split())[:500], checks.instant(at))

    def clear_context(self, at: datetime | None = None) -> None:
        """Start a new session. What was opened and skipped in this one stays read, and no longer teaches anything."""
        session = self._reader(at).session
        users.clear_context(self._database, self._writer, session.start if session else None, checks.instant(at))

    def visit(self, shown: Iterable[str] = (), at: datetime | None = None) -> None:
        """Record that the user is here and has seen these items, which sink from the next visit on."""
        users.visit(self._database, self._writer, ids_of(shown), checks.instant(at))

    def search(
        self,
        query: str,
        limit: int = 20,
        section: str | None = None,
        use: Toggles = None,
        at: datetime | None = None,
        weights: Weights = None,
        **filters: Unpack[SearchOptions],
    ) -> list[Hit]:
        """The items that match, personally ranked. For the next page, `exclude` the ids shown. Records nothing."""
        ranker, text = self._engine.ranker, checks.text(query, "A query")
        use = None if use is None else [signal.name for signal in ranker.chosen(use)]
        requester = ranker.requester(self.name, use, weights, at, looked_up(ranker, self.name, text, use))
        hits = ranked(requester, limit, text, section, Filters(**filters))
        self._engine.preparer.note(requester)
        return hits

    def facets(
        self,
        query: str,
        limit: int = 10,
        section: str | None = None,
        use: Toggles = None,
        **filters: Unpack[SearchOptions],
    ) -> Facets:
        """The commonest concepts, sources and sections of a search's matches. The filters are those of `search`."""
        requester, chosen = self._requester(use), Filters(**filters)
        return facets(requester, view_of(requester.user, section, chosen), query, limit, chosen)

    def suggest(self, text: str, limit: int = 5) -> list[str]:
        """Ways to finish a query, from the titles that this user may see."""
        return suggestions(self._view(), checks.text(text, "A query")[:500], checked_limit(limit))

    def preview(self, expression: str, limit: int = 5) -> Selected:
        """What an expression selects, as a mute or an alert would read it. Stores nothing."""
        reader = self._reader()
        return selected(reader, resolved(reader, expression), checked_limit(limit))

    def recommend(
        self,
        limit: int = 20,
        section: str | None = None,
        use: Toggles = None,
        at: datetime | None = None,
        weights: Weights = None,
        **filters: Unpack[FilterOptions],
    ) -> list[Hit]:
        """The best unread items. The filters are those of `search`: for the next page, `exclude` the ids shown."""
        hits = ranked(requester := self._requester(use, weights, at), limit, None, section, Filters(**filters))
        self._engine.preparer.note(requester, limit)
        return hits

    def briefing(
        self, since: Moment = None, until: Moment = None, use: Toggles = None, at: datetime | None = None
    ) -> Briefing:
        """The main events, then the best on each interest. By default it covers the time since the last visit."""
        return briefing(self._requester(use, at=at), moment(since, time.min), moment(until, time.max))

    def top(self, n: int = 5, use: Toggles = None, at: datetime | None = None) -> dict[str, list[Hit]]:
        """The best unread items of each section that has any."""
        use = None if use is None else self._requester(use).use
        return {section: hits for section in self.sections() if (hits := self.recommend(n, section, use, at))}

    def why(
        self,
        item_id: str,
        query: str | None = None,
        section: str | None = None,
        use: Toggles = None,
        at: datetime | None = None,
        weights: Weights = None,
    ) -> Standing:
        """Where an item stands among the recommendations, or a query's matches, and what hides it."""
        requester = self._requester(use, weights, at)
        return standing(requester, self._engine.ranker.signals, self._ref(item_id), query, section)

    def rank(
        self, item_ids: Iterable[str], use: Toggles = None, at: datetime | None = None, weights: Weights = None
    ) -> list[Hit]:
        """Exactly these items, best first. Records nothing."""
        return ordered(self._requester(use, weights, at), ids_of(item_ids))

    def profile(self, at: datetime | None = None) -> Profile:
        return profile_of(self._reader(at))

    def accuracy(self) -> Accuracy:
        """How well graphrec would have ranked what the user lately saw and rated, beside sorting by date."""
        return accuracy(self._engine, self._reader())

    def interests(self) -> list[Interest]:
        """The interests that the user stated. `profile` has the learned ones too."""
        return [interest for interest in self._reader().history.interests if not interest.learned]

    def context(self, at: datetime | None = None) -> tuple[Interest, ...]:
        """What this reading session is about, strongest first."""
        return context_of(self._reader(at))

    def toggles(self) -> dict[str, bool]:
        """Each signal, and whether it is on when `use` is None."""
        use = self._requester().use
        return {name: name in use for name in self._engine.ranker.signals}

    def set_toggles(self, use: Iterable[str]) -> None:
        """Choose the signals that are on when `use` is None."""
        ranker = self._engine.ranker
        switched_off = ranker.signals.keys() - {signal.name for signal in ranker.chosen(use)}
        users.configure(self._database, self._writer, switched_off=sorted(switched_off))

    def variety(self) -> Variety:
        return Variety.of(self._reader().history, self._engine.settings)

    def set_variety(self, diversity: float | None = None, exploration: float | None = None) -> None:
        """Choose either or both, from 0 to 1, in place of the settings of the same names."""
        given = {"diversity": diversity, "exploration": exploration}
        chosen = {name: checks.number(value, name.title(), 0, 1) for name, value in given.items() if value is not None}
        users.configure(self._database, self._writer, **chosen)

    def item(self, item_id: str) -> Item:
        """One item, if this user may see it."""
        item, _ = self._ref(item_id)
        return items.own(self._database, self.name, items.by_id(self._database, [item]))[item]

    def items(
        self,
        about: Subjects = None,
        query: str | None = None,
        section: str | None = None,
        since: Moment = None,
        until: Moment = None,
    ) -> Iterator[ListedItem]:
        """As `Graph.items`, with this user's subscriptions too."""
        return listing(self._reader(), about, query, section, since, until)

    def sections(self) -> list[str]:
        return list(self._reader()[SECTIONS])

    def find_concepts(self, text: str, limit: int = 10) -> list[Concept]:
        """As `Graph.find_concepts`, with the names learned from this user's subscriptions too."""
        return names.complete(self._database, text, limit, self.name)

    def annotate(self, text: str) -> list[Mention]:
        """Where the text names concepts that this user may know of. Stores nothing."""
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise InputError(f"Only a text of up to {MAX_TEXT:,} characters can be annotated.")
        mentions = self._engine.annotator.mentions(text)
        known = concepts.known(self._database, {mention.concept.uri for mention in mentions}, self.name)
        return [mention for mention in mentions if mention.concept.uri in known]

    def _ref(self, item_id: str) -> Ref:
        for ref in View(self._database, self.name).named([str(item_id)]):
            return ref
        raise NotFoundError(f"There is no item with the id {item_id!r}.")

    def _tell(self, feedback: Rating | Event) -> None:
        report = Report()
        import_feedback(self._database, [("", feedback)], report)
        if report.skipped:
            raise NotFoundError(f"There is no item with the id {feedback.item!r}.")
        self._engine.preparer.after_feedback(feedback.user, feedback.time)
