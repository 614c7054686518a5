"""`user.steering`: try a change on the front page, make it, and ask what would bring a story there."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from graphrec.model import Hit
from graphrec.public.base import UserScoped
from graphrec.public.changes import Action, Change, Plan, Planner
from graphrec.public.remedies import attempts, is_news, obstacles
from graphrec.public.rules import RuleBook
from graphrec.ranking.learned_from import Learned, learned_from
from graphrec.ranking.pipeline import ranked
from graphrec.ranking.requester import Requester
from graphrec.ranking.selection import Selected, selected, visible_item
from graphrec.store.undo import Step

__all__ = ["Action", "Change", "Learned", "PagePreview", "Remedy", "Steering"]

EXAMPLES = 5


@dataclass(frozen=True)
class PagePreview:
    """The front page as it is, and as a change would make it. `matches` is what the change covers, at any age."""

    text: str
    before: list[Hit]
    after: list[Hit]
    comes: list[Hit]
    goes: list[Hit]
    matches: Selected | None


@dataclass(frozen=True)
class Remedy:
    """`place` is that of the item's story once the changes are made. There are none if it has a place already.

    It takes more than one change only if the item is read or hidden, or the reader's rules stand in the way.
    """

    text: str
    place: int | None = None
    changes: tuple[Change, ...] = ()


class Steering(UserScoped[str]):
    def preview(
        self,
        action: Action,
        target: str,
        weight: float = 1.0,
        *,
        limit: int = 20,
        section: str | None = None,
        at: datetime | None = None,
    ) -> PagePreview:
        """Rank the front page with a change and without it. Stores nothing."""
        requester = self._requester(at=at)
        before = ranked(requester, limit, None, section)
        changed, [plan] = self._supposing(requester, [Change(action, target, weight)])
        after = ranked(changed, limit, None, section)
        matches = selected(requester.user, plan.expression, EXAMPLES) if plan.expression else None
        return PagePreview(plan.text, before, after, _besides(after, before), _besides(before, after), matches)

    def apply(self, action: Action, target: str, weight: float = 1.0) -> list[Step]:
        """Make a change. Returns the steps with which `user.undo.apply` takes it back."""
        return Planner(self._engine, self._user).plan(self._reader(), Change(action, target, weight)).store()

    def remedy(
        self, item_id: str, *, limit: int = 20, section: str | None = None, at: datetime | None = None
    ) -> Remedy:
        """The mildest change that puts an item's story on the front page, found by ranking with each in turn."""
        requester = self._requester(at=at)
        item = visible_item(requester.user, item_id)

        def place(requester: Requester) -> int | None:
            hits = enumerate(ranked(requester, limit, None, section), 1)
            return next((n for n, hit in hits if item.id in (hit.item.id, *(one.id for one in hit.also))), None)

        if found := place(requester):
            return Remedy(f"It is on your page, at number {found}.", found)
        needed = obstacles(requester.user, item)
        cleared, plans = self._supposing(requester, needed)
        if not is_news(cleared.user, item):
            return Remedy("The front page leaves out what you rated or saved, and what only repeats a story you read.")
        off = [name for name in self._engine.ranker.signals if name not in requester.use]
        for changes in attempts(cleared, item, RuleBook(self._engine, self._user).suggest(item.id), off):
            changed, further = self._supposing(cleared, changes)
            if (needed or changes) and (found := place(changed)):
                return Remedy(". ".join(plan.text for plan in plans + further) + ".", found, (*needed, *changes))
        return Remedy("No single change would put it on this page.")

    def learned(self, item_id: str, at: datetime | None = None) -> Learned:
        """What the user's rating, saving or opening of an item has taught, in a line."""
        requester = self._requester(at=at)
        return learned_from(requester, visible_item(requester.user, item_id))

    def _supposing(self, requester: Requester, changes: Iterable[Change]) -> tuple[Requester, list[Plan]]:
        ranker, user, plans = self._engine.ranker, requester.user, []
        for change in changes:
            plans.append(plan := Planner(self._engine, self._user).plan(user, change))
            user = user.supposing(plan.history)
        signals = ranker.chosen(ranker.signals.keys() - user.history.switched_off)
        return replace(requester, user=user, signals=signals), plans


def _besides(hits: list[Hit], others: list[Hit]) -> list[Hit]:
    ids = {hit.item.id for hit in others}
    return [hit for hit in hits if hit.item.id not in ids]
