"""Pages of lists. Reading shifts a ranking, so each page is remembered as it was shown.

That gives a story its next and previous, lets Back return to the same list, and tells a later page what to leave out.
"""

import secrets
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from flask import g, request, session, url_for
from pydantic import TypeAdapter

from graphrec.errors import NotFoundError
from graphrec.model import Hit, Item
from graphrec.public import inbox
from graphrec.server.responses import here, this_page
from graphrec.server.state import account, graph, state, user

PAGE = 20
MAX_PLACES = 1000  # how deep a page is looked for by its number


@dataclass(frozen=True)
class Page:
    hits: list[Hit]
    more: str | None = None  # the address of the next page
    earlier: frozenset[str] = frozenset()  # the ids on a ranking's pages before this one
    parts: tuple[tuple[str, list[str]], ...] = ()  # a briefing's headings, each with its ids
    drawn: str | None = None  # when an inbox's page was made
    with_muted: bool = False
    token: str = field(default_factory=lambda: secrets.token_hex(5))
    address: str = field(default_factory=here)
    referrer: str | None = field(default_factory=lambda: request.referrer)

    @property
    def ids(self) -> list[str]:
        return [hit.item.id for hit in self.hits]


class Neighbours(NamedTuple):
    """Addresses, from a story's page. After the last story of a page, `next` is the list's next page."""

    back: str
    previous: str | None
    next: str | None
    place: int | None
    among: int


def ranked(ranking: Callable[..., list[Hit]]) -> Page:
    """The best of what earlier pages did not show. `ranking` takes a limit and `exclude`.

    Without a known token, as after a restart, pages go by position.
    """
    number, last = max(request.args.get("page", 1, type=int), 1), _stored(request.args.get("after"))
    shown = last.earlier.union(last.ids) if last else frozenset()
    if number > 1 and not shown:
        shown = frozenset(hit.item.id for hit in ranking(min((number - 1) * PAGE, MAX_PLACES), exclude=()))
    hits = ranking(PAGE + 1, exclude=shown)
    page = Page(hits[:PAGE], earlier=shown)
    return replace(page, more=this_page(page=number + 1, after=page.token)) if len(hits) > PAGE else page


def timeline(listing: Callable[..., inbox.Page], drawn: str | None = None) -> Page:
    """`listing` takes a `limit` and a `cursor`."""
    found = listing(limit=PAGE, cursor=request.args.get("cursor"))
    return Page(found.hits, found.cursor and this_page(cursor=found.cursor), drawn=drawn)


def remembered(make: Callable[[], Page], *, with_muted: bool = False) -> Page:
    """The page that the reader is coming back to, less what they have muted since, or else a new one."""
    if not (page := _returned_to()):
        _store(page := replace(make(), with_muted=with_muted))
    g.list_token = page.token
    return page


def neighbours(item: str, anchor: str) -> Neighbours | None:
    """Where a story stands in the list that it was opened from."""
    if not (page := _stored(request.args.get("from"))):
        return None
    session["list"] = page.token
    back, muted = f"{page.address}{'&' if '?' in page.address else '?'}back={page.token}#{anchor}", _muted(page)
    ids = [one for one in page.ids if one == item or one not in muted]
    if item not in ids:
        return Neighbours(back, None, None, None, len(ids))
    stories = [None, *(f"{url_for('items.show', id=one)}&from={page.token}" for one in ids), page.more]
    place = ids.index(item) + 1
    return Neighbours(back, stories[place - 1], stories[place + 1], place, len(ids))


def from_list() -> str:
    """For the end of a story's address, so that its page knows the list."""
    return f"&from={g.list_token}" if "list_token" in g else ""


def _returned_to() -> Page | None:
    """A script marks the address that Back leads to. Without one, Back repeats the request that a story's list had."""
    left, marked = session.pop("list", None), request.args.get("back")
    page = _stored(marked or left)
    if not page or page.address != here():
        return None
    if not marked and (page.referrer != request.referrer or "Cache-Control" in request.headers):  # A reload sends it.
        return None
    with suppress(NotFoundError):
        items = {hit.item.id: hit.item for hit in user().rank(page.ids, use=())}
        muted = _muted(page)
        return replace(
            page, hits=[replace(hit, item=items[hit.item.id]) for hit in page.hits if hit.item.id not in muted]
        )
    return None


def _muted(page: Page) -> Collection[str]:
    return () if page.with_muted else user().mutes.among(page.ids)


def _store(page: Page) -> None:
    """Without its items' texts. It goes to the graph too if another web worker may be asked next."""
    if page.hits:
        outline = replace(page, hits=[replace(hit, item=Item(hit.item.id)) for hit in page.hits])
        packed = zlib.compress(_adapter().dump_json(outline), 1)
        state().pages.keep({(account().name, page.token): packed})
        if graph().jobs.shared:
            user().transients.set(f"page {page.token}", packed)


def _stored(token: str | None) -> Page | None:
    """None if the token is another user's, or has been forgotten."""

    def load() -> bytes:
        return (graph().jobs.shared and user().transients.get(f"page {token}")) or b""

    packed = token and state().pages.one((account().name, token[:20]), load)
    return _adapter().validate_json(zlib.decompress(packed)) if packed else None


@cache
def _adapter() -> TypeAdapter[Page]:
    return TypeAdapter(Page)
