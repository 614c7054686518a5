"""Lists for a group. It is a named one, so that nobody's profile counts without their consent."""

from typing import Literal

from graphrec.model import Hit
from graphrec.public.groups import Membership
from graphrec.server.outlets.api.operations import Operations
from graphrec.server.outlets.api.shapes import Body, Name, Page, Query, Recommendation, Search, Stretch
from graphrec.server.site import user

api = Operations("groups")


class NewGroup(Body):
    name: Name


class OneGroup(Query):
    group: Name


class Acceptance(Body):
    group: Name


class Invitation(Acceptance):
    guest: Name


class GroupRecommendation(Recommendation):
    group: Name
    strategy: Literal["average", "least_misery", "borda"] = "average"


class GroupSearch(Search, GroupRecommendation):
    pass


@api.operation("GET", "/groups")
def list_groups(asked: Stretch) -> Page[Membership]:
    """The groups that the user has joined or is invited to."""
    return asked.of(user().groups.list())


@api.operation("POST", "/groups")
def create_group(asked: NewGroup) -> Membership:
    """Start a group."""
    return user().groups.create(asked.name)


@api.operation("DELETE", "/groups")
def leave_group(asked: OneGroup) -> None:
    """Leave a group, or decline its invitation."""
    user().groups.leave(asked.group)


@api.operation("POST", "/groups/invite")
def invite(asked: Invitation) -> None:
    """Invite another user."""
    user().groups.invite(asked.group, asked.guest)


@api.operation("POST", "/groups/accept")
def accept(asked: Acceptance) -> None:
    """Accept an invitation."""
    user().groups.accept(asked.group)


@api.operation("POST", "/groups/search")
def search_for_group(asked: GroupSearch) -> Page[Hit]:
    """The items that match, ranked by what the members follow."""
    return asked.page(user().groups.open(asked.group).search(**asked.arguments("group")))


@api.operation("POST", "/groups/recommend")
def recommend_to_group(asked: GroupRecommendation) -> Page[Hit]:
    """The user's best unread items, by what the members follow."""
    return asked.page(user().groups.open(asked.group).recommend(**asked.arguments("group")))
