"""Commands about a user's feeds and feedback."""

from typing import TYPE_CHECKING, get_args

from graphrec.cli.importing import SOURCES, import_each
from graphrec.cli.parsing import ITEM, USER, argument, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import table, tell
from graphrec.model import EventKind

if TYPE_CHECKING:
    from graphrec.store.feeds import FeedStatus


@command(SOURCES, USER, argument("--section", "the section to file them under"))
def subscribe(session: Session, sources: list[str], user: str, section: str | None) -> None:
    """Subscribe a user to feeds, which only their subscribers see."""
    reader = session.graph.user(user)
    import_each(session, sources, lambda source: reader.subscribe(source, section))


@command(argument("url", "the feed's address"), USER)
def unsubscribe(session: Session, url: str, user: str) -> None:
    """End a subscription."""
    session.graph.user(user).feeds.remove(url)
    tell(f"{user} no longer subscribes to that feed.")


@command(USER)
def subscriptions(session: Session, user: str) -> None:
    """List a user's subscriptions."""
    found = session.graph.user(user).feeds.list()
    rows = ((one.title, one.section, one.items, one.url, _notes(one)) for one in found)
    session.show(found, table(["Feed", "Section", "Items", "Address", "Notes"], rows), f"{user} has no subscriptions.")


def _notes(feed: FeedStatus) -> list[str]:
    notes = {
        "paused": feed.paused,
        "high priority": feed.priority > 0,
        "low priority": feed.priority < 0,
        "full text": feed.full_text,
        "login": feed.has_login,
        str(feed.error): feed.error,
    }
    return [note for note, holds in notes.items() if holds]


@command(ITEM, argument("rating", "from 1 to 10", type=float), USER)
def rate(session: Session, item: str, rating: float, user: str) -> None:
    """Rate an item."""
    session.graph.user(user).rate(item, rating)
    tell(f"{user} rates {item} at {rating:g}.")


@command(ITEM, USER)
def unrate(session: Session, item: str, user: str) -> None:
    """Withdraw a rating, a like or a dislike."""
    session.graph.user(user).unrate(item)
    tell(f"{user} no longer rates {item}.")


@command(ITEM, argument("kind", "what the user did", choices=get_args(EventKind)), USER)
def record(session: Session, item: str, kind: EventKind, user: str) -> None:
    """Record a click, a skip, a like or a dislike."""
    session.graph.user(user).record(item, kind)
    tell(f"Recorded a {kind} by {user} on {item}.")
