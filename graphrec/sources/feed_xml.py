"""Parses a feed's XML with lxml, and repairs it first if it is not well formed."""

import re
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from html.entities import html5

from lxml import etree

from graphrec.sources.addresses import web_link
from graphrec.sources.markup import ATTRIBUTE
from graphrec.sources.nesting import MAX_ELEMENTS, TooDeepError

type Element = etree._Element

ENTRIES = ("item", "entry")
XML = "{http://www.w3.org/XML/1998/namespace}"

# The usual prefix for each namespace, by a part of its `{URI}`. The elements of RSS and Atom themselves get none.
_PREFIXES = {
    "purl.org/rss/1.0/modules/content": "content",
    "purl.org/dc/elements": "dc",
    "purl.org/dc/terms": "dcterms",
    "search.yahoo.com/mrss": "media",
    "itunes.com/dtds/podcast": "itunes",
    "w3.org/1999/xhtml": "xhtml",
    **dict.fromkeys(("w3.org/2005/atom", "purl.org/atom/ns", "purl.org/rss/1.0/}"), ""),
    **dict.fromkeys(("netscape.com/rdf/simple", "backend.userland.com/rss"), ""),
}
_DECLARATION = re.compile(r"^[\s\ufeff]*<\?xml[^>]*>")
_C1_CONTROL = re.compile("[\x80-\x9f]")
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&(?:#\d{1,20}|#[xX][0-9a-fA-F]{1,20}|\w{1,32});|[&<>\"]")
_NAME = re.compile(r"[A-Za-z_][\w.-]*+(?::[A-Za-z_][\w.-]*+)?", re.ASCII)
_TOKEN = re.compile(
    r"<!\[CDATA\[(?:(?P<cdata>.*?)\]\]>|.*)|<!--.*?(?:-->|\Z)|<[!?][^<>]*+>"
    rf"|<(?P<closing>/?)(?P<name>{_NAME.pattern})"
    r"""(?P<attributes>(?:\s*+[\w.:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]++)){0,200}+)\s*+(?P<empty>/?)>""",
    re.DOTALL | re.ASCII,
)


def parse_xml(xml: str) -> Element | None:
    """The root element, if there is one. External entities and DTDs are never loaded."""
    xml = _DECLARATION.sub("", xml)
    with suppress(etree.XMLSyntaxError, UnicodeError):
        return etree.fromstring(xml.encode(), etree.XMLParser(remove_comments=True, remove_pis=True))
    # lxml's own recovery drops a bare "&" and loses the structure after an unclosed tag. It does forgive namespaces.
    return etree.fromstring(_repaired(xml).encode(), etree.XMLParser(recover=True, huge_tree=True))


def name_of(element: Element) -> str:
    """The element's name in lower case, with the usual prefix whichever the feed chose: `media:title`."""
    return _name(element.tag, element.prefix)


@lru_cache(maxsize=1000)
def _name(tag: str, prefix: str | None) -> str:
    name = tag.lower().rpartition("}")[2]
    prefix = next((usual for part, usual in _PREFIXES.items() if part in tag.lower()), prefix)
    return f"{prefix}:{name}" if prefix else name


class Fields:
    """The children of a feed or an entry, by name. Those in groups of media or of categories are included."""

    def __init__(self, element: Element, base: str) -> None:
        self.element, self.base = element, base_of(element, base)
        self._children: list[tuple[str, Element]] = []
        for child in element:
            self._children.append((name := name_of(child), child))
            if name in ("media:group", "media:content", "itunes:category"):
                self._children += ((name_of(each), each) for each in child.iterdescendants())
        self._names = {name for name, _ in self._children}

    def all(self, *names: str) -> list[Element]:
        return [] if self._names.isdisjoint(names) else [child for name, child in self._children if name in names]

    def first(self, *names: str) -> Element | None:
        """The first that is not empty. An earlier name is preferred."""
        for name in filter(self._names.__contains__, names):
            for child in self.all(name):
                if len(child) or content_of(child):
                    return child
        return None

    def text(self, *names: str) -> str:
        return content_of(self.first(*names))


def base_of(element: Element, base: str) -> str:
    return web_link(element.get(XML + "base"), base) or base


def attributes_of(element: Element) -> dict[str, str]:
    return {name.lower(): value for name, value in element.items()}


def content_of(element: Element | None) -> str:
    """What the element holds. Elements inside it are XHTML, or HTML that was not escaped, and are written out."""
    if element is None:
        return ""
    text = element.text or ""
    if "xhtml" in element.get("type", "") or name_of(element) == "xhtml:body":
        for each in element.iterdescendants("{http://www.w3.org/1999/xhtml}*"):
            each.tag = each.tag.rpartition("}")[2]
        if len(element) == 1 and name_of(element[0]) == "div" and not f"{text}{element[0].tail or ''}".strip():
            element = element[0]  # RFC 4287, 3.1.1.3: this div is not part of the content.
        text = escape(element.text or "", quote=False)
    if len(element):
        text += "".join(etree.tostring(child, encoding="unicode") for child in element)
    text = text.strip()
    return text if text.isascii() else _redecoded(text)


def _redecoded(text: str) -> str:
    """Publishers take UTF-8 or Windows-1252 for Latin-1."""
    with suppress(UnicodeError):
        text = text.encode("latin-1").decode()
    return _C1_CONTROL.sub(lambda control: control[0].encode("latin-1").decode("cp1252", "ignore"), text)


def _repaired(xml: str) -> str:
    """Well-formed XML. An end tag also ends what was left open, and an entry ends the one before it."""
    parts, opened, done = ["<document>"], list[str](), 0

    def close(name: str) -> None:
        if name in opened:
            while (inner := opened.pop()) != name:
                parts.append(f"</{inner}>")
            parts.append(f"</{name}>")

    for token in _TOKEN.finditer(xml):  # Text after the last tag was cut off, and is dropped.
        parts += [_escaped(xml[done : token.start()]), escape(token["cdata"] or "")]
        name, done = (token["name"] or "").lower(), token.end()
        if token["closing"] or name in ENTRIES:
            close(name)
        if name and not token["closing"]:
            is_empty = token["empty"] or name in ("br", "hr", "img")
            parts.append(f"<{name}{_attributes(token['attributes'])}{'/' if is_empty else ''}>")
            opened += [] if is_empty else [name]
            if len(opened) > MAX_ELEMENTS:
                raise TooDeepError("its markup", MAX_ELEMENTS)
    return _ILLEGAL.sub("", "".join([*parts, *(f"</{name}>" for name in reversed(opened)), "</document>"]))


def _attributes(written: str) -> str:
    values = {name.lower(): _escaped("".join(value)) for name, *value in ATTRIBUTE.findall(written)}
    return "".join(f' {name}="{value}"' for name, value in values.items() if _NAME.fullmatch(name))


def _escaped(text: str) -> str:
    """XML for text that may hold HTML's entities, references to no character, or a bare `&` or `<`."""

    def legal(match: re.Match[str]) -> str:
        known = match[0].startswith("&#") or match[0][1:] in html5
        return escape(unescape(match[0]).replace("\ufffd", "") if known else match[0])

    return _REFERENCE.sub(legal, text)
