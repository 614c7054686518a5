"""Reads RSS, Atom and JSON Feed."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from html import escape, unescape
from typing import Any, NamedTuple
from urllib.parse import urljoin

from graphrec.errors import InputError
from graphrec.model import Feed, Item
from graphrec.sources.addresses import web_link
from graphrec.sources.documents import Document
from graphrec.sources.text import one_line, plain, sanitised, storable, tidy, unescaped
from graphrec.sources.times import survey
from graphrec.sources.values import as_text

_TITLE_LENGTH = 100  # of one made from an entry's text
_SUMMARY_LENGTH = 600
_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)  # Anything up to Unix time zero is a publisher's "no date".
_CLOCK_ERROR = timedelta(minutes=10)
_CHARACTER_REFERENCE = re.compile(rb"&#(?:[xX][0-9a-fA-F]{4,}|\d{5,});")
_WEEKDAY = re.compile(r"^\s*[^\W\d]+\.?,")  # often in the publisher's language
_IMAGE = re.compile(r"<img\s[^<>]*>", re.IGNORECASE)
_IMAGE_SOURCE = re.compile(r"""\ssrc=["']([^"']+)""", re.IGNORECASE)
_TRACKING_PIXEL = re.compile(r"""\s(?:width|height)=["']?[01]\b""", re.IGNORECASE)

type Node = Mapping[str, Any]


class _Text(NamedTuple):
    plain: str = ""
    html: str = ""  # as the publisher sent it
    base: str = ""


def read_feed(document: Document) -> Feed:
    """The feed, with its entries in the publisher's order. A date that cannot be right is None."""
    body = document.body.removeprefix(codecs.BOM_UTF8).lstrip()
    feed = _json_feed(body, document) if b"{" in body[:4] else _xml_feed(body, document)
    title = feed.title or document.name
    return replace(feed, title=title, entries=tuple(replace(entry, source=title) for entry in feed.entries))


def is_page(document: Document) -> bool:
    start = document.body[:2000].lower()
    return b"<html" in start or b"<!doctype html" in start or (document.media_type == "text/html" and b"<link" in start)


def _not_a_feed(document: Document) -> InputError:
    if b"<opml" in document.body[:2000].lower():
        return InputError(f"{document.name} is a list of feeds, not a feed; import it as OPML")
    what = "a web page, not a feed" if is_page(document) else "not a feed"
    return InputError(f"{document.name} is {what}; give the address of an RSS, Atom or JSON feed")


def _xml_feed(body: bytes, document: Document) -> Feed:
    import feedparser

    # Without an XML media type, feedparser would take a feed that declares no encoding for ASCII or Latin-1.
    _, semicolon, charset = document.headers.get("content-type", "").partition(";")
    headers = {"content-type": f"application/xml{semicolon}{charset}", "content-location": web_link(document.url) or ""}
    stream = io.BytesIO(_CHARACTER_REFERENCE.sub(_legal_reference, body))  # It would open bytes that spell a path.
    try:
        parsed = feedparser.parse(stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # Its parser for broken XML fails in many ways, and documents none.
        raise InputError(f"{document.name} is too badly formed to read; tell its publisher") from error
    if not parsed.get("version") and not parsed.entries:
        raise _not_a_feed(document)
    own = _first_link((link for link in parsed.feed.get("links", ()) if link.get("rel") == "self"), "")
    base = web_link(document.url) or own or web_link(parsed.feed.get("link")) or ""  # A file has no use as a base.
    site = web_link(parsed.feed.get("link"), base)
    atom = parsed.get("version", "").startswith("atom")
    entries = (_xml_entry(entry, parsed.feed, base, atom, body) for entry in parsed.entries)
    return Feed(document.url, _line(_xml_text(parsed.feed.get("title_detail"), base, atom)), site, tuple(entries))


def _legal_reference(reference: re.Match[bytes]) -> bytes:
    """Drop a reference to a surrogate, or to no character at all, on which feedparser fails."""
    return b"" if len(reference[0]) > 12 or unescape(reference[0].decode()) == "\ufffd" else reference[0]


def _xml_entry(entry: Node, feed: Node, base: str, atom: bool, body: bytes) -> Item:
    guid, link = entry.get("id", ""), entry.get("link")
    # feedparser makes an address of a GUID such as "42", which would then change whenever the feed moved.
    folder = urljoin(base, ".")
    if base and guid.startswith(folder) and re.split("[^!#-%(-~]", guid)[0].encode() not in body:
        guid, link = guid.removeprefix(folder), None if link == guid else link
    elif link == guid and not web_link(guid) and not guid.startswith("/"):
        link = None
    contents = [_xml_text(each, base, atom) for each in entry.get("content", ())]
    summary = _xml_text(entry.get("summary_detail"), base, atom)
    media = [*entry.get("enclosures", ()), *entry.get("media_content", ())]
    images = [*entry.get("media_thumbnail", ()), *_of_medium("image", media), entry.get("image") or {}]
    authors = entry.get("authors") or (feed.get("authors", ()) if atom else ())
    item = Item(
        id=storable(guid),
        title=_line(_xml_text(entry.get("title_detail"), base, atom)),
        url=web_link(link, base),
        published=credible(entry.get("published")) or credible(dict(entry).get("updated")),
        language=_language((entry.get("title_detail") or {}).get("language") or feed.get("language")),
        image=_first_link(images, base),
        audio=_first_link(_of_medium("audio", media), base),
        authors=_names(author.get("name") for author in authors),
        tags=_names(tag.get("label") or tag.get("term") for tag in entry.get("tags", ())),
    )
    return _with_text(item, summary, max(contents, key=lambda text: len(text.plain), default=_Text()))


def _xml_text(detail: Node | None, base: str, atom: bool) -> _Text:
    if not detail:
        return _Text()
    value = detail.get("value", "")
    if atom and detail.get("type") == "text/plain" and "</" not in value:  # Only Atom says what is plain text.
        return _Text(tidy(unescaped(value)))
    if not re.search("text|html", detail.get("type", "text")):
        return _Text()
    return _Text(plain(value), value, web_link(detail.get("base"), base) or base)


def _json_feed(body: bytes, document: Document) -> Feed:
    try:
        feed = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{document.name} is not valid JSON ({error}); give an RSS, Atom or JSON feed") from error
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise _not_a_feed(document)
    site = web_link(feed.get("home_page_url"), document.url)
    base = web_link(document.url) or site or ""
    entries = (json_entry(entry, feed, base) for entry in objects(feed["items"]))
    return Feed(document.url, one_line(as_text(feed.get("title"))), site, tuple(entries))


def json_entry(entry: Node, feed: Node, base: str) -> Item:
    def text(key: str) -> str:
        return as_text(entry.get(key))

    authors = entry.get("authors") or entry.get("author") or feed.get("authors") or feed.get("author")
    item = Item(
        id=storable(text("id")),
        title=_line(_Text(tidy(unescaped(text("title"))))),
        url=web_link(text("url") or text("external_url"), base),
        published=credible(entry.get("date_published") or entry.get("date_modified")),
        language=_language(entry.get("language") or feed.get("language")),
        image=web_link(text("image") or text("banner_image"), base),
        audio=_first_link(_of_medium("audio", objects(entry.get("attachments"))), base),
        authors=_names(author.get("name") for author in objects(authors)),
        tags=_names(text("tags").splitlines()),
    )
    content = _Text(tidy(text("content_text")) or plain(text("content_html")), text("content_html"), base)
    return _with_text(item, _Text(plain(text("summary"))), content)


def _with_text(item: Item, summary: _Text, content: _Text) -> Item:
    """Publishers put a whole article in either field. Its start stands in for a missing summary or title."""
    if not content.plain and len(summary.plain) > _SUMMARY_LENGTH:
        content = summary
    whole = content if content.plain or content.html else summary
    lead = summary.plain or content.plain
    pictures = (tag for tag in _IMAGE.findall(whole.html) if not _TRACKING_PIXEL.search(tag))
    sources = ({"url": unescape(source)} for tag in pictures for source in _IMAGE_SOURCE.findall(tag))
    as_paragraphs = (f"<p>{escape(line)}</p>" for line in whole.plain.splitlines())
    return replace(
        item,
        title=item.title or _start(lead, _TITLE_LENGTH),
        summary=_start(lead, _SUMMARY_LENGTH) if lead == content.plain else lead,
        content=content.plain,
        html=sanitised(whole.html, whole.base) if "<" in whole.html else "".join(as_paragraphs),
        image=item.image or _first_link(sources, whole.base),
    )


def _start(text: str, length: int) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= length else (text[:length].rpartition(" ")[0] or text[: length - 1]) + "…"


def _line(text: _Text) -> str:
    return text.plain.replace("\n", " ")


def credible(date: object) -> datetime | None:
    with suppress(InputError):
        moment = survey([("", date)], "").read(_WEEKDAY.sub("", as_text(date)))
        if moment and _EARLIEST <= moment <= datetime.now(UTC) + _CLOCK_ERROR:
            return moment
    return None


def _language(tag: object) -> str | None:
    return one_line(as_text(tag)).replace("_", "-").lower() or None


def _names(names: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one_line(as_text(name)) for name in names))))


def objects(value: object) -> list[Node]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _of_medium(medium: str, media: Iterable[Node]) -> list[Node]:
    return [
        each for each in media if any(str(each.get(key)).startswith(medium) for key in ("type", "medium", "mime_type"))
    ]


def _first_link(media: Iterable[Node], base: str) -> str | None:
    return next(filter(None, (web_link(each.get("href") or each.get("url"), base) for each in media)), None)
