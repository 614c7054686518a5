"""Commands about a user's subscriptions."""

from typing import TYPE_CHECKING

from graphrec.cli.console import table, tell
from graphrec.cli.context import Context
from graphrec.cli.importing import SOURCES, import_each
from graphrec.cli.parsing import COMMANDS, UNDO, USER, argument

if TYPE_CHECKING:
    from graphrec.public.feeds import FeedStatus

FEED = argument("url", "the feed's address")
NEW_URL = argument("new_url", "where to read it from now on")
FOLDER = argument("folder", "the folder's path, such as 'Tech / Python'")
PRIORITIES = {"low": -1, "normal": 0, "high": 1}


@COMMANDS.command(SOURCES, USER, argument("--section", "the folder to file them under, such as 'Tech / Python'"))
def subscribe(ctx: Context, sources: list[str], section: str | None) -> None:
    """Subscribe a user to feeds, which only their subscribers see."""
    import_each(ctx, sources, lambda source: ctx.user.subscribe(source, section))


COMMANDS.add("unsubscribe", "End a subscription.", FEED, USER).calls(
    lambda ctx: ctx.user.unsubscribe, "{user} no longer subscribes to that feed."
)


@COMMANDS.command(USER)
def subscriptions(ctx: Context) -> None:
    """List a user's subscriptions."""
    found = ctx.user.feeds.list()
    rows = ((one.title, one.section, one.items, one.url, _notes(one)) for one in found)
    ctx.show(found, table(["Feed", "Section", "Items", "Address", "Notes"], rows), f"{ctx.name} has no subscriptions.")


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


feed = COMMANDS.add("feed", "Refresh, rename, move, pause, prioritise and export a user's feeds.", USER)


@feed.command(argument("url", "only this feed", nargs="?"), argument("--folder", "only this folder"))
def refresh(ctx: Context, url: str | None, folder: str | None) -> None:
    """Read a user's feeds now."""
    read = ctx.user.feeds.refresh(url, folder)
    counts = f"Feeds: {read.total:,} asked, {len(read.failures):,} failed, {read.added:,} new items"
    ctx.show(read, [counts, *(f"  {place}: {reason}" for place, reason in read.failures)])


@feed.command(FEED, argument("title", "its new name (default: the publisher's)", nargs="?"))
def rename(ctx: Context, url: str, title: str | None) -> None:
    """Give a feed a name of your own."""
    ctx.user.feeds.rename(url, title)
    tell(f"The feed is now called {title}." if title else "The feed has its publisher's name again.")


@feed.command(FEED, argument("section", "its new section (default: none)", nargs="?"))
def move(ctx: Context, url: str, section: str | None) -> None:
    """Put a feed in a section."""
    ctx.user.feeds.move(url, section)
    tell(f"The feed is now in {section or 'no section'}.")


feed.add("address", "Change a feed's address. Its options and items stay.", FEED, NEW_URL).calls(
    lambda ctx: ctx.user.feeds.set_address, "The feed was read from its new address."
)
feed.add("pause", "Stop fetching a feed. Its items stay.", FEED).calls(
    lambda ctx: ctx.user.feeds.pause, "The feed is paused."
)
feed.add("resume", "Fetch a paused feed again.", FEED).calls(
    lambda ctx: ctx.user.feeds.resume, "The feed is no longer paused."
)


@feed.command(FEED, argument("priority", "how its items rank", choices=PRIORITIES))
def prioritise(ctx: Context, url: str, priority: str) -> None:
    """Rank a feed's items lower or higher."""
    ctx.user.feeds.prioritise(url, PRIORITIES[priority])
    tell(f"The feed's priority is {priority}.")


@feed.command(FEED, UNDO)
def full_text(ctx: Context, url: str, undo: bool) -> None:
    """Fetch the whole article of each entry."""
    ctx.user.feeds.set_full_text(url, not undo)
    tell(f"The feed's articles are {'not ' * undo}fetched in full.")


@feed.command()
def export(ctx: Context) -> None:
    """Print the subscriptions as OPML, without logins."""
    ctx.show_document(ctx.user.feeds.export_opml())


folder = COMMANDS.add("folder", "List, rename and remove a user's folders.", USER)


@folder.command(name="list")
def listing(ctx: Context) -> None:
    """List the folders, each before those inside it."""
    found = [
        {"name": one.name, "feeds": len(one.feeds), "unread": one.unread}
        for one in ctx.user.inbox.folders()
        if one.name
    ]
    ctx.show(found, table(["Folder", "Feeds", "Unread"], map(dict.values, found)), f"{ctx.name} has no folders.")


folder.add("rename", "Rename or move a folder, with those inside it.", FOLDER, argument("name", "its new path")).calls(
    lambda ctx: ctx.user.feeds.rename_folder, "The folder is now {name}."
)
folder.add("remove", "Remove a folder. What it holds moves one level out.", FOLDER).calls(
    lambda ctx: ctx.user.feeds.remove_folder, "The folder {folder} is gone, and its feeds stay."
)
