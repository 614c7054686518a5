"""Reads RSS, Atom and JSON Feed."""

import codecs
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from graphrec.errors import InputError
from graphrec.model import Feed, Item
from graphrec.sources.addresses import web_link
from graphrec.sources.documents import Document
from graphrec.sources.encoding import decode_xml
from graphrec.sources.entries import (
    Channel,
    Text,
    distinct_names,
    html_text,
    language_tag,
    plausible_date,
    single_line,
    with_media,
    with_text,
)
from graphrec.sources.media import first_link, gallery, of_medium, player
from graphrec.sources.nesting import TooDeepError, parsed_json
from graphrec.sources.text import one_line, plain, storable, tidy, unescaped
from graphrec.sources.values import as_text

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)

type Node = Mapping[str, Any]


def read_feed(document: Document, skip: Container[str] = ()) -> Feed:
    """The feed, with its entries in the publisher's order. A date that cannot be right is None.

    Entries whose digests are in `skip` are left out, since making items of them takes most of the time.
    """

    def feed_of[E](
        channel: Channel, entries: list[E], source: Callable[[E], bytes], read: Callable[[E, Channel], Item]
    ) -> Feed:
        title, inherited = channel.title or document.name, blake2b(ascii((document.name, channel)).encode()).digest()
        digests = tuple(blake2b(source(entry), digest_size=10, key=inherited).hexdigest() for entry in entries)
        wanted = (entry for entry, digest in zip(entries, digests, strict=True) if digest not in skip)
        items = tuple(replace(read(entry, channel), source=title) for entry in wanted)
        return Feed(document.url, title, channel.site, items, digests)

    body = document.body.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        if b"{" in body[:4]:
            return feed_of(*_json_feed(body, document), lambda entry: ascii(entry).encode(), json_entry)
        from graphrec.sources.rss import source_of, xml_entry, xml_feed  # lxml is slow to import.

        charset = _CHARSET.search(document.headers.get("content-type", ""))
        if found := xml_feed(decode_xml(body, charset[1] if charset else ""), document.url):
            return feed_of(*found, source_of, xml_entry)
    except TooDeepError as error:
        raise InputError(f"{document.name} cannot be read: {error}") from error
    raise _not_a_feed(document)


def is_page(document: Document) -> bool:
    start = document.body[:2000].lower()
    return b"<html" in start or b"<!doctype html" in start or (document.media_type == "text/html" and b"<link" in start)


def _not_a_feed(document: Document) -> InputError:
    if b"<opml" in document.body[:2000].lower():
        return InputError(f"{document.name} is a list of feeds, not a feed; import it as OPML")
    what = "a web page, not a feed" if is_page(document) else "not a feed"
    return InputError(f"{document.name} is {what}; give the address of an RSS, Atom or JSON feed")


def _json_feed(body: bytes, document: Document) -> tuple[Channel, list[Node]]:
    try:
        feed = parsed_json(body, "its JSON")
    except TooDeepError:
        raise
    except ValueError as error:
        raise InputError(f"{document.name} is not valid JSON ({error}); give an RSS, Atom or JSON feed") from error
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise _not_a_feed(document)
    site = web_link(feed.get("home_page_url"), document.url)
    base = web_link(document.url) or site or ""
    title, language = one_line(as_text(feed.get("title"))), language_tag(feed.get("language"))
    return Channel(title, site, base, language, _json_authors(feed)), objects(feed["items"])


def _json_authors(node: Node) -> tuple[str, ...]:
    return distinct_names(author.get("name") for author in objects(node.get("authors") or node.get("author")))


def json_entry(entry: Node, channel: Channel) -> Item:
    def text(key: str) -> str:
        return as_text(entry.get(key))

    base, media = channel.base, objects(entry.get("attachments"))
    item = Item(
        id=storable(text("id")),
        title=single_line(tidy(unescaped(text("title")))),
        url=web_link(text("url") or text("external_url"), base),
        published=plausible_date(entry.get("date_published") or entry.get("date_modified")),
        language=language_tag(entry.get("language")) or channel.language,
        image=web_link(text("image") or text("banner_image"), base),
        audio=first_link(of_medium("audio", media), base),
        authors=_json_authors(entry) or channel.authors,
        tags=distinct_names(text("tags").splitlines()),
    )
    content = html_text(text("content_html"), base)
    content = content._replace(plain=tidy(text("content_text")) or content.plain)
    item = with_text(item, Text(plain(text("summary"))), content, item.url)
    return with_media(item, player(media, base, item.image), gallery(of_medium("image", media), base))


def objects(value: object) -> list[Node]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
