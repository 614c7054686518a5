"""Tells HTML's tags from text that only looks like them: "<AAPL>" and "a<b and c>d" are text."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape, unescape
from itertools import batched, compress
from typing import NamedTuple

BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt figcaption figure footer form h1 h2
    h3 h4 h5 h6 head header hgroup hr html li main nav ol p pre section summary table tbody td tfoot th thead title tr
    ul""".split()  # noqa: SIM905
)
_VOIDS = frozenset("area base br col embed hr img input link meta param source track wbr".split())  # noqa: SIM905
_INLINES = frozenset(
    """a abbr acronym audio b big button cite code colgroup del dfn em font i iframe ins kbd label mark nobr noscript
    o:p object path picture q s samp small span strike strong sub sup svg time tt u var video""".split()  # noqa: SIM905
)
_NAMES = BLOCKS | _VOIDS | _INLINES

_HIDDEN = re.compile(r"<(script|style|svg)\b[^<>]*>(?:(?!<\1).)*?</\1\s*>|<!--(?:(?!<!--).)*?-->", re.I | re.DOTALL)
_DECLARATIONS = re.compile(r"<!\[CDATA\[|\]\]>|<(?:!doctype|\?xml|!\[(?:end)?if)[^<>]*>", re.IGNORECASE)
_CUT_OFF = re.compile(r"""<(?:a|img|font|span|div|p)\s+(?:href=|src=|[a-z\d-]+=["'])[^<>]*$""", re.IGNORECASE)
# The bound on attributes keeps the search linear.
_TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*+)(/?|\s(?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+'|)){0,200}+)>""")
_END_TAG = re.compile(r"</[A-Za-z]++>")
_USED_IN_LINE = re.compile(r"\w<br\s*/?>|<br\s*/?>\w|<img\s[^<>]*?src=|<!\[CDATA\[", re.IGNORECASE)
_VALUED = re.compile(r"""^\s+[\w:-]+\s*=|=["']""")
_SELF_CLOSED = re.compile(r"""(?:^|[\s"'])/$""")  # but not <a href=/about/>
_REFERENCE = re.compile(r"&#?\w+;")  # It needs its semicolon, or "?a=1&copy=2" would gain a ©.
ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")


class Tag(NamedTuple):
    name: str
    closing: bool
    rest: str  # what follows the name

    @property
    def attributes(self) -> dict[str, str]:
        written = ((name.lower(), "".join(value)) for name, *value in reversed(ATTRIBUTE.findall(self.rest)))
        return {name: _REFERENCE.sub(lambda reference: unescape(reference[0]), value) for name, value in written}

    @property
    def flags(self) -> list[str]:
        """The attributes that have no value."""
        return ATTRIBUTE.sub(" ", self.rest).replace("/", " ").lower().split()

    @property
    def is_empty(self) -> bool:
        return self.name in _VOIDS or (self.rest.endswith("/") and bool(_SELF_CLOSED.search(self.rest)))


_bare_tag = lru_cache(maxsize=200)(Tag)


def tokens(html: str, gap: str = "") -> Iterator[Tag | str]:
    """The tags and the text between them, still escaped. Scripts, styles, drawings and comments leave a `gap`."""
    html = _HIDDEN.sub(gap, html)
    if "<!" in html or "<?" in html or "]]>" in html:
        html = _DECLARATIONS.sub("", html)
    text, *parts = _TAG.split(html)
    closed = set(map(str.lower, compress(parts[1::4], parts[::4])))
    for slash, written, rest, after in batched(parts, 4, strict=True):
        name = written.lower()
        if name in closed or '="' in rest or (name in _NAMES and (not rest.strip(" \t\r\n/") or _VALUED.search(rest))):
            if text:
                yield _CUT_OFF.sub("", text) if "<" in text else text
            yield Tag(name, bool(slash), rest) if rest else _bare_tag(name, bool(slash), "")
            text = after
        else:
            text += f"<{slash}{written}{rest}>{after}"
    yield _CUT_OFF.sub("", text)


def tags(html: str) -> Iterator[Tag]:
    return (token for token in tokens(html) if isinstance(token, Tag))


def element(name: str, attributes: Mapping[str, str | None], html: str | None = None) -> str:
    """An element around some HTML, or only its start tag."""
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value is not None)
    return f"<{name}{written}>" if html is None else f"<{name}{written}>{html}</{name}>"


def stripped(html: str) -> str:
    """The text, still escaped, with a line for each block."""
    return "".join([token if isinstance(token, str) else "\n" * (token.name in BLOCKS) for token in tokens(html, " ")])


def has_element(text: str) -> bool:
    """Whether a tag is opened and closed, which prose that names a tag seldom does."""
    found = {(tag.name, tag.closing) for tag in tags(text)} if "</" in text else set()
    return any((name, False) in found for name, closing in found if closing) or bool(_HIDDEN.search(text))


def is_html(text: str) -> bool:
    """Whether text of unknown type uses tags, and does not just name them, as "the <details> element" does."""
    if "<" not in text:
        return "]]>" in text
    if _END_TAG.search(text) or _HIDDEN.search(text) or _DECLARATIONS.search(text) or _CUT_OFF.search(text):
        return True
    return any(tag.closing or tag.rest or tag.name in ("br", "p", "hr", "li") for tag in tags(text))


def is_html_line(text: str) -> bool:
    """`is_html` for a title, which names a tag more often than it uses one."""
    return has_element(text) or bool(_USED_IN_LINE.search(text))
