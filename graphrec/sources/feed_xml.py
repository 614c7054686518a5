"""Parses a feed's XML with feedparser, rewriting first what that would fail on or misfile."""

import codecs
import io
import re
from html import unescape
from typing import Any

from graphrec.errors import InputError
from graphrec.sources.addresses import web_link
from graphrec.sources.documents import Document
from graphrec.sources.nesting import check_xml

# feedparser files the elements below over an entry's own title and text. They are handed to it as content, told apart
# by these private language tags, since the language is the one attribute that it passes on unchanged.
CAPTION, LABEL, NOTES = "x-caption", "x-label", "x-notes"
_ASIDES = {b"media:description": CAPTION, b"media:title": LABEL, b"itunes:summary": NOTES, b"dc:description": NOTES}
_NAMESPACES = {b"search.yahoo.com/mrss": b"media", b"itunes.com/dtds/podcast": b"itunes", b"purl.org/dc/el": b"dc"}
_DECLARATION = re.compile(rb"""xmlns:([\w.-]+)\s*=\s*["']https?://(?:www\.)?([^"']{1,100})""")
_PREFIXED = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)([\w.-]+):(description|title|summary)(?:\s[^<>]*?)?(/?)>", re.DOTALL
)
_CHARACTER_REFERENCE = re.compile(rb"&#(?:[xX][0-9a-fA-F]{4,}|\d{5,});")


def parsed_xml(body: bytes, document: Document) -> tuple[Any, bytes]:
    """feedparser's result, and the XML in UTF-8."""
    import feedparser
    from feedparser.encodings import convert_to_utf8

    # Without an XML media type, feedparser would take a feed that declares no encoding for ASCII or Latin-1.
    _, semicolon, charset = document.headers.get("content-type", "").partition(";")
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # It would go by the mark last of all.
        body, semicolon, charset = body.decode("utf-16", "replace").encode(), ";", "charset=utf-8"
    try:
        body = convert_to_utf8({"content-type": f"application/xml{semicolon}{charset}"}, body, {})
        check_xml(body, "its markup")
        stream = io.BytesIO(_set_aside(_CHARACTER_REFERENCE.sub(_legal_reference, body)))  # Bytes could spell a path.
        headers = {"content-type": "application/xml", "content-location": web_link(document.url) or ""}
        parsed = feedparser.parse(stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)
    except InputError:
        raise
    except Exception as error:  # Its parser for broken XML fails in many ways, and documents none.
        raise InputError(f"{document.name} is too badly formed to read; tell its publisher") from error
    return parsed, body


def _legal_reference(reference: re.Match[bytes]) -> bytes:
    """Drop a reference to a surrogate, or to no character at all, on which feedparser fails."""
    return b"" if len(reference[0]) > 12 or unescape(reference[0].decode()) == "\ufffd" else reference[0]


def _set_aside(xml: bytes) -> bytes:
    usual = {
        prefix: name
        for prefix, uri in _DECLARATION.findall(xml)
        for start, name in _NAMESPACES.items()
        if uri.lower().startswith(start)
    }

    def renamed(tag: re.Match[bytes]) -> bytes:
        closing, prefix, name, empty = tag.groups(b"")
        if not (kind := _ASIDES.get(b"%b:%b" % (usual.get(prefix, prefix), name))):
            return tag[0]
        return b"</fullitem>" if closing else b'<fullitem xml:lang="%b"%b>' % (kind.encode(), empty)

    return _PREFIXED.sub(renamed, xml)
