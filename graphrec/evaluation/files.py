"""Reads files of search tasks, impressions and runs, in any format that the importers take."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from graphrec.errors import InputError
from graphrec.model import Skip
from graphrec.sources.documents import load
from graphrec.sources.ids import with_whole_ids
from graphrec.sources.records import Source
from graphrec.sources.tables import Columns, Row, read_table, table_of
from graphrec.sources.times import infer_time_style
from graphrec.sources.values import as_id, as_names, as_number, as_text, is_blank, shown

IRRELEVANT, GOAL, GOAL_AND_PROFILE = GRADES = (1, 2, 3)

_TASKS = Columns(
    task="id name", user="", interests="profile", section="", query="", opened="", judgements="judgments", relevant=""
)
_IMPRESSIONS = Columns(user="user_id", time="timestamp", shown="", clicked="clicks", history="")
_RUNS = Columns(user="user_id", item="item_id", rank="", score="")
_TREC_RUN = re.compile(rb"\s*\S+[ \t]+Q0[ \t]")
_ID_FIELDS = ("user", "item", "shown", "clicked", "history", "opened", "relevant")


class Task(NamedTuple):
    name: str
    user: str | None
    interests: dict[str, float]
    section: str | None
    query: str | None
    opened: list[str]
    judgements: dict[str, float]


class Impression(NamedTuple):
    """A list that a user was shown, and what the user had opened before the log began."""

    user: str
    time: float
    shown: list[str]
    clicked: list[str]
    history: list[str]


def read_tasks(source: Source, skipped: list[Skip]) -> Iterator[tuple[str, Task]]:
    return _read(source, _TASKS, _task, skipped)


def read_impressions(source: Source, skipped: list[Skip]) -> Iterator[tuple[str, Impression]]:
    return _read(source, _IMPRESSIONS, _impression, skipped)


def read_run(source: Source) -> dict[str, list[str]]:
    """Each user's items, best first, from a table or a file in TREC's format. Ids are `unspaced`."""
    faults: list[Skip] = []
    name = str(source) if isinstance(source, str | Path) else "The run"
    if isinstance(source, str | Path) and _TREC_RUN.match(data := load(source).body):
        lines = filter(None, map(str.split, data.decode(errors="replace").splitlines()))
        source = [dict(zip(("user", "Q0", "item", "place", "score"), line, strict=False)) for line in lines]
    lists = defaultdict(list)
    for _, user, item in sorted((row for _, row in _read(source, _RUNS, _ranked, faults)), key=lambda row: row[0]):
        lists[user].append(item)
    if faults:
        raise InputError(f"{name} cannot be read. On {faults[0].place}, {faults[0].reason}.")
    return {user: list(dict.fromkeys(items)) for user, items in lists.items()}


def unspaced(name: str) -> str:
    """An id as one field of a line."""
    return re.sub(r"\s", lambda space: quote(space[0]), name)


def _read[T](
    source: Source, columns: Columns, make: Callable[[Row, datetime | None], T], skipped: list[Skip]
) -> Iterator[tuple[str, T]]:
    if isinstance(source, str | Path):
        table = with_whole_ids(read_table(load(source), columns), _ID_FIELDS)
    else:
        table = table_of(source, columns)
    style = infer_time_style(((row.place, row.fields.get("time")) for row in table()), "the log")
    for row in table():
        try:
            if row.fault:
                raise InputError(row.fault)
            yield row.place, make(row, style.read(row.fields.get("time")))
        except InputError as error:
            skipped.append(Skip(row.place, str(error)))


def _task(row: Row, _: datetime | None) -> Task:
    def text(field: str) -> str | None:
        return as_text(row.fields.get(field)).strip() or None

    judgements = _numbered(row.fields.get("relevant"), GOAL) | _numbered(row.fields.get("judgements"), GOAL)
    if not judgements or not set(judgements.values()) <= set(GRADES):
        raise InputError('it needs judgements of 1, 2 or 3 by item, such as {"a": 3}, or a list of relevant items')
    interests = _numbered(row.fields.get("interests"), 1.0)
    if not all(-1 <= weight <= 1 for weight in interests.values()):
        raise InputError("the weights of its interests are not all from -1 to 1")
    opened = _ids(row.fields.get("opened"))
    return Task(text("task") or row.place, text("user"), interests, text("section"), text("query"), opened, judgements)


def _impression(row: Row, time: datetime | None) -> Impression:
    if time is None or "shown" not in row.fields:
        raise InputError("it needs a user, a time, and the items shown and clicked")
    listed, clicked, history = (_ids(row.fields.get(field)) for field in ("shown", "clicked", "history"))
    if strays := set(clicked).difference(listed):
        raise InputError(f"its click on {shown(min(strays))} is not among the items shown")
    return Impression(as_id(row.fields.get("user"), "user"), time.timestamp(), listed, clicked, history)


def _ranked(row: Row, _: datetime | None) -> tuple[float, str, str]:
    user, item = (unspaced(as_id(row.fields.get(field), field)) for field in ("user", "item"))
    if "rank" in row.fields:
        return as_number(row.fields["rank"], "rank"), user, item
    return -as_number(row.fields.get("score"), "rank or score"), user, item


def _ids(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return list(dict.fromkeys(as_id(each, "item") for each in value))
    return [] if is_blank(value) else list(as_names(value))


def _numbered(value: Any, otherwise: float) -> dict[str, float]:
    """Names with their numbers, from a mapping or from a bare list."""
    if isinstance(value, Mapping):
        return {as_id(name, "name"): as_number(number, f"number for {shown(name)}") for name, number in value.items()}
    return dict.fromkeys(_ids(value), otherwise)
