"""Reads the elements of RSS and Atom, and of their usual extensions."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lxml.etree import XPath, tostring

from graphrec.model import Item
from graphrec.sources.addresses import web_link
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
from graphrec.sources.feed_xml import (
    ENTRIES,
    XML,
    Element,
    Fields,
    attributes_of,
    base_of,
    content_of,
    name_of,
    parse_xml,
)
from graphrec.sources.markup import has_element, is_html_line
from graphrec.sources.media import Attachment, first_link, gallery, of_medium, player, widest_first
from graphrec.sources.nesting import check_html
from graphrec.sources.text import storable, text_of, tidy, unescaped

_FULLER = 1.2  # A podcast's notes that are less than so many times its description only repeat it, without the links.
_DECLARES_BASE = XPath("boolean((ancestor::* | . | *)/@xml:base)")
_TEXTUAL = re.compile("text|html|plain")
_EMAIL = re.compile(r"[<(]?(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+(?:\?subject=\S+)?[>)]?")


def xml_feed(xml: str, url: str) -> tuple[Channel, list[Element]] | None:
    """The feed's own fields and its entries, or None if the XML is no feed."""
    root = parse_xml(xml)
    named = [] if root is None else list(_outside_entries(root))
    entries = [element for name, element in named if name in ENTRIES]
    tops = [element for top in ("channel", "feed", "rss", "entry", "item") for name, element in named if name == top]
    if not tops:
        return None
    top, base, language = tops[0], web_link(url) or "", None  # A file's address has no use as a base.
    for element in reversed([top, *top.iterancestors()]):
        base, language = base_of(element, base), element.get(XML + "lang", language)
    feed, atom = Fields(top, base), name_of(top) in ("feed", "entry")
    base = base or first_link(_links(feed, "self"), "") or _page(feed) or ""
    language = language_tag(feed.text("language", "dc:language") or language)
    title, authors = _xml_title(feed, atom), _authors(feed) if atom else ()
    return Channel(title, _page(Fields(top, base)) or web_link(feed.text("id")), base, language, authors, atom), entries


