"""Commands that arrange a user's subscriptions."""

from graphrec.cli.parsing import UNDO, USER, argument, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import tell

FEED = argument("url", "the feed's address")
PRIORITIES = {"low": -1, "normal": 0, "high": 1}


@command(FEED, argument("title", "its new name (default: the publisher's)", nargs="?"), USER)
def rename(session: Session, url: str, title: str | None, user: str) -> None:
    """Give a feed a name of your own."""
    session.graph.user(user).feeds.rename(url, title)
    tell(f"The feed is now called {title}." if title else "The feed has its publisher's name again.")


@command(FEED, argument("section", "its new section (default: none)", nargs="?"), USER)
def move(session: Session, url: str, section: str | None, user: str) -> None:
    """Put a feed in a section."""
    session.graph.user(user).feeds.move(url, section)
    tell(f"The feed is now in {section or 'no section'}.")


@command(FEED, argument("new_url", "where to read it from now on"), USER)
def address(session: Session, url: str, new_url: str, user: str) -> None:
    """Change a feed's address. Its options and items stay."""
    session.graph.user(user).feeds.set_address(url, new_url)
    tell("The feed was read from its new address.")


@command(FEED, USER)
def pause(session: Session, url: str, user: str) -> None:
    """Stop fetching a feed. Its items stay."""
    session.graph.user(user).feeds.pause(url)
    tell("The feed is paused.")


@command(FEED, USER)
def resume(session: Session, url: str, user: str) -> None:
    """Fetch a paused feed again."""
    session.graph.user(user).feeds.resume(url)
    tell("The feed is no longer paused.")


@command(FEED, argument("priority", "how its items rank", choices=PRIORITIES), USER)
def prioritise(session: Session, url: str, priority: str, user: str) -> None:
    """Rank a feed's items lower or higher."""
    session.graph.user(user).feeds.prioritise(url, PRIORITIES[priority])
    tell(f"The feed's priority is {priority}.")


@command(FEED, USER, UNDO)
def full_text(session: Session, url: str, user: str, undo: bool) -> None:
    """Fetch the whole article of each entry."""
    session.graph.user(user).feeds.set_full_text(url, not undo)
    tell(f"The feed's articles are {'not ' * undo}fetched in full.")


@command(USER)
def export(session: Session, user: str) -> None:
    """Print the subscriptions as OPML, without logins."""
    session.show_document(session.graph.user(user).feeds.export_opml())


COMMANDS = {
    "rename": rename,
    "move": move,
    "address": address,
    "pause": pause,
    "resume": resume,
    "prioritise": prioritise,
    "full-text": full_text,
    "export": export,
}
