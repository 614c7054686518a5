"""Says why an item stands where it does, or why it is not listed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from graphrec.model import Hit, Item, Mute
from graphrec.ranking.candidates import Candidates, retrieve
from graphrec.ranking.explanation import explain, with_other_reports
from graphrec.ranking.filters import view_of
from graphrec.ranking.muting import hiding, in_force
from graphrec.ranking.pipeline import score_candidates
from graphrec.ranking.requester import Requester
from graphrec.ranking.rerank import folded, rerank
from graphrec.ranking.topics import topics_of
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
    user, view, item = requester.user, view_of([requester.user], section), ref[0]
    others = retrieve([requester], view, PAGE, text)
    candidates = Candidates.of(user.corpus, view, [*others.revisions.items(), ref], others.matches)
    items, scored = candidates.items, score_candidates(requester, candidates)
    topics = topics_of(requester) if text is None else None
    rows = rerank(requester.request, scored, folded(items, scored.order()), len(items), topics)
    own = next(row for row, one in enumerate(items) if one.id == item)
    shown = next(row for row in rows if row == own or (items[own].story and items[row].story == items[own].story))
    cards = candidates.cards([own, shown])
    [hit] = with_other_reports(candidates, [own], explain(candidates, scored, [own], cards))
    plain, spoke = View(view.database, user.name), {reason.signal for reason in hit.reasons}
    return Standing(
        hit=hit,
        place=rows.index(shown) + 1,
        among=len(rows),
        mutes=tuple(
            mute for mute in in_force(user) if not replace(plain, muted=hiding(user.corpus, [mute])).named([item])
        ),
        read=text is None and not plain.named([item], unread=True),
        folded_into=None if shown == own else cards[items[shown].id],
        silent=tuple(signal.name for signal in requester.signals if signal.name not in spoke),
        switched_off=tuple(name for name in signals if name not in requester.use),
    )
