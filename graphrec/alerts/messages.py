"""What messages say. They are plain text."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote, urlencode

from graphrec.model import Item
from graphrec.sources.addresses import web_link
from graphrec.store.alerts import StoredAlert

LISTED = 15  # stories of one alert in a digest
TITLE, SUMMARY = 200, 300  # characters

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Discord, Mattermost and others find mentions and disguised links even in what is sent as text.
_MARKUP = re.compile(r"(?<!\w)@(?=[\w*])|<(?=@)|\](?=[(\[])")


class Message(NamedTuple):
    title: str
    body: str


class Match(NamedTuple):
    """A story that an alert has found: its first matching report, why that matches, and the ids of all that do."""

    alert: StoredAlert
    item: Item
    reason: str
    reports: list[str]


TEST = Message("A test from graphrec", "Your alerts will arrive here.")


def single(match: Match, base_url: str) -> Message:
    item = match.item
    summary = _text(item.summary, SUMMARY) if item.title else ""
    why = _text(f"Your alert “{match.alert.text}”: {match.reason}", 1000)
    lines = [_source(match), summary, why, _link(item, base_url)]
    return Message(_headline(item), "\n".join(filter(None, lines)))


def digest(matches: Sequence[Match], base_url: str, *, daily: bool) -> Message:
    """The matches of each alert must be together, with the most important first."""
    paragraphs = []
    for alert, grouped in groupby(matches, lambda match: match.alert):
        own = list(grouped)
        paragraphs.append(f"Your alert “{_text(alert.text, TITLE)}”")
        for match in own[:LISTED]:
            why = " · ".join(filter(None, [_source(match), _text(match.reason, SUMMARY)]))
            paragraphs.append("\n".join(filter(None, [_headline(match.item), why, _link(match.item, base_url)])))
        if len(own) > LISTED:
            search = base_url and f": {base_url.rstrip('/')}/search?{urlencode({'q': alert.expression})}"
            paragraphs.append(f"And {len(own) - LISTED:,} more{search}")
    count = f"{len(matches):,} new {'story' if len(matches) == 1 else 'stories'}"
    return Message(f"Your daily briefing: {count}" if daily else count, "\n\n".join(paragraphs))


def _headline(item: Item) -> str:
    return _text(item.title or item.summary or item.content, TITLE) or "Untitled"


def _source(match: Match) -> str:
    others = len(match.reports) - 1
    source = _text(match.item.source or "", TITLE)
    if not others:
        return source
    return f"{source} and {others} more" if source else f"{others + 1} reports"


def _link(item: Item, base_url: str) -> str:
    """The publisher's page, or else ours."""
    if link := web_link(item.url):
        return re.sub("@(?=everyone|here)", "%40", quote(link, safe="%/:?#[]@!$&'*+,;="))
    return base_url and f"{base_url.rstrip('/')}/item?{urlencode({'id': item.id})}"


def _text(text: str, length: int) -> str:
    """One line, in which a zero-width space breaks whatever a chat service would act on."""
    line = " ".join(_CONTROL.sub(" ", text[: 2 * length]).split())
    return _MARKUP.sub("\\g<0>\u200b", line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + " …")
