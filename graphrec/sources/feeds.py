"""Reads RSS, Atom and JSON Feed."""

import codecs
import re
from collections.abc import Iterable, Mapping, Set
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
from graphrec.sources.feed_xml import CAPTION, LABEL, NOTES, parsed_xml
from graphrec.sources.markup import has_element, is_html, is_html_line
from graphrec.sources.media import first_link, first_picture, of_medium
from graphrec.sources.nesting import TooDeepError, check_html, parsed_json
from graphrec.sources.text import one_line, plain, sanitised, storable, text_of, tidy, unescaped
from graphrec.sources.times import survey
from graphrec.sources.values import as_text

_TITLE_LENGTH = 100  # of one made from an entry's text
_SUMMARY_LENGTH = 600
_FULLER = 1.2  # A podcast's notes that are less than so many times its description only repeat it, without the links.
_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)  # Anything up to Unix time zero is a publisher's "no date".
_CLOCK_ERROR = timedelta(minutes=10)
_WEEKDAY = re.compile(r"^\s*[^\W\d]+\.?,")  # often in the publisher's language
_ESCAPED_START = re.compile(r"\s*&lt;\w")

type Node = Mapping[str, Any]


class _Text(NamedTuple):
    plain: str = ""
    html: str = ""  # as the publisher sent it
    base: str = ""


def read_feed(document: Document) -> Feed:
    """The feed, with its entries in the publisher's order. A date that cannot be right is None."""
    body = document.body.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        feed = _json_feed(body, document) if b"{" in body[:4] else _xml_feed(body, document)
    except TooDeepError as error:
        raise InputError(f"{document.name} cannot be read: {error}") from error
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
    parsed, body = parsed_xml(body, document)
    if not parsed.get("version") and not parsed.entries:
        raise _not_a_feed(document)
    own = first_link((link for link in parsed.feed.get("links", ()) if link.get("rel") == "self"), "")
    base = web_link(document.url) or own or web_link(parsed.feed.get("link")) or ""  # A file has no use as a base.
    site = web_link(parsed.feed.get("link"), base)
    atom = parsed.get("version", "").startswith("atom")
    written = set(_addresses(body.decode(errors="replace"), urljoin(base, ".")) if base else ())
    entries = (_xml_entry(entry, parsed.feed, base, atom, written) for entry in parsed.entries)
    return Feed(document.url, _xml_title(parsed.feed.get("title_detail"), atom), site, tuple(entries))


def _addresses(text: str, folder: str) -> list[str]:
    """Those in a folder, each up to the first character that XML may escape or end it with."""
    return re.findall(re.escape(folder) + r"[!#-%(-;=?-\\^-~]*", text)


def _xml_entry(entry: Node, feed: Node, base: str, atom: bool, written: Set[str]) -> Item:
    """`written` has the addresses in the feed's folder that its XML spells out."""
    guid, link = entry.get("id", ""), entry.get("link")
    # feedparser makes an address of a GUID such as "42", which would then change whenever the feed moved.
    folder = urljoin(base, ".")
    if base and guid.startswith(folder) and written.isdisjoint(_addresses(guid, folder)[:1]):
        guid, link = guid.removeprefix(folder), None if link == guid else link
    elif link == guid and not web_link(guid) and not guid.startswith("/"):
        link = None
    summary, content, label = _xml_texts(entry, base, atom)
    media = [*entry.get("enclosures", ()), *entry.get("media_content", ())]
    images = [*entry.get("media_thumbnail", ()), *of_medium("image", media), entry.get("image") or {}]
    episodes = of_medium("audio", media, untyped="itunes_duration" in entry)
    authors = entry.get("authors") or (feed.get("authors", ()) if atom else ())
    item = Item(
        id=storable(guid),
        title=_xml_title(entry.get("title_detail"), atom) or label,
        url=web_link(link, base),
        published=credible(entry.get("published")) or credible(dict(entry).get("updated")),
        language=_language((entry.get("title_detail") or {}).get("language") or feed.get("language")),
        image=first_link(images, base),
        audio=first_link(episodes, base),
        authors=_names(author.get("name") for author in authors),
        tags=_names(tag.get("label") or tag.get("term") for tag in entry.get("tags", ())),
    )
    return _with_text(item, summary, content)


