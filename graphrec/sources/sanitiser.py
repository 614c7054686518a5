"""Makes a publisher's HTML safe to store, with its pictures and players, and then private to show.

nh3 always has the last word, so nothing that is rewritten here can let a script through.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache, partial
from html import escape
from typing import TYPE_CHECKING

from graphrec.sources import images
from graphrec.sources.addresses import host_of, web_link
from graphrec.sources.embeds import embed
from graphrec.sources.markup import Tag, element, tokens
from graphrec.sources.nesting import check_html
from graphrec.sources.text import storable

if TYPE_CHECKING:
    from nh3 import Cleaner

_TAGS = set(
    """a abbr acronym article aside audio b bdi bdo blockquote br caption center cite code col colgroup data dd del
    details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header hgroup hr i iframe img ins kbd li mark
    nav ol p pre q rp rt rtc ruby s samp section small source span strike strong sub summary sup table tbody td tfoot th
    thead time tr tt u ul var video wbr
    annotation math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace msqrt
    mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics""".split()  # noqa: SIM905
)
_ATTRIBUTES = {
    "*": {"id", "dir"},
    "a": {"href"},
    "abbr": {"title"},
    "ol": {"start", "reversed", "type"},
    "li": {"value"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display"},
    "img": {"src", "srcset", "sizes", "alt", "title", "width", "height", "align"},
    "video": {"src", "poster", "controls"},
    "audio": {"src", "controls"},
    "source": {"src", "type"},
    "iframe": {"src", "title"},
}
# One to an element: nh3 would add several in any order, and the entry would seem edited at each reading.
_ADDED = {
    "img": {"loading": "lazy"},
    "video": {"preload": "none"},
    "audio": {"preload": "none"},
    "iframe": {"sandbox": "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"},
}
_FRAME = re.compile(r"<iframe( [^<>]*)></iframe>")
_OUTWARD_LINK = re.compile(r'<a (?=[^<>]*href="http)')
_EMPTY_LINK = re.compile(r'<a href="[^"]*" rel="[^"]*">(\s*)</a>')  # what a tracker or a sharing button was in
_FRAGMENT = re.compile(r"""href=["']#([^"'\s]+)""")
_ID = re.compile(r"""\sid=["']([^"'\s]+)""")

_attribute_filter = ContextVar[Callable[[str, str, str], str | None]]("attribute filter")

type Proxy = Callable[[str], str]


def sanitised(html: str, base: str, page: str | None = None) -> str:
    """HTML that runs nothing. Links are resolved against `base`, and media against the `page` that has the article."""
    check_html(html := storable(html))
    notes = set(linked) & set(_ID.findall(html)) if (linked := _FRAGMENT.findall(html)) else set()

    def checked(tag: str, name: str, value: str) -> str | None:
        if name == "id":
            return value if value in notes else None
        if name == "href" and value.startswith("#"):
            return value if value[1:] in notes else web_link(value, page or base)
        return _checked(tag, name, value, base)

    with _attribute_filter.set(checked):
        clean = _cleaner().clean("".join(_rewritten(html, page or base)))
    return _EMPTY_LINK.sub(r"\1", clean).strip()


@cache
def _cleaner() -> Cleaner:
    """It is slow to make, so all articles share it, and each sets its own `_attribute_filter`."""
    from nh3 import Cleaner

    return Cleaner(
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=lambda tag, name, value: _attribute_filter.get()(tag, name, value),
        set_tag_attribute_values=_ADDED,
        url_schemes={"http", "https", "mailto", "data"},
        link_rel="noopener noreferrer nofollow",
    )


def displayed(html: str, base: str, proxy: Proxy | None, prefix: str, poster: str | None = None) -> str:
    """Stored HTML that loads nothing from elsewhere until it is clicked. Without a `proxy` it has no pictures.

    It is cleaned again, because anyone's script may have written it to the graph. Ids get the `prefix`, since a page
    may have several articles. `poster` is for a player that the article starts with.
    """
    import nh3

    def checked(tag: str, name: str, value: str) -> str | None:
        if name == "id" or (name == "href" and value.startswith("#")):
            return f"{prefix}{value}" if name == "id" else f"#{prefix}{value[1:]}"
        if name == "srcset":
            return images.srcset(images.candidates(value, base), proxy or str)
        kept = _checked(tag, name, value, base)
        if kept and (name == "poster" or (tag, name) == ("img", "src")) and not kept.startswith("data:"):
            return proxy(kept) if proxy else None
        return kept

    check_html(html)
    return nh3.clean(
        _OUTWARD_LINK.sub('<a target="_blank" ', _FRAME.sub(partial(_embed_link, poster), html)),
        tags=_TAGS - {"iframe"} if proxy else _TAGS - {"iframe", "img"},
        attributes=_ATTRIBUTES | {"a": {"href", "data-frame"}},
        attribute_filter=checked,
        tag_attribute_values={"a": {"target": {"_blank"}}},
        # What scrolls sideways must be within reach of the keyboard.
        set_tag_attribute_values=_ADDED | {"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
        url_schemes={"http", "https", "mailto", "data"},
        link_rel="noopener noreferrer nofollow",
    )


def _checked(tag: str, name: str, value: str, base: str) -> str | None:
    if name == "data-frame" or (tag, name) == ("iframe", "src"):
        return found.frame if (found := embed(value)) else None
    if (name == "href" and value.startswith("mailto:")) or ((tag, name) == ("img", "src") and images.inline(value)):
        return value
    return web_link(value, base) if name in ("href", "src", "poster") else value


def _rewritten(html: str, base: str) -> Iterator[str]:
    """Written so that an HTML parser reads it as `tokens` did: it would take the "<b" of "a<b" for a tag."""
    offered: dict[str, str] = {}  # by the <source> of a <picture>, for an <img> that has only a placeholder
    last, may_repeat = None, False  # Beside a picture that loads late, a <noscript> often has it again.
    for token in tokens(html):
        if isinstance(token, str):
            yield token.replace("<", "&lt;")
        elif token.name in ("noscript", "picture"):
            offered, may_repeat = {}, may_repeat or token.name == "noscript"
        elif token.name == "source" and "srcset" in token.rest:
            offered = token.attributes
        elif token.name == "img" and not token.closing:
            img = dict.fromkeys(token.flags, "") | token.attributes
            if character := images.emoji(img):
                yield escape(character)
            elif shown := images.picture(img, base) or (offered and images.picture(img | offered, base)):
                yield "" if may_repeat and shown["src"] == last else element("img", shown)
                last, may_repeat = shown["src"], False
        elif token.name in ("iframe", "embed"):
            yield "" if token.closing else _frame(token, base)
        elif token.name in ("video", "audio", "source") and not token.closing:
            yield _player(token, base)
        elif token.name in _TAGS:
            end = f"</{token.name}>"
            yield end if token.closing else f"<{token.name}{token.rest}>{end * (token.is_empty and token.name != 'br')}"


def _frame(tag: Tag, base: str) -> str:
    attributes = tag.attributes
    address, title = _source(attributes, base), attributes.get("title")
    if not address or images.is_tracker(address, attributes):
        return ""
    if embed(address):
        return element("iframe", {"src": address, "title": title}, "")
    if "flash" in attributes.get("type", ""):
        return ""
    return element("a", {"href": address}, escape(f"{title or 'Embedded content'} ({host_of(address)})"))


def _player(tag: Tag, base: str) -> str:
    given = tag.attributes
    kept = {"src": _source(given, base), "poster": web_link(given.get("poster"), base), "type": given.get("type")}
    return element(tag.name, kept | {"controls": "controls"}, "" if tag.is_empty and tag.name != "source" else None)


def _source(attributes: Mapping[str, str], base: str) -> str | None:
    return web_link(attributes.get("data-src") or attributes.get("data-lazy-src") or attributes.get("src"), base)


def _embed_link(poster: str | None, frame: re.Match[str]) -> str:
    """A link to the video's own page. A script on our pages puts the frame in its place when it is clicked."""
    attributes = Tag("iframe", False, frame[1]).attributes
    if not (found := embed(attributes.get("src", ""))):
        return ""
    poster = poster if poster and frame.start() == 0 else found.poster
    label = element("span", {}, escape(f"▶ {attributes.get('title') or 'Play'} ({found.site})"))
    picture = element("img", {"src": poster, "alt": ""}) + "<br>" if poster else ""
    return element("a", {"href": found.page, "data-frame": found.frame}, picture + label)
