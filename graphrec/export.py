"""Results as JSON and CSV."""

import csv
import io
import json
import math
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from itertools import chain
from typing import Any

from graphrec.model import Item, ListedItem

ITEM_COLUMNS = tuple(field.name for field in fields(ListedItem) if field.name != "html")

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def jsonable(value: Any) -> Any:
    """Hits, items, reports, rows and the like, as values that strict JSON can hold."""
    match value:
        case None | str() | int():
            return value
        case float():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case bytes() | bytearray():
            return b64encode(value).decode()
        case Mapping():
            return {str(key): jsonable(part) for key, part in value.items()}
        case _ if is_dataclass(value):
            # A field that is kept out of the repr is a secret, or of no use to readers.
            return {field.name: jsonable(getattr(value, field.name)) for field in fields(value) if field.repr}
        case tuple() if hasattr(value, "_asdict"):
            return jsonable(value._asdict())
        case Iterable():
            return [jsonable(element) for element in value]
    return str(value)


def json_array(values: Iterable[Any]) -> Iterator[str]:
    """The pieces of a JSON array with one value on each line, made as the values arrive."""
    opening = "[\n"
    for value in values:
        yield opening + json.dumps(jsonable(value))
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def csv_lines(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """A header and the rows, made as they arrive. Text that a spreadsheet would run gets an apostrophe before it."""
    for row in chain([columns], rows):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_escape_formula, map(cell, row)))
        yield line.getvalue()


def items_csv(items: Iterable[Item]) -> Iterator[str]:
    return csv_lines(ITEM_COLUMNS, ([getattr(item, column, None) for column in ITEM_COLUMNS] for item in items))


def cell(value: Any) -> str | float:
    """A value as one cell of a table: a number, a text, texts between semicolons, or else JSON."""
    match plain := jsonable(value):
        case str() | int() | float() if not isinstance(plain, bool):
            return plain
        case list() if all(isinstance(element, str) for element in plain):
            return "; ".join(plain)
    return "" if plain in (None, {}) else json.dumps(plain, ensure_ascii=False)


def xml_safe(text: str) -> str:
    """The text without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


def _escape_formula(value: str | float) -> str | float:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