def _xml_texts(entry: Node, base: str, atom: bool) -> tuple[_Text, _Text, str]:
    """The summary, the content, and a title that may stand in. What describes an attachment is the last resort."""
    kinds: dict[str | None, list[_Text]] = {CAPTION: [], LABEL: [], NOTES: [], None: []}
    for detail in entry.get("content", ()):
        kinds.get(detail.get("language"), kinds[None]).append(_xml_text(detail, base, atom))
    captions, labels = ([text for text in kinds[kind] if text.plain] for kind in (CAPTION, LABEL))
    summary = _xml_text(entry.get("summary_detail"), base, atom)
    notes, content = _longest(kinds[NOTES]), _longest(kinds[None])
    if notes.plain and not summary.plain:
        summary = notes
    elif not content.plain and len(notes.plain) > _FULLER * len(summary.plain):
        content = notes
    written = bool(summary.plain or content.plain)
    if captions and not written:
        summary = captions[0]
    pictured = of_medium("image", entry.get("media_content", ()))
    return summary, content, _line(labels[0].plain) if labels and not (written and pictured) else ""


def _longest(texts: Iterable[_Text]) -> _Text:
    return max(texts, key=lambda text: len(text.plain), default=_Text())


def _xml_title(detail: Node | None, atom: bool) -> str:
    """Only Atom says what is plain text, and what is HTML."""
    value, kind = (detail.get("value", ""), detail.get("type", "")) if detail else ("", "")
    check_html(value, "a title")
    markup = is_html_line(value) and ("html" in kind or not atom)
    return _line(text_of(value) if markup else tidy(unescaped(value)))


def _xml_text(detail: Node | None, base: str, atom: bool) -> _Text:
    if not detail or not re.search("text|html", kind := detail.get("type", "text")):
        return _Text()
    value, base = detail.get("value", ""), web_link(detail.get("base"), base) or base
    if atom and kind == "text/plain" and not has_element(value):
        return _Text(tidy(unescaped(value)))
    return _html(value, base)


def _html(value: str, base: str) -> _Text:
    """What should be HTML, and may be plain text, or HTML that was escaped twice."""
    if _ESCAPED_START.match(value) and "<" not in value and is_html_line(once := unescape(value)):
        value = once
    check_html(value, "an entry's HTML")
    return _Text(text_of(value), value, base) if is_html(value) else _Text(tidy(unescaped(value)))


def _json_feed(body: bytes, document: Document) -> Feed:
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
    entries = (json_entry(entry, feed, base) for entry in objects(feed["items"]))
    return Feed(document.url, one_line(as_text(feed.get("title"))), site, tuple(entries))


def json_entry(entry: Node, feed: Node, base: str) -> Item:
    def text(key: str) -> str:
        return as_text(entry.get(key))

    authors = entry.get("authors") or entry.get("author") or feed.get("authors") or feed.get("author")
    item = Item(
        id=storable(text("id")),
        title=_line(tidy(unescaped(text("title")))),
        url=web_link(text("url") or text("external_url"), base),
        published=credible(entry.get("date_published") or entry.get("date_modified")),
        language=_language(entry.get("language") or feed.get("language")),
        image=web_link(text("image") or text("banner_image"), base),
        audio=first_link(of_medium("audio", objects(entry.get("attachments"))), base),
        authors=_names(author.get("name") for author in objects(authors)),
        tags=_names(text("tags").splitlines()),
    )
    content = _html(text("content_html"), base)
    content = content._replace(plain=tidy(text("content_text")) or content.plain)
    return _with_text(item, _Text(plain(text("summary"))), content)


def _with_text(item: Item, summary: _Text, content: _Text) -> Item:
    """Publishers put a whole article in either field. Its start stands in for a missing summary or title."""
    if not content.plain and len(summary.plain) > _SUMMARY_LENGTH:
        content = summary
    whole = content if content.plain or (content.html and not summary.plain) else summary
    lead = summary.plain or content.plain
    as_paragraphs = (f"<p>{escape(line)}</p>" for line in whole.plain.splitlines())
    return replace(
        item,
        title=item.title or _start(lead, _TITLE_LENGTH),
        summary=_start(lead, _SUMMARY_LENGTH) if lead == content.plain else lead,
        content=content.plain,
        html=sanitised(whole.html, whole.base) if whole.html else "".join(as_paragraphs),
        image=item.image or first_picture(content.html, content.base) or first_picture(summary.html, summary.base),
    )


def _start(text: str, length: int) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= length else (text[:length].rpartition(" ")[0] or text[: length - 1]) + "…"


def _line(text: str) -> str:
    return text.replace("\n", " ")


def credible(date: object) -> datetime | None:
    with suppress(InputError):
        moment = survey([("", date)], "")._replace(any_zone=True).read(_WEEKDAY.sub("", as_text(date)))
        if moment and _EARLIEST <= moment <= datetime.now(UTC) + _CLOCK_ERROR:
            return moment
    return None


def _language(tag: object) -> str | None:
    return one_line(as_text(tag)).replace("_", "-").lower() or None


def _names(names: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one_line(as_text(name)) for name in names))))


def objects(value: object) -> list[Node]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
