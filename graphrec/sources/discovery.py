"""Finds a site's feed from its address."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from graphrec.errors import FetchError, InputError
from graphrec.model import Feed
from graphrec.sources.addresses import UnreachableError, web_link, without_credentials
from graphrec.sources.documents import Document
from graphrec.sources.feeds import is_page, read_feed
from graphrec.sources.fetch import StatusError
from graphrec.sources.markup import tags
from graphrec.sources.nesting import check_html

MAX_LINKS = 3  # of each kind
USUAL_NAMES = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json")

_FEED_TYPE = re.compile(r"application/(?:rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.IGNORECASE)
_VAGUE_TYPE = re.compile(r"(?:application|text)/(?:json|xml)\s*(?:;|$)", re.IGNORECASE)  # an API's, as often as not
_FEED_NAME = re.compile(r"(?:feeds?|rss2?|atom)(?:[/.?].*)?|\?feed=.*|[^/?]*\.(?:rss|atom|xml)", re.IGNORECASE)


class _Link(NamedTuple):
    url: str
    type: str  # as declared
    alternate: bool


def find_feed(
    address: str, document: Document, get: Callable[[str], Document], longest: int
) -> tuple[str, Document, Feed]:
    """The feed that the document is, or that its page points to, with the address that gave it."""
    try:
        return address, document, read_feed(document)
    except InputError:
        if not is_page(document):
            raise
    links = [link for link in _links(document) if len(link.url) <= longest]
    named = list(dict.fromkeys(link.url for link in links if link.alternate and _FEED_TYPE.match(link.type)))
    failures = []
    for url in named[:MAX_LINKS] or dict.fromkeys(_guesses(document.url, links)):
        try:
            candidate = get(url)
            if named or not _is_other_json(candidate):
                return url, candidate, read_feed(candidate)
        except (FetchError, InputError) as error:
            failures.append(error)
            if not named and _has_stopped_answering(error):
                raise
    if named:
        raise failures[0]
    raise InputError(f"{document.name} is a web page that names no feed; give the address of an RSS, Atom or JSON feed")


def _links(page: Document) -> list[_Link]:
    """A page's links in its order, but those of its head first and those to comments last."""
    check_html(html := page.body.decode(errors="replace"), page.name)
    base = page.url
    ranks: dict[_Link, tuple[bool, bool]] = {}
    for tag in tags(html):
        attributes = tag.attributes if tag.name in ("base", "link", "a") else {}
        if not (url := web_link(attributes.get("href"), base)):
            continue
        if tag.name == "base":
            base = url
        else:
            alternate = not {"alternate", "feed"}.isdisjoint(attributes.get("rel", "").lower().split())
            link = _Link(without_credentials(url), attributes.get("type", ""), alternate)
            ranks.setdefault(link, ("comments" in f"{url} {attributes.get('title')}".lower(), tag.name == "a"))
    return sorted(ranks, key=ranks.__getitem__)


def _guesses(page: str, links: list[_Link]) -> Iterator[str]:
    """The nearest first, since a section's reader does not want the feed of the whole site, nor another section's."""
    yield from [link.url for link in links if link.alternate and _VAGUE_TYPE.match(link.type)][:MAX_LINKS]
    last = urlsplit(page).path.rpartition("/")[2]
    own = urljoin(page, f"./{last}/" if last and "." not in last else ".")
    for folder in (own, urljoin(own, ".."), urljoin(own, "/")):
        inside = (link for link in links if link.url.startswith(folder))
        yield from [link.url for link in inside if _FEED_NAME.fullmatch(link.url, len(folder))][:MAX_LINKS]
        yield from (folder + name for name in USUAL_NAMES)


def _is_other_json(document: Document) -> bool:
    return b"{" in document.body.lstrip()[:4] and b"jsonfeed.org" not in document.body


def _has_stopped_answering(error: Exception) -> bool:
    return error.status == 429 if isinstance(error, StatusError) else isinstance(error, UnreachableError)
