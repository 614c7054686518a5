"""Commands that rank for several users at once, and that keep named groups of them."""

from typing import TYPE_CHECKING, Any

from graphrec.cli.console import table, tell
from graphrec.cli.context import Context, UsageError
from graphrec.cli.parsing import COMMANDS, USER, argument
from graphrec.cli.ranking import FILTERS, QUERY, RANKING, show_hits
from graphrec.errors import InputError

if TYPE_CHECKING:
    from graphrec.public.groups import Group
    from graphrec.user import User

GROUP = argument("group", "the group's name or id")
MEMBERS = (
    argument("--user", "a member; repeat it for each", dest="users", action="append", required=True, metavar="NAME"),
    argument("--group", "a named group of the one --user, whose own feeds then count too"),
    argument("--strategy", "average (the default), least_misery or borda", default="average"),
)


groups = COMMANDS.add("group", "Search and recommend for several users at once, and keep named groups.")


@groups.command(QUERY, *MEMBERS, *RANKING, *FILTERS)
def search(ctx: Context, query: str, users: list[str], group: str | None, **options: Any) -> None:
    """Search, ranked by what the members follow."""
    show_hits(ctx, _members(ctx, users, group).search(query, **options))


@groups.command(*MEMBERS, *RANKING)
def recommend(ctx: Context, users: list[str], group: str | None, **options: Any) -> None:
    """Show the best items for what the members follow."""
    show_hits(ctx, _members(ctx, users, group).recommend(**options), "There is nothing unread.")


@groups.command(USER, name="list")
def listing(ctx: Context) -> None:
    """List the groups that a user has joined or is invited to."""
    found = ctx.user.groups.list()
    rows = ((one.name, one.members, one.invited, one.id) for one in found)
    ctx.show(found, table(["Group", "Members", "Invited", "Id"], rows), f"{ctx.name} is in no group.")


@groups.command(argument("name", "the group's name"), USER)
def create(ctx: Context, name: str) -> None:
    """Start a named group."""
    group = ctx.user.groups.create(name)
    ctx.show(group, [f"Started {group.name}, with the id {group.id}"])


@groups.command(GROUP, argument("guest", "the user to invite"), USER)
def invite(ctx: Context, group: str, guest: str) -> None:
    """Invite another user."""
    ctx.user.groups.invite(_id(ctx.user, group), guest)
    tell(f"{guest} is invited to {group}.")


@groups.command(GROUP, USER)
def accept(ctx: Context, group: str) -> None:
    """Accept an invitation."""
    ctx.user.groups.accept(_id(ctx.user, group))
    tell(f"{ctx.name} has joined {group}.")


@groups.command(GROUP, USER)
def leave(ctx: Context, group: str) -> None:
    """Leave a group, or decline its invitation."""
    ctx.user.groups.leave(_id(ctx.user, group))
    tell(f"{ctx.name} has left {group}.")


def _members(ctx: Context, users: list[str], group: str | None) -> Group:
    if group is None:
        return ctx.graph.group(users)
    if len(users) > 1:
        raise UsageError("--group goes with one --user, who is a member of it.")
    member = ctx.graph.user(users[0])
    return member.groups.open(_id(member, group))


def _id(user: User, group: str) -> str:
    ids = [one.id for one in user.groups.list() if one.name == group]
    if len(ids) > 1:
        raise InputError(f"{user.name} has {len(ids)} groups called {group!r}. Give the id that 'group list' shows.")
    return ids[0] if ids else group
