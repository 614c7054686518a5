"""Reads and writes subscription lists. Many are not well-formed XML, so outlines are found by their tags alone."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.sources.documents import Document
from graphrec.sources.text import decoded, storable, tidy, unescaped

_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_COMMENT = re.compile(r"(?<=>)\s*+<!--(?:(?!<!--).)*?-->", re.DOTALL)
_OUTLINE = re.compile(r"<(/?)outline\b", re.IGNORECASE)
# A value ends at the quote that another attribute or the tag's end follows, since exporters leave quotes unescaped.
_ATTRIBUTE = re.compile(r"""\s([\w:]++)\s*=\s*(["'])(.{0,20000}?)\2(?=\s+[\w:.-]+\s*=|\s*/?>)""", re.DOTALL)
_FEED_ADDRESS = re.compile(r"""\bxmlUrl\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)


class Subscription(NamedTuple):
    """A listed feed. `url` is whatever the list's author wrote, so it is for `fetch` and never for `load`."""

    url: str
    title: str
    section: str | None


def read_opml(document: Document) -> list[Subscription]:
    """Every outline with an `xmlUrl`, in order. Its section is the nearest folder around it."""
    head, *parts = _OUTLINE.split(_COMMENT.sub("", _text(document.body)))
    if not parts and "<opml" not in head.lower():
        raise InputError(f"{document.name} is not an OPML file; export your subscriptions as OPML and give that")
    subscriptions = []
    folders: list[str | None] = [None]
    for closing, tag in zip(parts[::2], parts[1::2], strict=True):
        if closing:
            folders = folders[:-1] or [None]
            continue
        attributes = {name.lower(): value for name, _, value in reversed(_ATTRIBUTE.findall(tag))}
        title = " ".join(tidy(unescaped(attributes.get("text") or attributes.get("title", ""))).splitlines())
        found = _FEED_ADDRESS.search(tag)
        if url := tidy(unescaped(found[1] or found[2] or "")) if found else "":
            subscriptions.append(Subscription(_without_feed_scheme(url), title, folders[-1]))
        if not re.search(r"/>\s*(?:</body|$)", tag, re.IGNORECASE):
            folders.append(title if title and not url else folders[-1])
    if not subscriptions:
        raise InputError(f"{document.name} lists no feeds; each needs an outline with an xmlUrl")
    return subscriptions


def write_opml(subscriptions: Iterable[Subscription]) -> str:
    """OPML 2.0, with a folder for each section."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = "Subscriptions"
    folders: dict[str | None, Element] = {None: SubElement(root, "body")}
    for url, title, section in subscriptions:
        if section not in folders:
            folders[section] = SubElement(folders[None], "outline", text=storable(section or ""))
        SubElement(folders[section], "outline", type="rss", text=storable(title), title=storable(title), xmlUrl=url)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _text(body: bytes) -> str:
    if declared := _ENCODING.match(body):
        with suppress(LookupError, UnicodeError):
            return body.decode(declared[1].decode())
    return decoded(body)


def _without_feed_scheme(url: str) -> str:
    """Safari wrote `feed://host/path` and `feed:https://host/path`."""
    return re.sub("^feed:(?=http)", "", re.sub("^feed://(?!https?:)", "http://", url))
