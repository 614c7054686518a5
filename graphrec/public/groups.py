"""Lists for several users at once, and the named groups that users agree to be in."""

from collections.abc import Iterable
from datetime import datetime
from typing import Unpack

from graphrec import checks
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Hit
from graphrec.public.base import FilterOptions, Toggles, UserScoped, Weights
from graphrec.ranking.aggregation import aggregated
from graphrec.ranking.filters import Filters
from graphrec.ranking.groups import on_behalf
from graphrec.ranking.requester import Requester
from graphrec.store import groups
from graphrec.store.groups import Membership

__all__ = ["Group", "Groups", "Membership"]

MAX_MEMBERS = 100


class Group(UserScoped[str | None]):
    """Ranks public items by what the members follow, less what any has muted. Their reading plays no part."""

    def __init__(self, engine: Engine, names: Iterable[str], viewer: str | None = None) -> None:
        super().__init__(engine, viewer)
        self.names = tuple(dict.fromkeys(map(checks.user_name, [names] if isinstance(names, str) else names)))
        if not 1 <= len(self.names) <= MAX_MEMBERS:
            raise InputError(f"A group needs the names of 1 to {MAX_MEMBERS} users, not {len(self.names)}.")

    def seen_by(self, viewer: str) -> Group:
        """The group's lists for one user's eyes: with their own feeds and folders, and without what they have read."""
        return Group(self._engine, self.names, checks.user_name(viewer))

    def search(
        self,
        query: str,
        limit: int = 20,
        section: str | None = None,
        use: Toggles = None,
        at: datetime | None = None,
        weights: Weights = None,
        *,
        strategy: str = "average",
        **filters: Unpack[FilterOptions],
    ) -> list[Hit]:
        """The items that match. `strategy` is `average`, `least_misery` or `borda`."""
        return aggregated(self._members(use, weights, at), limit, query, section, Filters(**filters), strategy)

    def recommend(
        self,
        limit: int = 20,
        section: str | None = None,
        use: Toggles = None,
        at: datetime | None = None,
        weights: Weights = None,
        *,
        strategy: str = "average",
        **filters: Unpack[FilterOptions],
    ) -> list[Hit]:
        """The best items, but for those that the viewer has read."""
        return aggregated(self._members(use, weights, at), limit, None, section, Filters(**filters), strategy)

    def _members(self, use: Toggles, weights: Weights, at: datetime | None) -> list[Requester]:
        viewer = self._requester(use, weights, at)
        return [on_behalf(viewer, self._engine.ranker.user(name, at)) for name in self.names]


class Groups(UserScoped[str]):
    """One user's named groups, each known by its id. Nobody's interests count in one until they accept."""

    def create(self, name: str, idempotency_key: str | None = None) -> Membership:
        """Start a group. Calls with the same name and key make only one."""
        name = checks.short_text(name, "A group's name", 100)
        return self.get(groups.create(self._database, self._user, name, idempotency_key))

    def invite(self, group_id: str, guest: str) -> None:
        """Any member may invite another user."""
        group, guest = self._joined(group_id), checks.user_name(guest)
        if len({*group.members, *group.invited, guest}) > MAX_MEMBERS:
            raise InputError(f"A group has room for {MAX_MEMBERS} members and guests. Start another.")
        if not groups.invite(self._database, self._user, group.id, guest):
            raise NotFoundError(f"There is no user called {guest!r}. Check the spelling.")

    def accept(self, group_id: str) -> None:
        groups.accept(self._database, self._user, self.get(group_id).id)

    def leave(self, group_id: str) -> None:
        """Leave a group, or decline its invitation."""
        groups.leave(self._database, self._user, self.get(group_id).id)

    def open(self, group_id: str) -> Group:
        """The lists of a group that this user has joined."""
        return Group(self._engine, [self._user, *self._joined(group_id).members], self._user)

    def get(self, group_id: str) -> Membership:
        for group in self.list():
            if group.id == group_id:
                return group
        raise NotFoundError(f"{self._user} has no group with the id {group_id!r}. Ask a member for an invitation.")

    def list(self) -> list[Membership]:
        """The groups that this user has joined or is invited to."""
        return groups.of_user(self._database, self._user)

    def _joined(self, group_id: str) -> Membership:
        group = self.get(group_id)
        if not group.joined:
            raise InputError(f"{self._user} is only invited to {group.name!r}. Accept the invitation first.")
        return group
