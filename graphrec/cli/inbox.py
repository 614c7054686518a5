"""Commands that work through a user's feeds: what is unread, saved and tagged."""

from typing import TYPE_CHECKING, Any

from graphrec.cli.parsing import ITEM, UNDO, USER, argument, command
from graphrec.cli.ranking import LIMIT, hit_lines
from graphrec.cli.session import Session
from graphrec.cli.terminal import tell

if TYPE_CHECKING:
    from graphrec.public.inbox import Page

ITEMS = argument("items", "items' ids", nargs="+", metavar="ITEM")
SCOPE = (argument("--feed", "only this feed", metavar="URL"), argument("--folder", "only this folder"))
PAGING = (LIMIT, argument("--cursor", "where the previous page ended"))


@command(
    USER,
    *SCOPE,
    argument("--order", "by date (the default) or by rank", choices=["date", "rank"], default="date"),
    argument("--all", "read items too", dest="unread", action="store_false"),
    *PAGING,
)
def listing(session: Session, user: str, **options: Any) -> None:
    """List unread items."""
    _show(session, session.graph.user(user).inbox.items(**options))


@command(USER, *PAGING)
def saved(session: Session, user: str, **paging: Any) -> None:
    """List saved items."""
    _show(session, session.graph.user(user).inbox.saved(**paging))


@command(USER, *PAGING)
def history(session: Session, user: str, **paging: Any) -> None:
    """List opened items."""
    _show(session, session.graph.user(user).inbox.history(**paging))


@command(argument("tag", "the tag"), USER, *PAGING)
def tagged(session: Session, tag: str, user: str, **paging: Any) -> None:
    """List the items with a tag."""
    _show(session, session.graph.user(user).inbox.tagged(tag, **paging))


@command(ITEMS, USER, UNDO)
def read(session: Session, items: list[str], user: str, undo: bool) -> None:
    """Mark items as read, which teaches the profile nothing."""
    inbox = session.graph.user(user).inbox
    changed = (inbox.mark_unread if undo else inbox.mark_read)(items)
    session.show(changed, [f"Marked {len(changed):,} as {'unread' if undo else 'read'}."])


@command(USER, *SCOPE, argument("--before", "only items from before this day or time", metavar="DATE"))
def read_all(session: Session, user: str, **scope: Any) -> None:
    """Mark everything as read, which teaches the profile nothing."""
    changed = session.graph.user(user).inbox.mark_all_read(**scope)
    session.show(changed, [f"Marked {len(changed):,} as read."])


@command(ITEM, USER, UNDO)
def save(session: Session, item: str, user: str, undo: bool) -> None:
    """Save an item."""
    inbox = session.graph.user(user).inbox
    (inbox.unsave if undo else inbox.save)(item)
    tell(f"The item {item} is {'not ' * undo}saved.")


@command(ITEM, argument("tag", "the tag"), USER, UNDO)
def tag(session: Session, item: str, tag: str, user: str, undo: bool) -> None:
    """Tag an item."""
    inbox = session.graph.user(user).inbox
    (inbox.untag if undo else inbox.tag)(item, tag)
    tell(f"The item {item} is {'not ' * undo}tagged {tag}.")


def _show(session: Session, page: Page) -> None:
    session.show(page, hit_lines(page.hits), "There is nothing here.")
    if page.cursor:
        tell(f"For more, add --cursor={page.cursor}")
