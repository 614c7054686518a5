"""Publishers' text, made plain."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from html.entities import html5

from graphrec.sources.markup import is_html, is_html_line, stripped
from graphrec.sources.nesting import check_html

# An entity needs its semicolon, or "?a=1&copy=2" would gain a ©.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# Some feeds turn an entity's "&" into a space. Only punctuation counts, and what could be prose ("issue #36; then",
# "a 5 amp; fuse") must also sit against the next word or after a second space.
_BROKEN_ENTITY = re.compile(
    r" (?=[#a-z]\w{1,6};)((?:quot|apos|nbsp|hellip|[mn]dash|[lr][sd]quo|#0?39|#146|#148|#82[1-3]\d);"
    r"|(?:amp|lt|gt|#0?3[468]|#133|#14[57]|#15[01]|#16[03]);(?=\S)"
    r"|(?<=.  )(?:amp|lt|gt|#\d{2,4});)",
    re.DOTALL,
)
# It starts with one set of characters, which `re` finds several times faster than alternatives.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff](?:(?<=\x1b)\\[[0-9;]*m)?")


def plain(text: str) -> str:
    """Text that may be HTML, without markup, entities or debris. Lines are kept; other white space is one space."""
    check_html(text)
    return _read(text, is_html)


def one_line(text: str) -> str:
    """`plain`, for titles and names."""
    return _read(text, is_html_line).replace("\n", " ")


def text_of(html: str) -> str:
    """`plain`, for what is known to be HTML. A tag that it escapes is text."""
    return tidy(unescaped(stripped(html) if "<" in html else html))


def _read(text: str, is_markup: Callable[[str], bool]) -> str:
    if "<" in text and is_markup(text):
        return text_of(text)
    text = unescaped(text)  # Scraped text is often HTML that was escaped.
    return tidy(stripped(text) if "<" in text and is_markup(text) else text)


def unescaped(text: str) -> str:
    """The text with characters in place of its entities, whole or broken."""
    if ";" in text:
        text = _BROKEN_ENTITY.sub(r"&\1", f" {text}").removeprefix(" ")  # The start counts as a space.
        for _ in range(3):  # Each program that passed the text on may have escaped it again.
            text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
    return text


def tidy(text: str) -> str:
    """Text that holds no markup, without invisible characters, empty lines or runs of spaces."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return "\n".join(filter(None, map(squeezed, storable(text).splitlines())))


def squeezed(text: str) -> str:
    """The text with one space for each run of white space."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def storable(text: str) -> str:
    """The text without control characters, terminal colours and lone surrogates."""
    return text if text.isprintable() else _INVISIBLE.sub("", text)


@lru_cache(maxsize=500)
def _character(entity: str) -> str:
    return unescape(entity) if entity[1] == "#" or entity[1:] in html5 else entity
