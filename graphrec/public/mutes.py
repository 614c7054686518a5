"""What a user has chosen not to see."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from graphrec import checks
from graphrec.cache import Cache
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Item, Mute
from graphrec.models.cache import UserLoader
from graphrec.models.selector import Selector, cache_key
from graphrec.models.user import Component
from graphrec.public.base import UserScoped
from graphrec.query.syntax import parse, parse_or_words
from graphrec.query.tree import Term
from graphrec.ranking.candidates import checked_limit
from graphrec.ranking.filters import moment
from graphrec.ranking.muting import hiding, in_force
from graphrec.ranking.selection import Selected, meaning, selected
from graphrec.sources.addresses import shown_address, without_credentials
from graphrec.store import concepts, inbox, mutes, rules
from graphrec.store.mutes import StoredMute
from graphrec.store.node_sets import EVERY
from graphrec.store.retrieval import Ref, View

type Period = date | timedelta | str | None

MAX_ADDRESS = 4000
MAX_MUTES = 1000

# What each mute hides takes some trips, so it is kept for as long as it holds.
_HIDDEN = Component[Cache[Hashable, tuple[int, list[Ref]]]](
    lambda *_: Cache(2 * MAX_MUTES), inputs=lambda user: (user.corpus.revisions.items, user.history.feeds)
)


class Mutes(UserScoped[str]):
    def add(self, interest: str | Path, until: Period = None) -> Mute:
        """Hide what an expression selects. A name also hides its concept or its source, and an address its feed."""
        mute = self._meaning(interest)._replace(until=_end(until))
        reader = self._reader()
        # Those that have run out go too, so that they do not pile up.
        current = in_force(reader)
        ended = [old for old in reader.history.mutes if old not in current or _is_called(old, mute.target)]
        if len(reader.history.mutes) - len(ended) >= MAX_MUTES:
            raise InputError(f"A user can have {MAX_MUTES:,} mutes. Remove one, or mute a broader concept.")
        mutes.add(self._database, self._user, mute)
        if ended := [old for old in ended if old.target != mute.target]:
            mutes.remove(self._database, self._user, ended)
        return mute.mute

    def read(self, interest: str | Path) -> Mute:
        """The mute that `add` would store."""
        return self._meaning(interest).mute

    def preview(self, interest: str | Path, limit: int = 5) -> Selected:
        """What muting this would hide. Stores nothing."""
        return selected(self._reader(), self.read(interest).expression or "", checked_limit(limit))

    def remove(self, interest: str | Path | Mute) -> None:
        """A rule that hides is switched off."""
        if (mute := self.get(interest)).kind == "rule":
            rules.change(self._database, self._user, [mute.target], enabled=False)
        else:
            mutes.remove(self._database, self._user, [mute])

    def hidden(self, interest: str | Path | Mute, limit: int = 50) -> list[Item]:
        """The newest of the items that one mute hides."""
        reader = self._reader()
        refs = self._hidden(reader, self.get(interest), checked_limit(limit))[1]
        return list(reader.corpus.cards(refs, self._user).values())

    def counts(self, at: datetime | None = None, among: Iterable[Mute] | None = None) -> dict[Mute, int]:
        """Each mute in force, or each of some, and how many items it hides."""
        reader = self._reader(at)
        return {mute: self._hidden(reader, mute, 0)[0] for mute in (in_force(reader) if among is None else among)}

    def _hidden(self, reader: UserLoader, mute: Mute, limit: int) -> tuple[int, list[Ref]]:
        def count() -> tuple[int, list[Ref]]:
            view = View(self._database, self._user)
            if mute.expression:
                return view.counted(Selector(reader).nodes(parse_or_words(mute.expression)), limit)
            return replace(view, muted=hiding(reader, [mute])._replace(showing=True)).counted(EVERY, limit)

        # A click changes no count of words, but may change which items the user can see.
        lasting = cache_key(reader, [parse_or_words(mute.expression)]) if mute.expression and not limit else None
        return reader[_HIDDEN].one((mute, limit, lasting or reader.key), count)

    def list(self, at: datetime | None = None) -> list[Mute]:
        """The mutes in force."""
        return [*in_force(self._reader(at))]

    def among(self, ids: Iterable[str]) -> set[str]:
        """Those of these items that a mute hides, or that the user may not see."""
        wanted = set(ids)
        return wanted.difference(item for item, _ in self._view().named(wanted))

    def get(self, interest: str | Path | Mute) -> Mute:
        reader = self._reader()
        stored = (*reader.history.mutes, *in_force(reader))
        name = interest.target if isinstance(interest, Mute) else str(interest).strip()
        found = [mute for mute in stored if _is_called(mute, name)]
        if not found and not isinstance(interest, Mute):
            target = self._meaning(interest).target
            found = [mute for mute in stored if _is_called(mute, target)]
        if not found:
            shown = without_credentials(name)[:100]
            raise NotFoundError(f"{self._user} has not muted {shown!r}. The list of mutes shows what is.")
        return found[0]

    def _meaning(self, interest: str | Path) -> StoredMute:
        address = checks.short_text(str(interest) if isinstance(interest, Path) else interest, "A mute", MAX_ADDRESS)
        if feed := inbox.feed(self._database, self._user, interest if isinstance(interest, Path) else address):
            return StoredMute("feed", *feed)
        if concept := concepts.get(self._database, address, self._user):
            return StoredMute("concept", concept.uri, concept.label)
        if isinstance(interest, Path) or address.lower().startswith(("http://", "https://")):
            raise NotFoundError(f"No feed or concept has the address {shown_address(address)!r}. Put words in quotes.")
        text = checks.short_text(address, "A mute's text")
        concept, expression = meaning(self._reader(), text)
        if concept:
            return StoredMute("concept", concept.uri, concept.label, text, expression=expression)
        if isinstance(phrase := parse(text), Term) and phrase.exact and not phrase.field:
            text = phrase.text
        return StoredMute("words", text, text, text, expression=expression)


def _is_called(mute: Mute, name: str) -> bool:
    return mute.target == name or (mute.kind == "words" and mute.target.casefold() == name.casefold())


def _end(until: Period) -> datetime | None:
    if not isinstance(until, timedelta):
        return moment(until, time.max)
    checks.number(until / timedelta(days=1), "A mute's period in days", 0, 36_500)
    return checks.instant(None) + until
