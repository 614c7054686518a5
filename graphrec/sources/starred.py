"""Reads the starred items that Feedly, Miniflux and readers in Google Reader's style export as JSON."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from graphrec.errors import InputError
from graphrec.model import Item, Skip
from graphrec.sources.documents import Document
from graphrec.sources.entries import Channel, plausible_date
from graphrec.sources.feeds import Node, json_entry, objects
from graphrec.sources.nesting import TooDeepError, parsed_json
from graphrec.sources.text import one_line
from graphrec.sources.values import as_text


def read_starred(document: Document, skipped: list[Skip]) -> list[tuple[Item, datetime | None]]:
    """Each starred item, and when it was starred if the export says."""
    try:
        export = parsed_json(document.body, document.name)
    except TooDeepError:
        raise
    except ValueError:
        export = None
    listed = export.get("items", export.get("entries")) if isinstance(export, dict) else export
    if not isinstance(listed, list):
        raise InputError(
            f"{document.name} is not a list of starred items; give the JSON that Feedly, Miniflux, FreshRSS or "
            "Inoreader exports, unzipped"
        )
    # Where an export marks stars, it may hold other entries too.
    marked = any(_is_starred(entry) or "starred" in entry for entry in objects(listed))
    stars = []
    for number, entry in enumerate(listed, 1):
        try:
            if not isinstance(entry, dict) or not ((item := _item(entry)).title or item.url):
                raise InputError("it has no title, text or link")
            if _is_starred(entry) or not marked:
                stars.append((item, plausible_date(entry.get("actionTimestamp"))))
        except InputError as error:
            skipped.append(Skip(f"record {number}", str(error)))
    if not stars and skipped:
        raise InputError(f"{document.name} holds no starred item that can be read; in {', '.join(skipped[0])}")
    if not stars:
        raise InputError(f"{document.name} holds no starred items; export those from your old reader")
    return stars


def _is_starred(entry: Node) -> bool:
    return entry.get("starred") is True or "/state/com.google/starred" in str(entry.get("categories"))


def _item(entry: Node) -> Item:
    """The exports differ from JSON Feed in little more than the names of their fields."""
    link = entry.get("canonicalUrl") or _inner(entry, "canonical", "href") or _inner(entry, "alternate", "href")
    link = link or entry.get("url")
    content, summary = (_inner(entry, part, "content") or _text(entry, part) for part in ("content", "summary"))
    renamed = {
        "id": link or entry.get("id"),
        "title": entry.get("title"),
        "url": link,
        "content_html": content or summary,
        "summary": content and summary,
        "date_published": entry.get("published") or entry.get("published_at") or entry.get("crawled"),
        "language": entry.get("language"),
        "author": {"name": entry.get("author")},
        "tags": entry.get("keywords"),
    }
    source = one_line(as_text(_inner(entry, "origin", "title") or _inner(entry, "feed", "title")))
    return replace(json_entry(renamed, Channel()), source=source or None)


def _inner(entry: Node, part: str, key: str) -> Any:
    return next((each.get(key) for each in objects(entry.get(part))), None)


def _text(entry: Node, key: str) -> str:
    return value if isinstance(value := entry.get(key), str) else ""
