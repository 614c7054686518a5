"""Finds where each entry lies in a feed's XML, so that those which were read before need not be parsed again."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple
from xml.parsers import expat

from graphrec.sources.documents import Document

_ENTRIES = frozenset(("item", "entry", "http://www.w3.org/2005/Atom entry", "http://purl.org/rss/1.0/ item"))
# What changes around the entries with each edition, and has no bearing on them.
_STAMP = re.compile(rb"<(lastBuildDate|pubDate|updated|dc:date)>[^<]*</\1>|(?<=>)\s+(?=<|$)")


class Part(NamedTuple):
    start: int
    end: int
    digest: str  # of its bytes, and of all else that its meaning depends on


def entry_parts(document: Document) -> list[Part]:
    """The entries in order. There are none unless the document is well-formed XML that can be cut safely."""
    body = document.body
    try:
        spans = _spans(body)
    except expat.ExpatError, LookupError, ValueError:
        return []
    setting = ascii((document.url, document.headers.get("content-type"))).encode()
    key = blake2b(setting + _STAMP.sub(b"", without(body, spans))).digest()
    return [Part(start, end, blake2b(body[start:end], digest_size=10, key=key).hexdigest()) for start, end in spans]


def without(body: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    edges = [0, *(edge for span in spans for edge in span), len(body)]
    return b"".join(body[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _spans(body: bytes) -> list[tuple[int, int]]:
    parser = expat.ParserCreate(namespace_separator=" ")
    spans: list[tuple[int, int]] = []
    opened: list[int] = []

    def refuse(*_: object) -> None:
        raise ValueError

    def start(name: str, _: object) -> None:
        if name in _ENTRIES:
            opened.append(parser.CurrentByteIndex)

    def end(name: str) -> None:
        if name in _ENTRIES:
            at = parser.CurrentByteIndex
            if len(opened) > 1 or not body.startswith((b"</item>", b"</entry>"), at):
                refuse()
            spans.append((opened.pop(), body.index(b">", at) + 1))

    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(body, True)
    return spans
