"""Adds an exported profile to a user's own, in a graph that may have other items, concepts and feeds."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from graphrec import checks
from graphrec.alerts.editing import save_alert
from graphrec.annotation.embeddings import embed_interest, pack
from graphrec.backup import profile_format
from graphrec.backup.rules import exported_rule
from graphrec.engine import ANNOTATE, Engine
from graphrec.errors import InputError, NotFoundError, QueryError
from graphrec.feeds import copies
from graphrec.knowledge import names, own
from graphrec.model import Concept, Interest, Item, Skip
from graphrec.models.rules.parsing import read_conditions
from graphrec.models.rules.wording import worded
from graphrec.query.syntax import as_words, parse
from graphrec.sources.addresses import web_link
from graphrec.sources.opml import Subscription
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.uris import TAXONOMIES
from graphrec.store import concepts, feeds, inbox, mutes, population, profile_files, rules, users
from graphrec.store.copies import Traits
from graphrec.store.explorer.saved import SavedQueries
from graphrec.store.inbox import SavedSearch
from graphrec.store.mutes import StoredMute
from graphrec.store.revisions import current_revisions

LOCAL_URIS = (own.PREFIX, TAXONOMIES)  # each graph gives these to concepts of its own


class ProfileImport:
    def __init__(self, engine: Engine, user: str) -> None:
        self._engine, self._database, self._user = engine, engine.database, user
        self._skipped: list[Skip] = []

    def add(self, profile: profile_format.Profile) -> list[Skip]:
        """Subscriptions come first, since they decide which items and feeds the user may see."""
        database, user = self._database, self._user
        users.configure(database, user, **profile.settings.model_dump(exclude_none=True))
        self._subscribe(profile.subscriptions)
        self._mark(profile.items)
        self._annotate_for([one.uri or "" for one in profile.interests] + [one.target for one in profile.mutes])
        self._each("interest", profile.interests, self._follow)
        self._each("mute", profile.mutes, self._mute)
        self._each("rule", profile.rules, self._rule)
        self._each("alert", profile.alerts, self._alert)
        self._each("query", profile.saved_queries, lambda one: SavedQueries(database, user).save(**dict(one)))
        for saved in profile.saved_searches:
            options = saved.options.model_dump(exclude_none=True)
            query = saved.query if saved.is_expression else as_words(saved.query)
            inbox.save_search(database, user, SavedSearch(saved.name, query, options))
        profile_files.add_searches(database, user, (search.model_dump() for search in profile.searches))
        return self._skipped

    def _each[T](self, kind: str, entries: Iterable[T], add: Callable[[T], object]) -> None:
        for number, entry in enumerate(entries, 1):
            try:
                add(entry)
            except (InputError, NotFoundError, QueryError) as error:
                self._skipped.append(Skip(f"{kind} {number}", str(error)))

    def _subscribe(self, wanted: Sequence[profile_format.Subscription]) -> None:
        """A file proves no right to a feed, so each is fetched like one of an OPML file, and kept if that fails."""
        had = {feed.url.partition("#")[0]: feed.url for feed in feeds.statuses(self._database, self._user)}
        new = [Subscription(one.url, one.title or "", one.section) for one in wanted if one.url not in had]
        self._skipped += self._engine.feeds.add_list(new, self._user).skipped
        for one in wanted:
            options = one.model_dump(exclude={"url"}, exclude_none=True)
            feeds.change(self._database, self._user, had.get(one.url, one.url), options)

    def _mark(self, items: Sequence[profile_format.Item]) -> None:
        database, user = self._database, self._user
        wanted = [Traits(one.id, one.title, web_link(one.url), one.summary, one.published) for one in items]
        ids = copies.locate(database, user, wanted)
        missing = [at for at, item in enumerate(items) if not ids[at] and item.is_described]
        oldest = min(filter(None, map(_time, items)), default=None)
        for at, id in zip(
            missing, copies.copy(database, user, [_copy(items[at], oldest) for at in missing]), strict=True
        ):
            ids[at] = id
        found = list(zip(ids, items, strict=True))
        self._skipped += [Skip(f"item {item.id[:100]}", "it is not in this graph") for id, item in found if not id]
        marks = ({"item": id, **mark.model_dump()} for id, item in found if id for mark in item.marks)
        profile_files.add_marks(database, user, marks)

    def _annotate_for(self, uris: Iterable[str]) -> None:
        """A user knows a learned name only through annotated items, so this cannot be left to the background."""
        if any(uri.startswith(population.PREFIX) for uri in uris):
            with self._engine.leases.hold(ANNOTATE.lease):
                self._engine.annotator.catch_up()

    def _concept(self, uri: str, label: str) -> Concept | None:
        found = concepts.get(self._database, uri, self._user)
        if found and (label in (found.label, *found.aliases) or not uri.startswith(LOCAL_URIS)):
            return found
        return names.named(self._database, label, self._user)

    def _uri(self, uri: str, label: str) -> str:
        """A concept that is not here keeps its URI, which it will have once it is learned or imported."""
        if concept := self._concept(uri, label):
            return concept.uri
        if other := concepts.get(self._database, uri, self._user):
            raise NotFoundError(f"{label[:100]} is not in this graph, which gives its URI to {other.label}")
        return uri

    def _follow(self, interest: profile_format.Interest) -> None:
        concept = self._concept(interest.uri, interest.label) if interest.uri else None
        languages = current_revisions(self._database).languages
        meaning = None if interest.is_filter else pack(embed_interest(interest.label, concept, languages))
        uri = concept.uri if concept else None
        followed = Interest(interest.label, interest.weight, uri, is_filter=bool(interest.is_filter))
        users.follow(self._database, self._user, followed, meaning)

    def _mute(self, mute: profile_format.Mute) -> None:
        """A concept that this graph lacks is muted as words."""
        if mute.expression:
            parse(mute.expression)
        if mute.kind == "feed":
            addresses = (mute.target, mute.target.partition("#")[0])  # A feed's login does not come with a profile.
            if not (
                feed := next(filter(None, (inbox.feed(self._database, self._user, one) for one in addresses)), None)
            ):
                raise NotFoundError("its feed is not in this graph")
            meant = StoredMute("feed", *feed, until=mute.until)
        elif mute.kind == "concept" and (concept := self._concept(mute.target, mute.label[:500])):
            meant = StoredMute("concept", concept.uri, concept.label, mute.words, mute.until, mute.expression)
        else:
            text = checks.short_text(mute.target if mute.kind == "words" else mute.words or mute.label, "A mute's text")
            meant = StoredMute("words", text, text, text, mute.until, mute.expression)
        mutes.add(self._database, self._user, meant)

    def _rule(self, given: profile_format.Rule) -> None:
        if not (rule := exported_rule(self._user, given, self._uri)):
            conditions = read_conditions(self._database, self._user, given.datalog, given.effect)
            rule = worded(self._user, conditions, given.effect)
        rules.add(self._database, self._user, rule)
        rules.change(self._database, self._user, [rule.id], own=given.own, enabled=given.enabled)

    def _alert(self, alert: profile_format.Alert) -> None:
        save_alert(self._engine.ranker.user(self._user), alert.text, alert.target, alert.hour, alert.zone)


def _copy(item: profile_format.Item, oldest: datetime | None) -> Item:
    """Without a date, an old item would pass for today's news."""
    links = {name: web_link(getattr(item, name)) for name in ("url", "image", "audio")}
    html = item.html and sanitised(item.html, links["url"] or "")
    safe = item.model_copy(update={**links, "html": html, "published": _time(item) or oldest})
    return Item(**safe.model_dump(exclude={"marks"}))


def _time(item: profile_format.Item) -> datetime | None:
    return item.published or min((mark.at for mark in item.marks if mark.at), default=None)
