"""A user's subscriptions and folders."""

from dataclasses import dataclass

from graphrec.model import Item, Report, Subscription
from graphrec.public.feeds import RefreshProgress
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Address, Key, Page, Pagination, Text
from graphrec.server.state import account, user

api = Operations("feeds")


@dataclass
class Folder:
    """`name` is its path, such as `Tech / Python`. `unread` takes in the folders inside it, and `feeds` does not."""

    name: str
    parent: str | None
    unread: int
    feeds: list[str]


@api.operation("GET", "/subscriptions")
def list_subscriptions(asked: Pagination) -> Page[Subscription]:
    """The user's own feeds."""
    return asked.of(user().subscriptions())


@api.operation("POST", "/subscriptions")
def subscribe(url: Address, section: Text | None = None) -> Report:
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


@api.operation("PUT", "/subscriptions/title")
def rename_feed(url: Key, title: Text | None) -> None:
    """Give a feed a name of the user's own. Null brings back the publisher's."""
    user().feeds.rename(url, title)


@api.operation("PUT", "/subscriptions/section")
def move_feed(url: Key, section: Text | None) -> None:
    """Put a feed in a folder, such as `Tech / Python`, or with null in none."""
    user().feeds.move(url, section)


@api.operation("POST", "/subscriptions/refresh")
def refresh(url: Key | None = None, folder: Text | None = None) -> RefreshProgress:
    """Start to read one feed, a folder or all of the user's feeds."""
    return user().feeds.refresh(url, folder)


@api.operation("GET", "/subscriptions/refresh")
def refresh_progress() -> RefreshProgress:
    """How far the latest refresh has come, and what it brought."""
    return user().feeds.refresh_progress()


@api.operation("POST", "/item/full-text")
def fetch_full_text(id: Key) -> Item:
    """One item with the article from its page, which is fetched now and not stored."""
    return user().feeds.full_text(user().item(id))


@api.operation("GET", "/folders")
def list_folders(asked: Pagination) -> Page[Folder]:
    """The user's folders, each before those inside it."""
    listed = user().inbox.folders()
    return asked.of(
        Folder(one.name, one.parent, one.unread, [feed.url for feed in one.feeds]) for one in listed if one.name
    )


@api.operation("PUT", "/folders")
def rename_folder(folder: Text, name: Text) -> None:
    """Give a folder another path. Those inside it go along."""
    user().feeds.rename_folder(folder, name)


@api.operation("DELETE", "/folders")
def remove_folder(folder: Text) -> None:
    """Remove a folder. Its feeds and folders move one level out."""
    user().feeds.remove_folder(folder)
