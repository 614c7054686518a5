"""An item's article as it is shown, on a page or in an app."""

import re
from contextlib import suppress

from markupsafe import Markup

from graphrec.model import Item
from graphrec.sources.addresses import web_link
from graphrec.sources.embeds import SITES
from graphrec.sources.images import file_name
from graphrec.sources.markup import element, tags
from graphrec.sources.nesting import TooDeepError
from graphrec.sources.sanitiser import Proxy, displayed

FRAME_SOURCES = " ".join(f"https://{host}" for host in SITES)

_STARTS_WITH_MEDIA = re.compile(r"(?:<[^>]*>\s*)*?<(?:img|iframe|video)\b")


def article_html(item: Item, proxy: Proxy | None, prefix: str = "", *, with_picture: bool = True) -> Markup:
    """Its pictures come through the `proxy`, if at all. The item's own comes first, unless the article has it."""
    image = web_link(item.image)
    lead = element("figure", {}, element("img", {"src": image, "alt": ""}))
    lead = lead if image and with_picture and not _shows(item.html, image) else ""
    with suppress(TooDeepError):
        html = lead + (item.html or str(_paragraphs(item))) + _hover_texts(item)
        return Markup(displayed(html, item.url or "", proxy, prefix, image))
    return _paragraphs(item)


def _shows(html: str, image: str) -> bool:
    """Whether the article has this picture in some size, or starts with what is probably the same."""
    named = re.search(rf"<img [^>]*/{re.escape(file_name(image))}\b", html)
    return bool(named or image.replace("&", "&amp;") in html or _STARTS_WITH_MEDIA.match(html))


def _paragraphs(item: Item) -> Markup:
    return Markup().join(Markup("<p>{}</p>").format(line) for line in (item.content or item.summary).splitlines())


def _hover_texts(item: Item) -> str:
    """A comic keeps its last joke in its picture's title, which a finger cannot bring up."""
    titles = () if item.content or item.summary else (tag.attributes.get("title") for tag in tags(item.html))
    return "".join(Markup("<p><small>{}</small></p>").format(title) for title in titles if title and " " in title)
