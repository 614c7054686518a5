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
from graphrec.sources.markup import is_html, is_html_line
from graphrec.sources.media import first_picture
from graphrec.sources.nesting import check_html
from graphrec.sources.text import one_line, sanitised, text_of, tidy, unescaped
from graphrec.sources.times import infer_time_style
from graphrec.sources.values import as_text

_TITLE_LENGTH = 100  # of one made from an entry's text
_SUMMARY_LENGTH = 600
_EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)  # Anything up to Unix time zero is a publisher's "no date".
_CLOCK_ERROR = timedelta(minutes=10)
_WEEKDAY = re.compile(r"^\s*[^\W\d]+\.?,")  # often in the publisher's language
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


def with_text(item: Item, summary: Text, content: Text) -> Item:
    """Publishers put a whole article in either field. Its start stands in for a missing summary or title."""
    if not content.plain and len(summary.plain) > _SUMMARY_LENGTH:
        content = summary
    whole = content if content.plain or (content.html and not summary.plain) else summary
    lead = summary.plain or content.plain
    as_paragraphs = (f"<p>{escape(line)}</p>" for line in whole.plain.splitlines())
    return replace(
        item,
        title=item.title or _start(lead, _TITLE_LENGTH),
        summary=_start(lead, _SUMMARY_LENGTH) if lead == content.plain else lead,
        content=content.plain,
        html=sanitised(whole.html, whole.base) if whole.html else "".join(as_paragraphs),
        image=item.image or first_picture(content.html, content.base) or first_picture(summary.html, summary.base),
    )


def _start(text: str, length: int) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= length else (text[:length].rpartition(" ")[0] or text[: length - 1]) + "…"


def single_line(text: str) -> str:
    return text.replace("\n", " ")


def plausible_date(date: object) -> datetime | None:
    with suppress(InputError):
        moment = infer_time_style([("", date)], "")._replace(any_zone=True).read(_WEEKDAY.sub("", as_text(date)))
        if moment and _EARLIEST <= moment <= datetime.now(UTC) + _CLOCK_ERROR:
            return moment
    return None


def language_tag(tag: object) -> str | None:
    return one_line(as_text(tag)).replace("_", "-").lower() or None


def distinct_names(names: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (one_line(as_text(name)) for name in names))))
