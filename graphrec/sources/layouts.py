"""Tables whose layout is published: Goodreads exports, MovieLens and MIND."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

from graphrec.errors import InputError
from graphrec.sources.documents import Document
from graphrec.sources.streams import Lines, lines_of
from graphrec.sources.tables import Row, Table
from graphrec.sources.values import as_names, as_text, shown

_MIND_NEWS = re.compile(rb"N\d+(?:\t[^\t\n]*){5}\t\[")
_MIND_BEHAVIOURS = re.compile(rb"\d+\tU\d+\t\d+/\d+/\d{4} ")
_MOVIELENS_RATINGS = re.compile(rb"userId,movieId,rating,timestamp\r?\n")
_HALF_STARS = re.compile(r"[0-4]\.5|[1-5](?:\.0)?")
_NO_GENRES = "(no genres listed)"
# The rest of an export is its owner's own, such as reviews and private notes, and items are public.
_ABOUT_THE_BOOK = ("ISBN", "ISBN13", "Average Rating", "Number of Pages", "Year Published", "Original Publication Year")


class Layout(NamedTuple):
    table: Table
    scale: tuple[float, float] | None = None


def headerless(document: Document, of: str) -> Table | None:
    """The rows of a MIND file, which has no header. `of` is what is wanted: items, ratings or events."""
    for pattern, holds, read in ((_MIND_NEWS, "items", _mind_news), (_MIND_BEHAVIOURS, "events", _mind_behaviours)):
        if pattern.match(document.body):
            if holds != of:
                raise InputError(f"{document.name} holds MIND's {holds}; import it as {holds}")
            return read(lines_of(document))
    return None


def adapted(document: Document, table: Table, of: str) -> Layout:
    """The table, converted if it has a known layout."""
    first = next((row for row in table() if not row.fault), Row(""))
    if {"My Rating", "Exclusive Shelf"} <= first.further.keys():
        if of == "items":
            return Layout(lambda: map(_goodreads_book, table()))
        return Layout(lambda: _goodreads_ratings(table), (1, 5))
    if of == "ratings" and _MOVIELENS_RATINGS.match(document.body):
        # Anyone may use this header. Whole stars alone could as well be from 1 to 5.
        stars = {row.fields.get("rating", "").strip() for row in table() if not row.fault}
        halves = all(map(_HALF_STARS.fullmatch, stars)) and any("." in each for each in stars)
        return Layout(table, (0.5, 5) if halves else None)
    if of == "items":
        return Layout(lambda: (_with(row, tags="") if row.fields.get("tags") == _NO_GENRES else row for row in table()))
    return Layout(table)


def _with(row: Row, **fields: Any) -> Row:
    return row._replace(fields={**row.fields, **fields})


def _goodreads_book(row: Row) -> Row:
    own = {name: as_text(value) for name, value in row.further.items()}
    authors = [row.fields.get("authors"), *own.get("Additional Authors", "").split(",")]
    shelves = [shelf for shelf in as_names(own.get("Bookshelves", "")) if shelf != own.get("Exclusive Shelf")]
    url = f"https://www.goodreads.com/book/show/{book}" if (book := as_text(row.fields.get("id"))) else ""
    about = {name: own[name].strip('="') for name in _ABOUT_THE_BOOK if name in own}  # ISBNs are written ="0123".
    return _with(row, authors=authors, tags=shelves, url=url)._replace(further=about)


def _goodreads_ratings(table: Table) -> Iterator[Row]:
    for row in table():
        if (rating := as_text(row.further.get("My Rating"))) != "0":  # not rated
            yield _with(row, rating=rating, time=row.further.get("Date Read") or row.further.get("Date Added"))


def _cells(lines: Lines) -> Iterator[tuple[str, list[str]]]:
    """MIND quotes nothing."""
    return ((f"line {number}", line.rstrip("\n").split("\t")) for number, line in enumerate(lines(), 1) if line.strip())


def _mind_news(lines: Lines) -> Table:
    def row(place: str, cells: list[str]) -> Row:
        if len(cells) != 8:
            return Row(place, fault=f"it has {len(cells)} values for 8 columns")
        return Row(place, dict(zip(("id", "section", "tags", "title", "summary", "url"), cells, strict=False)))

    return lambda: (row(*line) for line in _cells(lines))


def _mind_behaviours(lines: Lines) -> Table:
    faults, impressions = [], []
    for place, cells in _cells(lines):
        try:
            _, user, time, history, listed = cells
            moment = datetime.strptime(time, "%m/%d/%Y %I:%M:%S %p").replace(tzinfo=UTC)
            impressions.append((place, user, moment, history, listed))
        except ValueError:
            faults.append(Row(place, fault=f"{shown(' '.join(cells))} is not an impression as MIND writes them"))

    def events() -> Iterator[Row]:
        # Earlier clicks come in order but without times, so they are put a minute apart, a day before the log begins.
        start = min((moment for _, _, moment, _, _ in impressions), default=datetime.now(UTC)) - timedelta(days=1)
        told = set()
        for place, user, moment, history, listed in impressions:
            if (user, history) not in told:
                told.add((user, history))
                for ago, item in enumerate(reversed(history.split())):
                    yield _event(place, user, item, "click", start - timedelta(minutes=ago))
            for item, label in re.findall(r"(\S+)-([01])\b", listed):  # The test set has no labels.
                yield _event(place, user, item, "click" if label == "1" else "skip", moment)

    return lambda: chain(faults, events())


def _event(place: str, user: str, item: str, kind: str, time: datetime) -> Row:
    return Row(place, {"user": user, "item": item, "kind": kind, "time": time})
