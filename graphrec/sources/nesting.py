"""Limits how deeply markup and data are nested. Past that, parsers take quadratic time or run out of stack."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from graphrec.errors import InputError
from graphrec.sources.markup import BLOCKS, tags

MAX_ELEMENTS = 1000
MAX_VALUES = 200  # within one another, in JSON or Turtle

_CONTAINERS = (dict, list, tuple)
_NEAR = 20  # open elements among which an end tag looks for its start
# Elements whose end tag may be left out, and the open ones that their start tag ends.
_ENDS: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in ("a", "p", "li", "tr", "option")},
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(("td", "th"), ("td", "th")),
}
_WEAK = ("p", "td", "th", "tr", "tbody")  # blocks that end with the block around them
_XML_TAG = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([^\s<>/!?]++)[^<>]*+(?<!/)>", re.DOTALL)
_TURTLE_TOKEN = re.compile(
    rb"""(<<)|(>>)|<[^<>\s]*+>|#.*|\\.|(\"{3}|'{3})(?:\\[\s\S]|(?!\3)[^\\])*+\3?|(["'])(?:\\.|(?!\4)[^\\\n])*+\4?"""
)  # The brackets of a triple term, and the IRIs, comments and strings in which they are text.


class TooDeepError(InputError):
    def __init__(self, what: str, limit: int) -> None:
        super().__init__(f"{what} is nested deeper than the limit of {limit:,} levels; it must be flattened")


def check_html(html: str, what: str = "its HTML") -> None:
    """In doubt an element counts as open, since HTML's parsers ignore an end tag that has an open block before it."""
    if html.count("<") <= MAX_ELEMENTS:
        return
    opened: list[str] = []
    for tag in tags(html):
        ended = (tag.name,) if tag.closing else _ENDS.get(tag.name, ())
        for back, name in enumerate(reversed(opened[-_NEAR:]) if ended else (), 1):
            if name in ended:
                del opened[-back:]
                break
            if name in BLOCKS and not (tag.name in BLOCKS and (name in _WEAK or (tag.closing and name in _ENDS))):
                break
        if not (tag.closing or tag.is_empty):
            opened.append(tag.name)
            if len(opened) > MAX_ELEMENTS:
                raise TooDeepError(what, MAX_ELEMENTS)


def check_xml(xml: bytes, what: str) -> None:
    """The XML need not be well formed: an end tag also ends what was left open inside its element."""
    opened: list[bytes] = []
    for match in _XML_TAG.finditer(xml):
        closing, name = match.groups()
        if closing and (opened[-1:] == [name] or name in opened):
            while opened.pop() != name:
                pass
        elif name and not closing and name.lower() not in (b"br", b"hr", b"img"):  # from HTML that was not escaped
            opened.append(name)
            if len(opened) > MAX_ELEMENTS:
                raise TooDeepError(what, MAX_ELEMENTS)


def check_turtle(turtle: bytes, what: str) -> None:
    """Oxigraph reads any depth of lists and blank nodes, but crashes on triple terms."""
    depth = 0
    for match in _TURTLE_TOKEN.finditer(turtle) if turtle.count(b"<<") > MAX_VALUES else ():
        if (depth := depth + bool(match[1]) - bool(match[2])) > MAX_VALUES:
            raise TooDeepError(what, MAX_VALUES)


def check_context(context: object) -> None:
    """Oxigraph recurses through the terms of a JSON-LD context that are defined by one another, and would crash."""
    if not isinstance(context, dict):
        return
    needs = {term: set(_prefixes(term, definition)) - {term} for term, definition in context.items()}
    level = set(needs)
    for _ in range(MAX_VALUES):
        deeper = {needed for term in level for needed in needs[term] if needed in needs}
        if not deeper or len(deeper) == len(level) <= MAX_VALUES:  # Only a short cycle is left, which Oxigraph names.
            return
        level = deeper
    raise TooDeepError("Its JSON-LD context", MAX_VALUES)


def _prefixes(term: str, definition: object) -> Iterator[str]:
    """The terms by which a term may be defined."""
    texts = (term, *definition.values()) if isinstance(definition, dict) else (term, definition)
    return (text.partition(":")[0] for text in texts if isinstance(text, str))


def parsed_json(text: str | bytes, what: str, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    """`json.loads`, with line breaks allowed in strings."""
    try:
        value = json.loads(text, strict=False, object_hook=object_hook)
    except RecursionError as error:
        raise TooDeepError(what, MAX_VALUES) from error
    if is_too_deep(value):
        raise TooDeepError(what, MAX_VALUES)
    return value


def is_too_deep(value: object) -> bool:
    level = [value] if isinstance(value, _CONTAINERS) else []
    for _ in range(MAX_VALUES):
        level = [
            member
            for each in level
            for member in (each.values() if isinstance(each, dict) else each)
            if isinstance(member, _CONTAINERS)
        ]
        if not level:
            return False
    return True
