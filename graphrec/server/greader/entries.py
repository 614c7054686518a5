"""Lists of entries, their contents, and their read and starred state."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import dropwhile, islice
from typing import Any

from flask import Response, abort, render_template, request

from graphrec.accounts.sync_state import SyncEntry, SyncState
from graphrec.model import Item
from graphrec.public.text import headline, web_link
from graphrec.server.formatting import link, reason
from graphrec.server.greader import protocol
from graphrec.server.greader.protocol import EVERYTHING, LABEL, READ, STARRED, UNREAD, calls, feed_id, whole_number
from graphrec.server.state import user

MAX_IDS, MAX_CONTENTS = 100_000, 1000  # in one answer
MILLISECONDS, MICROSECONDS = 10**12, 10**15  # a time from here on is in that unit, and not in seconds


@calls.get("/stream/items/ids")
def ids() -> dict[str, Any]:
    entries, more = _page(_with_top_stories(), request.args["s"], min(whole_number("n", MAX_IDS), MAX_IDS))
    return {"itemRefs": [{"id": str(entry.number)} for entry in entries], **more}


@calls.get("/stream/contents")
@calls.get("/stream/contents/")
@calls.get("/stream/contents/<path:name>")
def stream_contents(name: str = "") -> dict[str, Any]:
    state, name = _with_top_stories(), name or request.args.get("s", EVERYTHING)
    entries, more = _page(state, name, min(whole_number("n", 20), MAX_CONTENTS))
    return _contents(state, name, entries) | more


@calls.route("/stream/items/contents", methods=["GET", "POST"])
def item_contents() -> dict[str, Any]:
    state = protocol.sync_state()
    entries = state.numbered(protocol.item_numbers())
    return _contents(state, EVERYTHING, [entry for entry in _ordered(entries) if entry.listed or entry.starred])


@calls.get("/unread-count")
def unread_counts() -> dict[str, Any]:
    unread = defaultdict(list)
    for entry in _with_top_stories().entries:
        if entry.listed and not entry.read:
            for name in _streams(entry) - {STARRED}:
                unread[name].append(entry.arrived)
    counts = [
        {"id": name, "count": len(times), "newestItemTimestampUsec": str(max(times) * 1000)}
        for name, times in unread.items()
    ]
    return {"max": len(unread[EVERYTHING]), "unreadcounts": counts}


@calls.post("/edit-tag")
def mark() -> Response:
    """Only a star teaches the profile: apps mark what scrolls past as read. Other tags are ignored."""
    added, removed, inbox = protocol.streams("a"), protocol.streams("r"), user().inbox
    entries = protocol.sync_state().numbered(protocol.item_numbers())
    if READ in removed or UNREAD in added:
        inbox.mark_unread(entry.item for entry in entries)
    elif READ in added or UNREAD in removed:
        inbox.mark_read(entry.item for entry in entries)
    for entry in entries:
        if STARRED in added:
            inbox.save(entry.item)
        elif STARRED in removed:
            inbox.unsave(entry.item)
    return protocol.text()


@calls.post("/mark-all-as-read")
def mark_all_read() -> Response:
    name, given = protocol.stream(request.values["s"]), whole_number("ts", int(time.time()))
    until = given // 1000 if given >= MICROSECONDS else given if given >= MILLISECONDS else given * 1000 + 999
    entries = protocol.sync_state().entries
    user().inbox.mark_read(entry.item for entry in entries if entry.arrived <= until and name in _streams(entry))
    return protocol.text()


def _with_top_stories() -> SyncState:
    state = protocol.sync_state()
    state.choose_top_stories(reason)
    return state


def _streams(entry: SyncEntry) -> set[str]:
    """The streams that hold an entry. Mutes do not hide what a user chose to keep."""
    found = {STARRED} if entry.starred else set()
    if entry.listed:
        found |= {EVERYTHING, feed_id(entry.feed)}
    if entry.listed and entry.feed and entry.feed.folder:
        found.add(LABEL + entry.feed.folder)
    return found | {READ} if found and entry.read else found


def _ordered(entries: list[SyncEntry]) -> Iterable[SyncEntry]:
    return reversed(entries) if request.values.get("r") == "o" else entries


def _page(state: SyncState, name: str, size: int) -> tuple[list[SyncEntry], dict[str, str]]:
    """A page goes on from an entry and not from a count, so what is read meanwhile shifts nothing."""
    wanted, barred = {protocol.stream(name), *protocol.streams("it")}, protocol.streams("xt")
    since, until, start = whole_number("ot"), whole_number("nt", MICROSECONDS), whole_number("c")
    if start and not state.numbered([start]):
        abort(400, "That continuation has expired. Start again from the first page.")
    entries = dropwhile(lambda entry: start and entry.number != start, _ordered(state.entries))
    recent = (entry for entry in entries if since <= entry.arrived // 1000 <= until)
    matching = (entry for entry in recent if wanted <= (held := _streams(entry)) and held.isdisjoint(barred))
    page = list(islice(matching, size + 1))
    return page[:size], {"continuation": str(page[size].number)} if len(page) > size else {}


def _contents(state: SyncState, name: str, entries: list[SyncEntry]) -> dict[str, Any]:
    cards = state.cards(entries)
    items = [_content(entry, cards) for entry in entries if entry.item in cards]
    return {"id": name, "updated": int(time.time()), "items": items}


def _content(entry: SyncEntry, cards: Mapping[str, Item]) -> dict[str, Any]:
    item = cards[entry.item]
    others = [cards[other] for other in entry.others if other in cards]
    body = {"content": render_template("entry.html", item=item, why=entry.reason, others=others)}
    # Apps sort by date, so a top story is dated when it was chosen.
    published = int(item.published.timestamp()) if item.published and not entry.reason else entry.arrived // 1000
    return {
        "id": f"{protocol.ITEM}{entry.number:016x}",
        "title": headline(item),
        "author": ", ".join(item.authors),
        "published": published,
        "updated": published,
        "crawlTimeMsec": str(entry.arrived),
        "timestampUsec": str(entry.arrived * 1000),
        "alternate": [{"href": link(item), "type": "text/html"}],
        "canonical": [{"href": link(item)}],
        "enclosure": [{"href": item.audio, "type": "audio"}] if web_link(item.audio) else [],
        "summary": body,
        "content": body,
        "categories": sorted(_streams(entry) - {feed_id(entry.feed)}),
        "origin": {"streamId": feed_id(entry.feed), "title": entry.feed.title if entry.feed else protocol.TOP_TITLE},
    }
