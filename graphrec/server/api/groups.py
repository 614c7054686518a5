"""Lists for a group. It is a named one, so that nobody's profile counts without their consent."""

from typing import Literal

from graphrec.model import Hit
from graphrec.public.groups import Membership
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Name, Page, Pagination, Recommendation, Search
from graphrec.server.state import user

api = Operations("groups")

Strategy = Literal["average", "least_misery", "borda"]


@api.operation("GET", "/groups")
def list_groups(asked: Pagination) -> Page[Membership]:
    """The groups that the user has joined or is invited to."""
    return asked.of(user().groups.list())


@api.operation("POST", "/groups")
def create_group(name: Name) -> Membership:
    """Start a group."""
    return user().groups.create(name)


@api.operation("DELETE", "/groups")
def leave_group(group: Name) -> None:
    """Leave a group, or decline its invitation."""
    user().groups.leave(group)


@api.operation("POST", "/groups/invite")
def invite(group: Name, guest: Name) -> None:
    """Invite another user."""
    user().groups.invite(group, guest)


@api.operation("POST", "/groups/accept")
def accept(group: Name) -> None:
    """Accept an invitation."""
    user().groups.accept(group)


@api.operation("POST", "/groups/search")
def search_for_group(asked: Search, group: Name, strategy: Strategy = "average") -> Page[Hit]:
    """The items that match, ranked by what the members follow."""
    return asked.page(user().groups.open(group).search(**asked.arguments("group")))


@api.operation("POST", "/groups/recommend")
def recommend_to_group(asked: Recommendation, group: Name, strategy: Strategy = "average") -> Page[Hit]:
    """The user's best unread items, by what the members follow."""
    return asked.page(user().groups.open(group).recommend(**asked.arguments("group")))
