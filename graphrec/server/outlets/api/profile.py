"""A user's interests, mutes, subscriptions and feedback."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.model import EventKind, Interest, Mute, Report, Subscription
from graphrec.server.outlets.api.operations import Operations
from graphrec.server.outlets.api.shapes import Address, Body, Key, Name, Page, Query, Stretch, Text, Time
from graphrec.server.site import account, user
from graphrec.user import Profile

api = Operations("profile")


@dataclass
class Me:
    name: str
    admin: bool
    signals: dict[str, bool]


class Following(Body):
    interest: Text
    weight: Annotated[float, Field(ge=-1, le=1)] = 1.0


class Muting(Body):
    interest: Key
    until: Time | None = None


class OneInterest(Query):
    interest: Key


class NewSubscription(Body):
    url: Address
    section: Name | None = None


class NewAddress(Body):
    url: Key
    new_url: Address


class OneFeed(Query):
    url: Key


class FeedList(Body):
    opml: str


class NewEvent(Body):
    item_id: Key
    kind: EventKind
    at: Time | None = None


class NewRating(Body):
    item_id: Key
    rating: Annotated[float, Field(ge=1, le=10)]
    at: Time | None = None


class OneRating(Query):
    item_id: Key


class NewQuery(Body):
    text: Text
    at: Time | None = None


@api.operation("GET", "/me")
def get_me() -> Me:
    """Whose token this is, and which signals are on for them."""
    return Me(account().name, account().admin, user().toggles())


@api.operation("GET", "/profile")
def get_profile() -> Profile:
    """Stated and learned interests, the context, telling words and rules."""
    return user().profile()


@api.operation("PUT", "/interests")
def follow(asked: Following) -> Interest:
    """Follow a concept, by its name or URI, or any words."""
    return user().follow(asked.interest, asked.weight)


@api.operation("DELETE", "/interests")
def unfollow(asked: OneInterest) -> None:
    """Stop following an interest."""
    user().unfollow(asked.interest)


@api.operation("GET", "/mutes")
def list_mutes(asked: Stretch) -> Page[Mute]:
    """The mutes in force."""
    return asked.of(user().mutes.list())


@api.operation("PUT", "/mutes")
def mute(asked: Muting) -> Mute:
    """Hide a concept with all under it, whole words, or a feed."""
    return user().mute(asked.interest, asked.until)


@api.operation("DELETE", "/mutes")
def unmute(asked: OneInterest) -> None:
    """End a mute."""
    user().unmute(asked.interest)


@api.operation("GET", "/subscriptions")
def list_subscriptions(asked: Stretch) -> Page[Subscription]:
    """The user's own feeds."""
    return asked.of(user().subscriptions())


@api.operation("POST", "/subscriptions")
def subscribe(asked: NewSubscription) -> Report:
    """Read a feed that only its subscribers see."""
    return user().subscribe(asked.url, asked.section, trusted=account().admin)


@api.operation("PUT", "/subscriptions/address")
def set_address(asked: NewAddress) -> Subscription:
    """Read a feed from another address, keeping its options and items."""
    url = user().feeds.set_address(asked.url, asked.new_url, trusted=account().admin)
    return next(feed for feed in user().subscriptions() if feed.url == url)


@api.operation("DELETE", "/subscriptions")
def unsubscribe(asked: OneFeed) -> None:
    """End a subscription."""
    user().unsubscribe(asked.url)


@api.operation("POST", "/subscriptions/opml")
def subscribe_to_list(asked: FeedList) -> Report:
    """Subscribe to each feed of an OPML document."""
    return user().feeds.import_opml(asked.opml.encode(errors="replace"))


@api.operation("POST", "/events")
def record(asked: NewEvent) -> None:
    """Record a click, a skip, a like or a dislike."""
    user().record(**asked.arguments())


@api.operation("PUT", "/ratings")
def rate(asked: NewRating) -> None:
    """Rate an item. A later rating replaces an earlier one."""
    user().rate(**asked.arguments())


@api.operation("DELETE", "/ratings")
def unrate(asked: OneRating) -> None:
    """Withdraw a rating, a like or a dislike."""
    user().unrate(asked.item_id)


@api.operation("POST", "/queries")
def record_query(asked: NewQuery) -> None:
    """Let a search shape the context."""
    user().record_query(**asked.arguments())
