"""Commands that rank for several users at once, and that keep named groups of them."""

from typing import TYPE_CHECKING, Any

from graphrec.cli.parsing import USER, UsageError, argument, command
from graphrec.cli.ranking import FILTERS, QUERY, RANKING, hit_lines
from graphrec.cli.session import Session
from graphrec.cli.terminal import table, tell
from graphrec.errors import InputError

if TYPE_CHECKING:
    from graphrec.public import groups

GROUP = argument("group", "the group's name or id")
MEMBERS = (
    argument("--user", "a member; repeat it for each", dest="users", action="append", required=True, metavar="NAME"),
    argument("--group", "a named group of the one --user, whose own feeds then count too"),
    argument("--strategy", "average (the default), least_misery or borda", default="average"),
)


@command(QUERY, *MEMBERS, *RANKING, *FILTERS)
def search(session: Session, query: str, users: list[str], group: str | None, **options: Any) -> None:
    """Search, ranked by what the members follow."""
    hits = _members(session, users, group).search(query, **options)
    session.show(hits, hit_lines(hits), "Nothing matches.")


@command(*MEMBERS, *RANKING)
def recommend(session: Session, users: list[str], group: str | None, **options: Any) -> None:
    """Show the best items for what the members follow."""
    hits = _members(session, users, group).recommend(**options)
    session.show(hits, hit_lines(hits), "There is nothing unread.")


@command(USER)
def listing(session: Session, user: str) -> None:
    """List the groups that a user has joined or is invited to."""
    found = session.graph.user(user).groups.list()
    rows = ((one.name, one.members, one.invited, one.id) for one in found)
    session.show(found, table(["Group", "Members", "Invited", "Id"], rows), f"{user} is in no group.")


@command(argument("name", "the group's name"), USER)
def create(session: Session, name: str, user: str) -> None:
    """Start a named group."""
    group = session.graph.user(user).groups.create(name)
    session.show(group, [f"Started {group.name}, with the id {group.id}"])


@command(GROUP, argument("guest", "the user to invite"), USER)
def invite(session: Session, group: str, guest: str, user: str) -> None:
    """Invite another user."""
    session.graph.user(user).groups.invite(_id(session, user, group), guest)
    tell(f"{guest} is invited to {group}.")


@command(GROUP, USER)
def accept(session: Session, group: str, user: str) -> None:
    """Accept an invitation."""
    session.graph.user(user).groups.accept(_id(session, user, group))
    tell(f"{user} has joined {group}.")


@command(GROUP, USER)
def leave(session: Session, group: str, user: str) -> None:
    """Leave a group, or decline its invitation."""
    session.graph.user(user).groups.leave(_id(session, user, group))
    tell(f"{user} has left {group}.")


def _members(session: Session, users: list[str], group: str | None) -> groups.Group:
    if group is None:
        return session.graph.group(users)
    if len(users) > 1:
        raise UsageError("--group goes with one --user, who is a member of it.")
    return session.graph.user(users[0]).groups.open(_id(session, users[0], group))


def _id(session: Session, user: str, group: str) -> str:
    ids = [one.id for one in session.graph.user(user).groups.list() if one.name == group]
    if len(ids) > 1:
        raise InputError(f"{user} has {len(ids)} groups called {group!r}. Give the id that 'group list' shows.")
    return ids[0] if ids else group


COMMANDS = {
    "search": search,
    "recommend": recommend,
    "list": listing,
    "create": create,
    "invite": invite,
    "accept": accept,
    "leave": leave,
}
