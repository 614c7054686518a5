"""What a group's list may know of its members: what they follow and mute, and nothing of their feeds or their reading.

Whatever changes a list can be worked out from it. So the rest is kept from the ranking, rather than from its reasons.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from graphrec.profiles.collection import Collection, Sample
from graphrec.profiles.reader import Reader
from graphrec.ranking.shortlist import Shortlist
from graphrec.signals import Batch, Request
from graphrec.signals.defaults import SIGNALS
from graphrec.store import inbox
from graphrec.store.retrieval import Ref
from graphrec.store.users import History
from graphrec.words import stems

SHARED_SIGNALS = {"profile", "expansion", "similar", "fresh"}
BODY_MATCH = 0.5  # for a search's match that has none of its words in the title or the summary


def shared(viewer: Request, member: Reader) -> Request:
    """A request for what the viewer may see, by the interests that a member has stated."""
    own, history = viewer.reader, member.history
    # To mute a private feed, one must have it.
    mutes = tuple(
        mute
        for mute in history.mutes
        if member.name == own.name or mute.kind != "feed" or inbox.feed(own.collection.database, None, mute.target)
    )
    stated = History(interests=history.interests, meanings=history.meanings, mutes=mutes)
    use = viewer.use - (SIGNALS.keys() - SHARED_SIGNALS)
    return Request(Reader(own.name, own.collection, stated, {}, viewer.now), use, viewer.weights, viewer.now)


def without_statistics(
    requests: Sequence[Request], shortlist: Shortlist, text: str | None
) -> tuple[list[Request], Shortlist]:
    """The same, to be scored without how common a word or a concept is: the members' private items count in that."""
    whole = shortlist.collection
    collection = _Unweighted(whole.database, whole.settings, whole.revisions, whole.caches, whole.background)
    batch = Batch(collection, shortlist.batch.items)
    if text and (query := shortlist.query):
        words = set(stems(text))
        matches = {item.id: _match(words, item.title, item.summary) for item in batch}
        query.matches = {ref: matches.get(ref[0], 0.0) if score else 0.0 for ref, score in query.matches.items()}
    plain = [
        replace(one, reader=_UnweightedReader(one.reader.name, collection, one.reader.history, {}, one.now))
        for one in requests
    ]
    return plain, replace(shortlist, batch=batch)


def _match(words: set[str], title: str, summary: str) -> float:
    """By the share of the words that the title has, and that it and the summary have."""
    found = len(words.intersection(stems(title))) + len(words.intersection(stems(f"{title} {summary}")))
    return BODY_MATCH + (1 - BODY_MATCH) * found / max(2 * len(words), 1)


class _Unweighted(Collection):
    def idf(self, uris: Iterable[str]) -> dict[str, float]:
        return dict.fromkeys(uris, 1.0)

    @cached_property
    def sample(self) -> Sample:
        return Sample([])


class _UnweightedReader(Reader):
    def phrase_matches(self, phrase: str) -> dict[Ref, float]:
        return dict.fromkeys(super().phrase_matches(phrase), 1.0)
