"""A user's interests, mutes and feedback."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.model import EventKind, Interest, Mute
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Key, Page, Pagination, Text, Time
from graphrec.server.state import account, user
from graphrec.user import Accuracy, Profile

api = Operations("profile")


@dataclass
class Me:
    name: str
    admin: bool
    signals: dict[str, bool]


@api.operation("GET", "/me")
def get_me() -> Me:
    """Whose token this is, and which signals are on for them."""
    return Me(account().name, account().admin, user().toggles())


@api.operation("GET", "/profile")
def get_profile() -> Profile:
    """Stated and learned interests, the context, telling words and rules."""
    return user().profile()


@api.operation("GET", "/profile/accuracy")
def get_accuracy() -> Accuracy:
    """How often a story that the user wanted was ranked above one that they did not, by graphrec and by date."""
    return user().accuracy()


@api.operation("PUT", "/interests")
def follow(interest: Text, weight: Annotated[float, Field(ge=-1, le=1)] = 1.0) -> Interest:
    """Follow a concept, by its name or URI, any words, or an expression."""
    return user().follow(interest, weight)


@api.operation("DELETE", "/interests")
def unfollow(interest: Key) -> None:
    """Stop following an interest."""
    user().unfollow(interest)


@api.operation("GET", "/mutes")
def list_mutes(asked: Pagination) -> Page[Mute]:
    """The mutes in force."""
    return asked.of(user().mutes.list())


@api.operation("PUT", "/mutes")
def mute(interest: Key, until: Time | None = None) -> Mute:
    """Hide a concept with all under it, a source, or what an expression matches."""
    return user().mute(interest, until)


@api.operation("DELETE", "/mutes")
def unmute(interest: Key) -> None:
    """End a mute."""
    user().unmute(interest)


@api.operation("POST", "/events")
def record(item_id: Key, kind: EventKind, at: Time | None = None) -> None:
    """Record a click, a skip, a like or a dislike."""
    user().record(item_id, kind, at)


@api.operation("PUT", "/ratings")
def rate(item_id: Key, rating: Annotated[float, Field(ge=1, le=10)], at: Time | None = None) -> None:
    """Rate an item. A later rating replaces an earlier one."""
    user().rate(item_id, rating, at)


@api.operation("DELETE", "/ratings")
def unrate(item_id: Key) -> None:
    """Withdraw a rating, a like or a dislike."""
    user().unrate(item_id)


@api.operation("POST", "/queries")
def record_query(text: Text, at: Time | None = None) -> None:
    """Let a search shape the context."""
    user().record_query(text, at)
