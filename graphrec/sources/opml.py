"""Reads and writes subscription lists. Many are not well-formed XML, so outlines are found by their tags alone."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from graphrec import folders
from graphrec.errors import InputError
from graphrec.sources.documents import Document
from graphrec.sources.encoding import decode_xml
from graphrec.sources.text import storable, tidy, unescaped

MAX_DEPTH = 10  # of folders; those further in are merged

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
    """Every outline with an `xmlUrl`, in order. Its section is the path of its folders, or else its category."""
    head, *parts = _OUTLINE.split(_COMMENT.sub("", decode_xml(document.body)))
    if not parts and "<opml" not in head.lower():
        raise InputError(f"{document.name} is not an OPML file; export your subscriptions as OPML and give that")
    listed = []
    around: list[tuple[str, ...]] = [()]
    for closing, tag in zip(parts[::2], parts[1::2], strict=True):
        if closing:
            around = around[:-1] or [()]
            continue
        attributes = {name.lower(): value for name, _, value in reversed(_ATTRIBUTE.findall(tag))}
        title = _line(attributes.get("text") or attributes.get("title", ""))
        found = _FEED_ADDRESS.search(tag)
        if url := tidy(unescaped(found[1] or found[2] or "")) if found else "":
            path = around[-1] or _category(attributes.get("category", ""))
            listed.append(Subscription(_without_feed_scheme(url), title, folders.SEPARATOR.join(path) or None))
        if not re.search(r"/>\s*(?:</body|$)", tag, re.IGNORECASE):
            around.append((*around[-1], title)[:MAX_DEPTH] if title and not url else around[-1])
    if not listed:
        raise InputError(f"{document.name} lists no feeds; each needs an outline with an xmlUrl")
    return listed


def write_opml(subscriptions: Iterable[Subscription]) -> str:
    """OPML 2.0, with folders nested as they are here."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = "Subscriptions"
    outlines: dict[str | None, Element] = {None: SubElement(root, "body")}
    for url, title, section in subscriptions:
        for path in folders.lineage(section):
            if path not in outlines:
                name = storable(folders.label(path))
                outlines[path] = SubElement(outlines[folders.parent(path)], "outline", text=name, title=name)
        SubElement(outlines[section], "outline", type="rss", text=storable(title), title=storable(title), xmlUrl=url)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _line(value: str) -> str:
    return " ".join(tidy(unescaped(value)).splitlines())


def _category(value: str) -> tuple[str, ...]:
    """The first of them. In OPML 2.0, commas part the categories, and slashes the steps of each."""
    paths = (tuple(filter(None, map(str.strip, path.split("/")))) for path in _line(value).split(","))
    return next(filter(None, paths), ())[:MAX_DEPTH]


def _without_feed_scheme(url: str) -> str:
    """Safari wrote `feed://host/path` and `feed:https://host/path`."""
    return re.sub("^feed:(?=http)", "", re.sub("^feed://(?!https?:)", "http://", url))
