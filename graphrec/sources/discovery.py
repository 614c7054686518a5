"""Finds a site's feed from its address."""

import re
from collections.abc import Callable
from html import unescape
from urllib.parse import urljoin

from graphrec.errors import FetchError, InputError
from graphrec.model import Feed
from graphrec.sources.addresses import web_link, without_credentials
from graphrec.sources.documents import Document
from graphrec.sources.feeds import is_page, read_feed
from graphrec.sources.fetch import StatusError

MAX_LINKS = 3
USUAL_PATHS = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")

_TAG = re.compile(r"<(link|base)\s([^<>]{1,5000})>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_FEED_TYPE = re.compile(r"application/(?:rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.IGNORECASE)


def find_feed(
    address: str, document: Document, get: Callable[[str], Document], longest: int
) -> tuple[str, Document, Feed]:
    """The feed that the document is, or that its page points to, with the address that gave it."""
    try:
        return address, document, read_feed(document)
    except InputError:
        if not is_page(document):
            raise
    named = [link for link in _feed_links(document) if len(link) <= longest][:MAX_LINKS]
    failures = []
    for link in named or [urljoin(document.url, path) for path in USUAL_PATHS]:
        try:
            candidate = get(link)
            return link, candidate, read_feed(candidate)
        except (FetchError, InputError) as error:
            failures.append(error)
            if not named and isinstance(error, FetchError) and not isinstance(error, StatusError):
                break  # The site has stopped answering.
    if named:
        raise failures[0]
    raise InputError(f"{document.name} is a web page that names no feed; give the address of an RSS, Atom or JSON feed")


def _feed_links(page: Document) -> list[str]:
    """The feeds that a page names, in its order, but those of comments last."""
    base, links = page.url, {}
    for name, inside in _TAG.findall(page.body.decode(errors="replace")):
        tag = {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(inside)}
        link = web_link(tag.get("href"), base)
        if link and name.lower() == "base":
            base = link
        elif link and "alternate" in tag.get("rel", "").lower() and _FEED_TYPE.match(tag.get("type", "")):
            links[without_credentials(link)] = "comments" in f"{link} {tag.get('title')}".lower()
    return sorted(links, key=links.__getitem__)
