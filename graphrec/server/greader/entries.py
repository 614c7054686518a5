"""Lists of entries, their contents, and their state."""

import mimetypes
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import batched
from typing import Any

from flask import Response, render_template

from graphrec.accounts.sync_state import END_OF_TIME, Scope, SyncEntry
from graphrec.checks import MAX_IDS
from graphrec.export import xml_safe
from graphrec.model import Item, OtherReport
from graphrec.public.text import headline, web_link
from graphrec.server.formatting import link, reason
from graphrec.server.greader import protocol, streams
from graphrec.server.greader.protocol import GET_OR_POST, calls, parameter, reader, sync_state, whole_number
from graphrec.server.greader.streams import EVERYTHING, KEPT_UNREAD, LABEL, READ, STARRED, UNREAD, feed_id
from graphrec.server.responses import external_url
from graphrec.server.state import user

MAX_CONTENTS = 1000  # on a page


@calls.route("/stream/items/ids", methods=GET_OR_POST)
def ids() -> dict[str, Any]:
    """Read You keeps an entry unread until it is listed as read, so a muted one is. It has no contents to fetch."""
    entries, more = streams.page(parameter("s"), min(whole_number("n", MAX_IDS), MAX_IDS), muted_as_read=True)
    return {"itemRefs": [{"id": str(entry.number)} for entry in entries], **more}


@calls.route("/stream/contents", methods=GET_OR_POST)
@calls.route("/stream/contents/", methods=GET_OR_POST)
@calls.route("/stream/contents/<path:name>", methods=GET_OR_POST)
def stream_contents(name: str = "") -> dict[str, Any]:
    name = name or parameter("s", EVERYTHING)
    entries, more = streams.page(name, min(whole_number("n", 20), MAX_CONTENTS))
    return _contents(name, entries) | more


@reader.get("/atom/<path:name>")
def stream_as_atom(name: str) -> Response:
    """Newsboat reads this when it is set up for FeedHQ."""
    text = render_template("atom/stream.xml", **stream_contents(name), read=READ, date=_iso_date)
    return Response(xml_safe(text), mimetype="application/atom+xml")


@calls.route("/stream/items/contents", methods=GET_OR_POST)
def item_contents() -> dict[str, Any]:
    entries = sync_state().numbered(protocol.item_numbers(), oldest_first=streams.oldest_first())
    return _contents(EVERYTHING, [entry for entry in entries if streams.of_entry(entry)])


@calls.get("/unread-count")
def unread_counts() -> dict[str, Any]:
    state, found = sync_state(), defaultdict(list)
    state.choose_top_stories(reason)
    for feed, counted in state.unread().items():
        for name in streams.of_feed(feed):
            found[name].append(counted)
    for entry in state.entries(Scope(marks=["TAGGED", "TOP_STORY"], read=False)):
        counted_already = streams.of_feed(entry.feed) if entry.feed else set()
        for name in streams.of_entry(entry) - counted_already - {STARRED, UNREAD}:
            found[name].append((1, entry.place.arrived))
    totals = {name: sum(count for count, _ in parts) for name, parts in found.items()}
    counts = [
        {"id": name, "count": totals[name], "newestItemTimestampUsec": str(max(at for _, at in parts) * 1000)}
        for name, parts in found.items()
    ]
    return {"max": totals.get(EVERYTHING, 0), "unreadcounts": counts}


@calls.post("/edit-tag")
def mark() -> Response:
    """Reading teaches nothing here, since apps mark what scrolls past. Other states, such as "like", are ignored."""
    added, removed, inbox = streams.streams("a"), streams.streams("r"), user().inbox
    items = {entry.place.item for entry in sync_state().numbered(protocol.item_numbers())}
    if READ in removed or KEPT_UNREAD in added:
        inbox.mark_unread(items)
    elif READ in added or KEPT_UNREAD in removed:
        inbox.mark_read(items)
    for item in items:
        for names, star, tag in ((removed, inbox.unsave, inbox.untag), (added, inbox.save, inbox.tag)):
            for name in names:
                if name == STARRED:
                    star(item)
                elif name.startswith(LABEL):
                    tag(item, name.removeprefix(LABEL))
    return protocol.text()


@calls.post("/mark-all-as-read")
def mark_all_read() -> Response:
    wanted = {streams.stream(parameter("s")), UNREAD}
    scope = streams.scope_of(wanted)._replace(until=protocol.milliseconds("ts", end=True) or END_OF_TIME)
    items = [entry.place.item for entry in sync_state().entries(scope) if wanted <= streams.of_entry(entry)]
    for some in batched(items, MAX_IDS, strict=False):
        user().inbox.mark_read(some)
    return protocol.text()


def _contents(name: str, entries: list[SyncEntry]) -> dict[str, Any]:
    cards, reports = sync_state().cards(entries), sync_state().reports(entries)
    items = [
        _content(entry, item, reports.get(entry.story or "", ()))
        for entry in entries
        if (item := cards.get(entry.place.item))
    ]
    return {"id": name, "updated": int(time.time()), "items": items}


def _content(entry: SyncEntry, item: Item, reports: Sequence[OtherReport]) -> dict[str, Any]:
    feed, arrived, others = entry.feed, entry.place.arrived, [other for other in reports if other.id != item.id]
    body = {"content": render_template("entry.html", item=item, why=entry.reason, others=others)}
    # Apps sort by date, so a top story is dated when it was chosen.
    published = int(item.published.timestamp()) if item.published and not entry.place.top else arrived // 1000
    return {
        "id": f"{protocol.ITEM}{entry.number:016x}",
        "title": headline(item),
        "author": ", ".join(item.authors),
        "published": published,
        "updated": published,
        "crawlTimeMsec": str(arrived),
        "timestampUsec": str(arrived * 1000),
        "alternate": [{"href": link(item), "type": "text/html"}],
        "canonical": [{"href": link(item)}],
        "enclosure": [{"href": audio, "type": _audio_type(audio)}] if (audio := web_link(item.audio)) else [],
        "summary": body,
        "content": body,
        "categories": sorted(streams.of_entry(entry) - {feed_id(feed), UNREAD}),
        "origin": {
            "streamId": feed_id(feed),
            "title": feed.title if feed else streams.TOP_TITLE,
            "htmlUrl": (web_link(feed.site) or "") if feed else external_url("/"),
        },
    }


def _audio_type(url: str) -> str:
    """The feed's own word for it is not stored, and apps play nothing without one."""
    guess = mimetypes.guess_type(url)[0] or ""
    return guess if guess.startswith(("audio/", "video/")) else "audio/mpeg"


def _iso_date(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
