"""A user's interests, mutes, subscriptions and feedback."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.model import EventKind, Interest, Mute, Report, Subscription
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Address, Key, Name, Page, Pagination, Text, Time
from graphrec.server.state import account, user
from graphrec.user import Profile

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


@api.operation("GET", "/subscriptions")
def list_subscriptions(asked: Pagination) -> Page[Subscription]:
    """The user's own feeds."""
    return asked.of(user().subscriptions())


@api.operation("POST", "/subscriptions")
def subscribe(url: Address, section: Name | None = None) -> Report:
    """Read a feed that only its subscribers see."""
    return user().subscribe(url, section, trusted=account().admin)


@api.operation("PUT", "/subscriptions/address")
def set_address(url: Key, new_url: Address) -> Subscription:
    """Read a feed from another address, keeping its options and items."""
    url = user().feeds.set_address(url, new_url, trusted=account().admin)
    return next(feed for feed in user().subscriptions() if feed.url == url)


@api.operation("DELETE", "/subscriptions")
def unsubscribe(url: Key) -> None:
    """End a subscription."""
    user().unsubscribe(url)


@api.operation("POST", "/subscriptions/opml")
def subscribe_to_list(opml: str) -> Report:
    """Subscribe to each feed of an OPML document."""
    return user().feeds.import_opml(opml.encode(errors="replace"))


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
