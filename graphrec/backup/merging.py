"""Adds an exported profile to a user's own, in a graph that may have other items, concepts and feeds."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from graphrec import checks
from graphrec.annotation.embeddings import definition, embed, pack
from graphrec.backup import layout
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.ingest.entries import store_entries
from graphrec.knowledge import names
from graphrec.model import Concept, Feed, Item, Mute, Skip
from graphrec.profiles.rules.writing import read_rule
from graphrec.sources.addresses import web_link
from graphrec.sources.opml import Subscription
from graphrec.store import backup, concepts, feeds, inbox, mutes, rules, users
from graphrec.store.inbox import SavedSearch
from graphrec.store.rows import batched, digest

REMEMBERED_SEARCHES = 1000


class Merging:
    def __init__(self, engine: Engine, user: str) -> None:
        self._engine, self._database, self._user = engine, engine.database, user
        self._skipped: list[Skip] = []

    def add(self, profile: layout.Profile) -> list[Skip]:
        """Subscriptions come first, since they decide which items and feeds the user may see."""
        database, user = self._database, self._user
        users.configure(database, user, **profile.settings.model_dump(exclude_none=True))
        self._subscribe(profile.subscriptions)
        self._mark(profile.items)
        self._each("interest", profile.interests, self._follow)
        self._each("mute", profile.mutes, self._mute)
        self._each("rule", profile.rules, self._rule)
        for saved in profile.saved_searches:
            options = saved.options.model_dump(exclude_none=True)
            inbox.save_search(database, user, SavedSearch(saved.name, saved.query, options))
        for search in sorted(profile.searches, key=lambda search: search.at)[-REMEMBERED_SEARCHES:]:
            users.record_query(database, user, search.query, search.at)
        return self._skipped

    def _each[T](self, kind: str, entries: Iterable[T], add: Callable[[T], None]) -> None:
        for number, entry in enumerate(entries, 1):
            try:
                add(entry)
            except (InputError, NotFoundError) as error:
                self._skipped.append(Skip(f"{kind} {number}", str(error)))

    def _subscribe(self, wanted: Sequence[layout.Subscription]) -> None:
        """A file proves no right to a feed, so each is fetched as if the user had typed its address."""
        had = {feed.url.partition("#")[0]: feed.url for feed in feeds.statuses(self._database, self._user)}
        new = [Subscription(one.url, one.title or "", one.section) for one in wanted if one.url not in had]
        self._skipped += self._engine.feeds.add_list(new, self._user).skipped
        for one in wanted:
            options = one.model_dump(exclude={"url"}, exclude_none=True)
            feeds.change(self._database, self._user, had.get(one.url, one.url), options)

    def _mark(self, items: Sequence[layout.Item]) -> None:
        ids = self._matched(items)
        ids |= self._copied([item for item in items if item.id not in ids and _is_worth_a_copy(item)])
        self._skipped += [Skip(f"item {one.id[:100]}", "it is not in this graph") for one in items if one.id not in ids]
        marks = ({"item": ids[item.id], **mark.model_dump()} for item in items if item.id in ids for mark in item.marks)
        for batch in batched(marks, backup.BATCH):
            backup.mark(self._database, self._user, batch)

    def _matched(self, items: Sequence[layout.Item]) -> dict[str, str]:
        """Another graph may give an id to an unrelated item, so two of id, title and address must agree."""
        urls = [item.url for item in items if item.url]
        found = backup.candidates(self._database, self._user, [item.id for item in items], urls)
        by_id = {id: (title, url) for id, title, url in found}
        by_face = {(title, url): id for id, title, url in found if url}
        ids = {}
        for item in items:
            face = by_id.get(item.id)
            if face and (face[0] == item.title or (item.url and face[1] == item.url)):
                ids[item.id] = item.id
            elif other := by_face.get((item.title, item.url or "")):
                ids[item.id] = other
        return ids

    def _copied(self, items: Sequence[layout.Item]) -> dict[str, str]:
        """The items become entries of a feed that is never fetched and has no other subscriber."""
        if not items:
            return {}
        url = f"urn:graphrec:imported:{digest(self._user)}"
        entries = (Item(**item.model_dump(exclude={"marks", "url"}), url=web_link(item.url)) for item in items)
        ids = store_entries(self._database, url, Feed(url, "Imported items", None, tuple(entries))).ids
        feeds.subscribe(self._database, self._user, url, url)
        return {item.id: id for item, id in zip(items, ids, strict=True)}

    def _concept(self, uri: str, label: str) -> Concept | None:
        return concepts.get(self._database, uri, self._user) or names.named(self._database, label, self._user)

    def _follow(self, interest: layout.Interest) -> None:
        concept = self._concept(interest.uri, interest.label) if interest.uri else None
        meaning = pack(embed(definition(concept) if concept else interest.label))
        uri = concept.uri if concept else None
        users.follow(self._database, self._user, interest.label, uri, interest.weight, meaning)

    def _mute(self, mute: layout.Mute) -> None:
        """A concept that this graph lacks is muted as words."""
        if mute.kind == "feed":
            if not (feed := inbox.feed(self._database, self._user, mute.target)):
                raise NotFoundError("its feed is not in this graph")
            meant = Mute("feed", *feed, until=mute.until)
        elif mute.kind == "concept" and (concept := self._concept(mute.target, mute.label[:500])):
            meant = Mute("concept", concept.uri, concept.label, mute.words, mute.until)
        else:
            text = checks.short_text(mute.target if mute.kind == "words" else mute.words or mute.label, "A mute's text")
            meant = Mute("words", text, text, text, mute.until)
        mutes.add(self._database, self._user, meant)

    def _rule(self, given: layout.Rule) -> None:
        """Rules are read from the words that the user saw, unless a name among them now means another concept."""
        rule = read_rule(self._database, self._user, given.datalog)
        if given.clause and rule.clause != given.clause:
            with suppress(InputError, NotFoundError):
                exact = read_rule(self._database, self._user, given.clause)
                rule = exact if exact.clause == given.clause else rule
        rules.add(self._database, self._user, rule)
        rules.change(self._database, self._user, [rule.id], own=given.own, enabled=given.enabled)


def _is_worth_a_copy(item: layout.Item) -> bool:
    return bool(item.title or item.summary or item.content) and any(
        mark.kind not in ("read", "skipped") for mark in item.marks
    )
