"""Says why an item stands where it does, or why it is not listed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from graphrec.model import Hit, Item, Mute
from graphrec.models.cache import UserLoader
from graphrec.ranking.candidates import Candidates, retrieve
from graphrec.ranking.filters import view_of
from graphrec.ranking.folding import story_of
from graphrec.ranking.muting import hiding, in_force
from graphrec.ranking.pipeline import arranged, hits_of, score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.updates import without_repeats
from graphrec.store.retrieval import Ref, View

PAGE = 20  # the candidates are those of a first page


@dataclass(frozen=True)
class Standing:
    """`place` counts from 1. A hidden item has the place that it would take, and a folded one its story's."""

    hit: Hit
    place: int
    among: int
    mutes: tuple[Mute, ...]  # those that hide it
    read: bool  # it is left out of recommendations, since it or its story was read, rated or saved
    folded_into: Item | None
    silent: tuple[str, ...]  # signals that are on, and gave it nothing
    switched_off: tuple[str, ...]

    @property
    def hidden(self) -> bool:
        return bool(self.mutes or self.read or self.folded_into)


def standing(requester: Requester, signals: Iterable[str], ref: Ref, text: str | None, section: str | None) -> Standing:
    """Where an item stands among the matches of a text, or else among the recommendations."""
    requester = requester.for_list(text)
    user, view, item = requester.user, view_of(requester.user, section), ref[0]
    others = retrieve([requester], view, PAGE, text)
    candidates = Candidates.of(user.corpus, view, [*others.revisions.items(), ref], others.matches)
    items, scored = candidates.items, score_candidates(requester, candidates)
    own = next(row for row, one in enumerate(items) if one.id == item)
    repeats = text is None and not without_repeats(user, items, [own])
    # An item that repeats what was read has the place that it would take if nothing had been.
    listed = replace(candidates, view=replace(view, include_read=repeats))
    rows, story = arranged(requester, listed, scored, len(items)), story_of(items[own], user.history.split)
    shown = next(row for row in rows if row == own or (story and story_of(items[row], user.history.split) == story))
    [hit] = hits_of(requester, candidates, scored, [own])
    plain, spoke = View(view.database, user.name), {reason.signal for reason in hit.reasons}
    return Standing(
        hit=hit,
        place=rows.index(shown) + 1,
        among=len(rows),
        mutes=mutes_of(user, item),
        read=repeats or (text is None and not plain.named([item], unread=True)),
        folded_into=None if shown == own else candidates.page([shown]).cards[items[shown].id],
        silent=tuple(signal.name for signal in requester.signals if signal.name not in spoke),
        switched_off=tuple(name for name in signals if name not in requester.use),
    )


def mutes_of(user: UserLoader, item: str) -> tuple[Mute, ...]:
    """Those that hide an item."""
    return () if view_of(user).named([item]) else tuple(mute for mute in in_force(user) if _hides(user, mute, item))


def _hides(user: UserLoader, mute: Mute, item: str) -> bool:
    return not View(user.corpus.database, user.name, muted=hiding(user, [mute])._replace(saved=None)).named([item])
