"""Streams are the API's names for lists of entries: a feed, a label, or a state such as "read".

A label is a folder or a tag. Apps do not nest folders, so a folder's label is its whole path, and has its own feeds.
"""

import re
from collections.abc import Iterator
from itertools import islice

from flask import abort

from graphrec.accounts.sync_state import END_OF_TIME, Scope, SyncEntry, SyncFeed
from graphrec.public.text import without_credentials
from graphrec.server.formatting import reason
from graphrec.server.greader.protocol import milliseconds, parameter, parameters, sync_state, whole_number
from graphrec.server.state import user

LABEL = "user/-/label/"
STATE = "user/-/state/com.google/"
EVERYTHING, READ, UNREAD, KEPT_UNREAD, STARRED = (
    STATE + name for name in ("reading-list", "read", "unread", "kept-unread", "starred")
)
TOP_STORIES, TOP_TITLE = "feed/1", "Top stories"
BROAD = {EVERYTHING, READ, UNREAD}


def feed_id(feed: SyncFeed | None) -> str:
    """Not its address, which may change, and which NetNewsWire would send back unescaped."""
    return f"feed/{feed.number}" if feed else TOP_STORIES


def stream(name: str) -> str:
    """A stream's usual name: with a dash for any user's id, and a feed's number for its address."""
    if re.match("feed/[^0-9]", name):
        feeds = sync_state().feeds
        if feed := feeds.get(user().inbox.feed_url(without_credentials(name.removeprefix("feed/"))) or ""):
            return feed_id(feed)
        return next((feed_id(feed) for feed in feeds.values() if name == f"feed/{address(feed)}"), name)
    # Read You names a folder that it has just made with the prefix twice.
    return re.sub(f"^({LABEL})+", LABEL, re.sub("^user/[^/]+/", "user/-/", name))


def streams(name: str) -> list[str]:
    """Those that a parameter names."""
    return [stream(given) for given in parameters(name) if given]


def address(feed: SyncFeed) -> str:
    """Without the mark that tells a private feed from others at that address."""
    return feed.url.partition("#")[0]


def label(name: str) -> str:
    if not stream(name).startswith(LABEL):
        abort(400, f"A folder or a tag is named like {LABEL}World, not {name[:60]!r}.")
    return stream(name).removeprefix(LABEL)


def of_feed(feed: SyncFeed | None) -> set[str]:
    """The streams that list a feed's entries."""
    return {EVERYTHING, feed_id(feed), *([LABEL + feed.folder] if feed and feed.folder else [])}


def of_entry(entry: SyncEntry) -> set[str]:
    """The streams that hold an entry. Mutes do not hide what a user chose to keep."""
    found = {LABEL + tag for tag in entry.tags} | ({STARRED} if entry.starred else set())
    if (entry.feed or entry.place.top) and not entry.muted:
        found |= of_feed(entry.feed)
    return found and found | {READ if entry.read else UNREAD}


def scope_of(wanted: set[str]) -> Scope:
    """Where to look for the entries that are in all of these streams."""
    name = min(wanted - BROAD, default=EVERYTHING)
    marks = {"SAVED": name == STARRED, "TAGGED": name.startswith(LABEL), "TOP_STORY": name == TOP_STORIES}
    return Scope(
        feeds=[url for url, feed in sync_state().feeds.items() if name in of_feed(feed)],
        marks=[mark for mark, needed in marks.items() if needed or name == EVERYTHING],
        read=False if UNREAD in wanted else True if READ in wanted else None,
    )


def page(name: str, size: int, *, muted_as_read: bool = False) -> tuple[list[SyncEntry], dict[str, str]]:
    """A page of a stream as the request filters it, and its continuation if there is more.

    That names an entry and not a count, so what is read meanwhile shifts nothing.
    """
    state, wanted, barred = sync_state(), {stream(name), *streams("it")}, set(streams("xt"))
    wanted |= {UNREAD} if READ in barred else set()
    scope = scope_of(wanted)._replace(
        since=milliseconds("ot"), until=milliseconds("nt", end=True) or END_OF_TIME, oldest_first=oldest_first()
    )
    if continuation := whole_number("c"):
        if not (start := state.numbered([continuation], oldest_first=scope.oldest_first)):
            abort(400, "That continuation has expired. Start again from the first page.")
        scope = scope._replace(start=start[-1].place)
    elif "TOP_STORY" in scope.marks:
        state.choose_top_stories(reason)

    def matching() -> Iterator[SyncEntry]:
        for entry in state.entries(scope, batch=size + size // 4 + 20):
            held = of_entry(entry)
            if muted_as_read and entry.muted and READ in wanted and not held:
                held = of_feed(entry.feed) | {READ}
            if wanted <= held and held.isdisjoint(barred):
                yield entry

    found = list(islice(matching(), size + 1))
    return found[:size], {"continuation": str(found[size].number)} if len(found) > size else {}


def oldest_first() -> bool:
    return parameter("r", "") == "o"
