"""Commands that work through a user's feeds: what is unread, saved, tagged and rated."""

from typing import TYPE_CHECKING, Any, get_args

from graphrec.cli.console import tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, ITEM, UNDO, USER, argument
from graphrec.cli.ranking import LIMIT, hit_lines
from graphrec.model import EventKind

if TYPE_CHECKING:
    from graphrec.public.inbox import Page

ITEMS = argument("items", "items' ids", nargs="+", metavar="ITEM")
KIND = argument("kind", "what the user did", choices=get_args(EventKind))
SCOPE = (argument("--feed", "only this feed", metavar="URL"), argument("--folder", "only this folder"))
PAGING = (LIMIT, argument("--cursor", "where the previous page ended"))


inbox = COMMANDS.add("inbox", "List and mark a user's unread, saved and tagged items.", USER)


@inbox.command(
    *SCOPE,
    argument(
        "--order", "by date (the default), by rank, or oldest first", choices=["date", "rank", "oldest"], default="date"
    ),
    argument("--all", "read items too", dest="unread", action="store_false"),
    *PAGING,
    name="list",
)
def listing(ctx: Context, **options: Any) -> None:
    """List unread items."""
    _show(ctx, ctx.user.inbox.items(**options))


@inbox.command(*PAGING)
def saved(ctx: Context, **paging: Any) -> None:
    """List saved items."""
    _show(ctx, ctx.user.inbox.saved(**paging))


@inbox.command(*PAGING)
def history(ctx: Context, **paging: Any) -> None:
    """List opened items."""
    _show(ctx, ctx.user.inbox.history(**paging))


@inbox.command(argument("tag", "the tag"), *PAGING)
def tagged(ctx: Context, tag: str, **paging: Any) -> None:
    """List the items with a tag."""
    _show(ctx, ctx.user.inbox.tagged(tag, **paging))


@inbox.command(ITEM)
def full_text(ctx: Context, item: str) -> None:
    """Fetch an item's page and print its article."""
    whole = ctx.user.feeds.full_text(ctx.user.item(item))
    ctx.show(whole, whole.content.splitlines())


@inbox.command(ITEMS, UNDO)
def read(ctx: Context, items: list[str], undo: bool) -> None:
    """Mark items as read, which teaches the profile nothing."""
    changed = (ctx.user.inbox.mark_unread if undo else ctx.user.inbox.mark_read)(items)
    ctx.show(changed, [f"Marked {len(changed):,} as {'unread' if undo else 'read'}."])


@inbox.command(*SCOPE, argument("--before", "only items from before this day or time", metavar="DATE"))
def read_all(ctx: Context, **scope: Any) -> None:
    """Mark everything as read, which teaches the profile nothing."""
    changed = ctx.user.inbox.mark_all_read(**scope)
    ctx.show(changed, [f"Marked {len(changed):,} as read."])


@inbox.command(ITEM, UNDO)
def save(ctx: Context, item: str, undo: bool) -> None:
    """Save an item."""
    (ctx.user.inbox.unsave if undo else ctx.user.inbox.save)(item)
    tell(f"The item {item} is {'not ' * undo}saved.")


@inbox.command(ITEM, argument("tag", "the tag"), UNDO)
def tag(ctx: Context, item: str, tag: str, undo: bool) -> None:
    """Tag an item."""
    (ctx.user.inbox.untag if undo else ctx.user.inbox.tag)(item, tag)
    tell(f"The item {item} is {'not ' * undo}tagged {tag}.")


COMMANDS.add("rate", "Rate an item.", ITEM, argument("rating", "from 1 to 10", type=float), USER).calls(
    lambda ctx: ctx.user.rate, "{user} rates {item} at {rating:g}."
)
COMMANDS.add("unrate", "Withdraw a rating, a like or a dislike.", ITEM, USER).calls(
    lambda ctx: ctx.user.unrate, "{user} no longer rates {item}."
)
COMMANDS.add("record", "Record a click, a skip, a like or a dislike.", ITEM, KIND, USER).calls(
    lambda ctx: ctx.user.record, "Recorded a {kind} by {user} on {item}."
)


def _show(ctx: Context, page: Page) -> None:
    ctx.show(page, hit_lines(page.hits), "There is nothing here.")
    if page.cursor:
        tell(f"For more, add --cursor={page.cursor}")
