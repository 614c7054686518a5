"""Reads items, ratings and events from a table, or from mappings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from graphrec.errors import InputError
from graphrec.model import Event, EventKind, Item, Rating, Skip
from graphrec.sources.addresses import web_link
from graphrec.sources.ids import InUse, with_whole_ids
from graphrec.sources.layouts import Layout, adapted, headerless
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.scales import Scale, checked_scale, evident_scale, out_of_ten
from graphrec.sources.streams import load_head
from graphrec.sources.tables import Columns, Row, Table, read_table, table_of
from graphrec.sources.text import one_line, plain, storable
from graphrec.sources.times import infer_time_style
from graphrec.sources.values import as_id, as_names, as_number, as_property, as_text, is_blank, shown

type Source = str | Path | Iterable[Mapping[str, Any]]

_ITEM_IDS = "item_id article_id news_id story_id movie_id book_id product_id post_id doc_id content_id isbn asin sku"
_FEEDBACK = {
    "user": "user_id username reader reader_id customer_id visitor_id uid",
    "item": f"{_ITEM_IDS} article movie book product url",
    "time": "timestamp datetime date at rated_at created_at event_time ts",
}
_ITEMS = Columns(
    id=f"{_ITEM_IDS} guid uuid identifier",
    title="headline name",
    summary="description abstract plot overview synopsis excerpt lead",
    content="text body full_text content_text",
    html="content_html",
    url="link permalink web_url",
    published="published_at date_published publication_date publish_date pub_date date datetime timestamp",
    section="category",
    source="publisher",
    language="lang",
    image="image_url thumbnail",
    audio="audio_url",
    authors="author byline creator creators",
    tags="tag keywords genres genre categories",
)
_RATINGS = Columns(**_FEEDBACK, rating="score stars book_rating value")
_EVENTS = Columns(**_FEEDBACK, kind="event event_type action interaction type")
_ID_FIELDS = {"items": ["id"], "ratings": ["user", "item"], "events": ["user", "item"]}
_KINDS: dict[str, EventKind] = {
    **dict.fromkeys(("click", "clicked", "open", "opened", "view", "viewed", "read"), "click"),
    **dict.fromkeys(("skip", "skipped"), "skip"),
    **dict.fromkeys(("like", "liked"), "like"),
    **dict.fromkeys(("dislike", "disliked"), "dislike"),
}


class Hints(NamedTuple):
    """What a table does not say about itself."""

    columns: Mapping[str, str] | None = None  # fields, and the columns that hold them
    encoding: str | None = None
    user: str | None = None  # whose rows they are, if no column says
    in_use: InUse | None = None


_NO_HINTS = Hints()


def read_items(source: Source, skipped: list[Skip], prefix: str = "", hints: Hints = _NO_HINTS) -> Iterator[Item]:
    """Items, each id after `prefix`. Bad rows go to `skipped`; a bad file raises before the first item."""
    if in_use := hints.in_use:
        hints = hints._replace(in_use=lambda field, ids: in_use(field, [prefix + id for id in ids]))
    name, (table, _) = _open(source, "items", _ITEMS, ["id or url"], hints)
    yield from (item for _, item in _read(name, table, "published", lambda r, t: _item(r, t, prefix), skipped))


def read_ratings(
    source: Source, skipped: list[Skip], scale: Scale | None = None, hints: Hints = _NO_HINTS
) -> Iterator[tuple[str, Rating]]:
    """Ratings and their places, in the source's order, mapped onto 1 to 10 from `scale` or an evident one."""
    name, layout = _open(source, "ratings", _RATINGS, ["user", "item", "rating"], hints)
    ratings = (row.fields.get("rating") for row in layout.table())
    low, high = (layout.scale or evident_scale(ratings, name)) if scale is None else checked_scale(scale)

    def rating(row: Row, time: datetime | None) -> Rating:
        value = as_number(row.fields.get("rating"), "rating")
        if not low <= value <= high:
            raise InputError(f"its rating {value:g} is outside the scale of {low:g} to {high:g}")
        return Rating(*_who_and_what(row, hints), out_of_ten(value, low, high), time)

    return _read(name, layout.table, "time", rating, skipped)


def read_events(source: Source, skipped: list[Skip], hints: Hints = _NO_HINTS) -> Iterator[tuple[str, Event]]:
    """Events and their places, in the source's order."""
    name, (table, _) = _open(source, "events", _EVENTS, ["user", "item", "kind"], hints)
    yield from _read(name, table, "time", lambda row, time: _event(row, time, hints), skipped)