def _outside_entries(root: Element) -> Iterator[tuple[str, Element]]:
    """The elements in order, with their names, but for those within an entry."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        yield (name := name_of(element)), element
        if name not in ENTRIES:
            waiting += reversed(element)


def source_of(entry: Element) -> bytes:
    return bytes(tostring(entry, with_tail=False))


def xml_entry(element: Element, channel: Channel) -> Item:
    entry = Fields(element, channel.base)
    guid = entry.first("guid", "id")
    id = content_of(guid) or next((value for name, value in element.items() if name.endswith("about")), "")
    is_permalink = guid is not None and attributes_of(guid).get("ispermalink", "true").lower() == "true"
    summary, content, label = _xml_texts(entry, channel.atom)
    media = [*_links(entry, "enclosure"), *map(attributes_of, entry.all("enclosure") + entry.all("media:content"))]
    languages = (each.get(XML + "lang") for each in (*entry.all("title"), element))
    item = Item(
        id=storable(id),
        title=_xml_title(entry, channel.atom) or label,
        url=_page(entry) or (web_link(id, entry.base if id.startswith("/") else "") if is_permalink else None),
        published=plausible_date(entry.text("pubdate", "published", "issued", "dcterms:issued"))
        or plausible_date(entry.text("updated", "modified", "dc:date", "dcterms:modified")),
        language=language_tag(entry.text("dc:language") or next(filter(None, languages), None)) or channel.language,
        image=_image(entry, media) if media or entry.all("media:thumbnail", "itunes:image") else None,
        audio=first_link(of_medium("audio", media, untyped=bool(entry.all("itunes:duration"))), entry.base),
        authors=_authors(entry) or channel.authors,
        tags=distinct_names(_tags(entry)),
        properties={"comments": link} if (link := _comments(entry)) else {},
    )
    item = with_text(item, summary, content, None if _DECLARES_BASE(element) else item.url)
    videos = media if item.audio else [*media, *map(attributes_of, entry.all("media:player"))]
    pictures = gallery(_pictures(entry), entry.base) if media else ""
    return with_media(item, player(videos, entry.base, item.image), pictures)


def _image(entry: Fields, media: Iterable[Attachment]) -> str | None:
    thumbnails = [{"url": content_of(each)} | attributes_of(each) for each in entry.all("media:thumbnail")]
    covers = map(attributes_of, entry.all("itunes:image"))
    return first_link([*widest_first(thumbnails), *widest_first(of_medium("image", media)), *covers], entry.base)


def _pictures(entry: Fields) -> list[Attachment]:
    """The attached pictures, with their descriptions. Those in a group are sizes of one, and are left out."""
    attached = (each for each in entry.all("enclosure", "media:content") if each.getparent() is entry.element)
    described = (attributes_of(each) | {"alt": Fields(each, "").text("media:description")} for each in attached)
    return of_medium("image", described)


def _links(fields: Fields, relation: str) -> list[dict[str, str]]:
    """The attributes of the links with this relation. RSS gives the address as text, and Atom as `href`."""
    return [
        attributes | {"href": web_link(attributes.get("href", content_of(link)), base_of(link, fields.base)) or ""}
        for link in fields.all("link")
        if (attributes := attributes_of(link)).get("rel", "alternate").lower() == relation
    ]


def _page(fields: Fields) -> str | None:
    """The web page of a feed or an entry."""
    return first_link((link for link in _links(fields, "alternate")[::-1] if "html" in link.get("type", "html")), "")


def _comments(entry: Fields) -> str | None:
    """The page where an entry is discussed."""
    replies = (link for link in _links(entry, "replies") if "html" in link.get("type", ""))
    return web_link(entry.text("comments")) or first_link(replies, "")


def _authors(fields: Fields) -> tuple[str, ...]:
    """Atom has an element for the name. RSS writes `ann@example.org (Ann Lee)`."""

    def name(author: Element) -> str:
        if len(author):
            return Fields(author, "").text("name")
        rest, emails = _EMAIL.subn("", content_of(author))
        return rest.strip().removeprefix("(").removesuffix(")") if emails else rest

    return distinct_names(map(name, fields.all("author", "dc:creator", "dc:author", "itunes:author")))


def _tags(entry: Fields) -> Iterator[str]:
    lists = "itunes:keywords", "media:keywords", "tags"
    for tag in entry.all("category", "dc:subject", "media:category", "itunes:category", "keywords", *lists):
        if name_of(tag) in lists:
            yield from content_of(tag).split(",")
        else:
            yield tag.get("label") or tag.get("term") or tag.get("text") or content_of(tag)


def _xml_texts(entry: Fields, atom: bool) -> tuple[Text, Text, str]:
    """The summary, the content, and a title that may stand in. What describes an attachment is the last resort."""

    def texts(*names: str) -> list[Text]:
        return [_xml_text(element, entry.base, atom) for element in entry.all(*names)]

    summary, *more = texts("description", "summary", "abstract") or [Text()]
    content = _longest([*more, *texts("content", "content:encoded", "xhtml:body", "body", "fullitem")])
    notes = _longest(texts("itunes:summary", "dc:description"))
    if notes.plain and not summary.plain:
        summary = notes
    elif not content.plain and len(notes.plain) > _FULLER * len(summary.plain):
        content = notes
    written = bool(summary.plain or content.plain)
    if not written:
        summary = next((caption for caption in texts("media:description") if caption.plain), summary)
    if written and of_medium("image", map(attributes_of, entry.all("media:content"))):
        return summary, content, ""
    return summary, content, next((single_line(label.plain) for label in texts("media:title") if label.plain), "")


def _longest(texts: Iterable[Text]) -> Text:
    return max(texts, key=lambda text: len(text.plain), default=Text())


def _xml_title(fields: Fields, atom: bool) -> str:
    """Only Atom says what is plain text, and what is HTML."""
    if (title := fields.first("title", "dc:title")) is None:
        return ""
    check_html(value := _decoded(title), "a title")
    markup = is_html_line(value) and ("html" in title.get("type", "") or len(title) > 0 or not atom)
    return single_line(text_of(value) if markup else tidy(unescaped(value)))


def _xml_text(element: Element, base: str, atom: bool) -> Text:
    kind = element.get("type", "text" if name_of(element) in ("summary", "content") else "html").lower()
    if not _TEXTUAL.search(kind):
        return Text()
    value = _decoded(element)
    if atom and "html" not in kind and not len(element) and not has_element(value):
        return Text(tidy(unescaped(value)))
    return html_text(value, base_of(element, base))


def _decoded(element: Element) -> str:
    """Atom 0.3 allows text in base64."""
    if element.get("mode") == "base64":
        with suppress(ValueError):
            return b64decode(content_of(element)).decode()
    return content_of(element)
