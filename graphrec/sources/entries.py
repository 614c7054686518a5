"""Cleans up the text, dates and names of an entry, whichever format its feed has."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from html import escape, unescape
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.model import Item
from graphrec.sources.markup import element, is_html, is_html_line
from graphrec.sources.media import first_picture
from graphrec.sources.nesting import check_html
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.text import one_line, text_of, tidy, unescaped
from graphrec.sources.times import infer_time_style
from graphrec.sources.values import as_text

_TITLE_LENGTH = 100  # of one made from an entry's text
_SUMMARY_LENGTH = 600
_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)  # Anything up to Unix time zero is a publisher's "no date".
_CLOCK_ERROR = timedelta(minutes=10)
_WEEKDAY = re.compile(r"^\s*[^\W\d]+\.?,")  # often in the publisher's language
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[\w/=])""")
_PLAYER = re.compile(r"<(iframe|video) .*?</\1>", re.DOTALL)
_ESCAPED_START = re.compile(r"\s*&lt;\w")


class Text(NamedTuple):
    plain: str = ""
    html: str = ""  # as the publisher sent it
    base: str = ""


class Channel(NamedTuple):
    """What a feed says about itself, and all that its entries inherit from it."""

    title: str = ""
    site: str | None = None
    base: str = ""
    language: str | None = None
    authors: tuple[str, ...] = ()
    atom: bool = False


def html_text(value: str, base: str) -> Text:
    """What should be HTML, and may be plain text, or HTML that was escaped twice."""
    if _ESCAPED_START.match(value) and "<" not in value and is_html_line(once := unescape(value)):
        value = once
    check_html(value, "an entry's HTML")
    return Text(text_of(value), value, base) if is_html(value) else Text(tidy(unescaped(value)))


def with_text(item: Item, summary: Text, content: Text, page: str | None) -> Item:
    """Publishers put a whole article in either field. Its start stands in for a missing summary or title.

    Relative addresses of pictures were written for the entry's `page`, unless the feed declares a base.
    """
    if not content.plain and len(summary.plain) > _SUMMARY_LENGTH:
        content = summary
    lead, html = summary.plain or content.plain, _html(content, page)
    if not content.plain and (summary.plain or not html):
        html += _html(summary, page)  # The content may be a comic, with no text.
    image = item.image or first_picture(html)
    if not image and "<img" in summary.html.lower():
        image = first_picture(_html(summary, page))
    return replace(
        item,
        title=item.title or _start(lead, _TITLE_LENGTH),
        summary=_start(lead, _SUMMARY_LENGTH) if lead == content.plain else lead,
        content=content.plain,
        html=html,
        image=image,
    )


def with_media(item: Item, player: str, gallery: str) -> Item:
    """Attachments are added to the article, unless it shows their like itself."""
    before = sanitised(player, "") if player and not first_player(item.html) else ""
    after = sanitised(gallery, "") if gallery and not first_picture(item.html) else ""
    return replace(item, html=before + item.html + after) if before or after else item


def first_player(html: str) -> str:
    return found[0] if (found := _PLAYER.search(html)) else ""


def _html(text: Text, page: str | None) -> str:
    if text.html:
        return sanitised(text.html, text.base, page)
    html = "".join(f"<p>{_linked(line)}</p>" for line in text.plain.splitlines())
    return sanitised(html, "") if "<a " in html else html


def _linked(line: str) -> str:
    """Plain text as HTML, with its addresses as links."""
    if "://" not in line:
        return escape(line)
    parts = enumerate(_ADDRESS.split(line))
    return "".join(element("a", {"href": part}, escape(part)) if at % 2 else escape(part) for at, part in parts)


def _start(text: str, length: int) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= length else (text[:length].rpartition(" ")[0] or text[: length - 1]) + "…"


def single_line(text: str) -> str:
    return text.replace("\n", " ")


def plausible_date(date: object) -> datetime | None:
    if not date:
        return None
    with suppress(InputError):
        moment = infer_time_style([("", date)], "")._replace(any_zone=True).read(_WEEKDAY.sub("", as_text(date)))
        if moment and _EARLIEST <= moment <= datetime.now(UTC) + _CLOCK_ERROR:
            return moment
    return None


def language_tag(tag: object) -> str | None:
    return one_line(as_text(tag)).replace("_", "-").lower() or None


def distinct_names(names: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one_line(as_text(name)) for name in names))))