def _open(source: Source, of: str, columns: Columns, needed: list[str], hints: Hints) -> tuple[str, Layout]:
    """The source's name for messages, and its rows."""
    columns = columns.mapped(hints.columns) if hints.columns else columns
    if isinstance(source, str | Path):
        document = load_head(source)
        table = headerless(document, of) or read_table(document, columns, hints.encoding)
        name, layout = document.name, adapted(document, table, of)
        _check_columns(layout.table, [need for need in needed if need != "user" or not hints.user], columns, name)
        layout = layout._replace(table=with_whole_ids(layout.table, _ID_FIELDS[of], hints.in_use))
    else:
        name, layout = "the data", Layout(table_of(_records(source), columns))
        if columns.chosen:
            _check_columns(layout.table, [], columns, name)
    return name, layout


def _read[T](
    name: str, table: Table, when: str, make: Callable[[Row, datetime | None], T], skipped: list[Skip]
) -> Iterator[tuple[str, T]]:
    style = infer_time_style(((row.place, row.fields.get(when)) for row in table()), name)
    for row in table():
        try:
            if row.fault:
                raise InputError(row.fault)
            yield row.place, make(row, style.read(row.fields.get(when)))
        except InputError as error:
            skipped.append(Skip(row.place, str(error)))


def _records(source: Any) -> Iterable[object]:
    if isinstance(source, Mapping):
        return [source]
    if hasattr(source, "to_dict"):  # a data frame, which iterates over its column names
        return list(source.to_dict("records"))
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise InputError(f"Cannot import from {type(source).__name__}; give a path, an address or a list of mappings")
    return source


def _check_columns(table: Table, needed: list[str], columns: Columns, name: str) -> None:
    rows = list(islice(table(), 1000))
    fields = dict.fromkeys(field for row in rows for field in row.fields)
    missing = [f"{field} named {shown(column)}" for field, column in columns.chosen.items() if field not in fields]
    missing = missing or [need for need in needed if not fields.keys() & need.split(" or ")]
    if rows and all(row.fault for row in rows):
        raise InputError(f"{name} has no readable rows; on {rows[0].place}, {rows[0].fault}")
    if rows and missing:
        found = ", ".join(map(shown, islice([*fields, *next(row for row in rows if not row.fault).further], 12)))
        advice = "say whose they are" if missing == ["user"] else "map it to one of these"
        raise InputError(
            f"{name} has no column for {' or for '.join(missing)}, only {found}; name it in a header row, or {advice}"
        )


def _item(row: Row, published: datetime | None, prefix: str) -> Item:
    fields = {field: value for field, value in row.fields.items() if not is_blank(value)}
    further = {storable(str(name)).strip(): value for name, value in row.further.items() if not is_blank(value)}
    id = as_id(fields.get("id", fields.get("url")), "id or url", prefix)
    if [*fields, *further] == ["id"] and len(row.fields) > 1:  # a total or a note under the table
        raise InputError("it has nothing but an id")

    def text(field: str) -> str:
        return as_text(fields.get(field, ""))

    url = web_link(text("url"))
    if "url" in fields and not url:
        further["original_url"] = text("url")
    if isinstance(further.get("properties"), Mapping):  # as graphrec's own JSON has them
        further |= {name: value for name, value in further.pop("properties").items() if value is not None}
    return Item(
        id=id,
        title=one_line(text("title")),
        summary=plain(text("summary")),
        content=plain(text("content") or text("html")),
        html=sanitised(text("html"), url or "") if "html" in fields else "",
        url=url,
        published=published,
        section=one_line(text("section")) or None,
        source=one_line(text("source")) or None,
        language=one_line(text("language")) or None,
        image=web_link(text("image")),
        audio=web_link(text("audio")),
        authors=as_names(fields.get("authors", ()), people=True),
        tags=as_names(fields.get("tags", ())),
        properties={name: as_property(value) for name, value in further.items() if name},
    )


def _event(row: Row, time: datetime | None, hints: Hints) -> Event:
    word = as_text(row.fields.get("kind")).strip()
    if word.lower() not in _KINDS:
        raise InputError(f"its kind {shown(word)} is not click, skip, like or dislike")
    return Event(*_who_and_what(row, hints), _KINDS[word.lower()], time)


def _who_and_what(row: Row, hints: Hints) -> tuple[str, str]:
    return as_id(row.fields.get("user", hints.user), "user"), as_id(row.fields.get("item"), "item")
